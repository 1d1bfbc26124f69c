// JavaScript that Emscripten links into the engine.
/* global addToLibrary, HEAPU8, Module, PThread */

addToLibrary({
  sts_wasm_deliver_trace: (bytes, size) => Module['onTrace'](HEAPU8.slice(bytes, bytes + size)),

  // A browser starts a worker only once its creator yields, which pthread_create's caller does not.
  // Firefox has been seen never to start one, with no error, so any that lag are replaced.
  $growThreadPool: async (threads) => {
    for (
      let patience = 2000 + 50 * threads;
      PThread.unusedWorkers.length < threads;
      patience *= 2
    ) {
      const loading = [];
      while (PThread.unusedWorkers.length < threads) {
        PThread.allocateUnusedWorker();
        loading.push(PThread.loadWasmModuleToWorker(PThread.unusedWorkers.at(-1)));
      }
      await Promise.race([Promise.all(loading), new Promise((late) => setTimeout(late, patience))]);
      for (const worker of PThread.unusedWorkers) if (!worker.loaded) worker.terminate();
      PThread.unusedWorkers = PThread.unusedWorkers.filter((worker) => worker.loaded);
    }
  },
});
