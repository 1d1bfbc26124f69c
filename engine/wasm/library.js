// JavaScript that Emscripten links into the engine.
/* global addToLibrary, HEAPU8, Module, PThread */

addToLibrary({
  sts_wasm_deliver_trace: (bytes, size) => Module['onTrace'](HEAPU8.slice(bytes, bytes + size)),

  // A browser starts a worker only once its creator yields, which pthread_create's caller does not.
  $growThreadPool: (threads) => {
    const loading = [];
    while (PThread.unusedWorkers.length < threads) {
      PThread.allocateUnusedWorker();
      loading.push(PThread.loadWasmModuleToWorker(PThread.unusedWorkers.at(-1)));
    }
    return Promise.all(loading);
  },
});
