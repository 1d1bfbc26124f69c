// The worker that holds one instance of the engine, so that the page never waits for it.
import { expose, releaseProxy, transfer, type Remote } from 'comlink';
import type { Build } from './builds';
import { Instance } from './instance';
import type * as T from './types';

export type Report = (trace: Uint8Array, progress: T.Progress) => void;

/** The longest that a poke or a stop waits to be heard. */
const STEP: T.Nanoseconds = 25_000_000;

let engine: Instance;
let stopped = false;

/** Lets messages in. A timer would do it too, but browsers slow timers down. */
function hearMessages() {
  return new Promise<void>((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function advanceToEnd(clock: T.Clock, report: Remote<Report>) {
  let reported: Promise<unknown> | undefined;
  for (let going = true; going;) {
    going = engine.advance(STEP);
    // A simulation waits for a busy page; real threads cannot.
    if (clock === 'simulated') await reported;
    const trace = engine.takeTrace();
    reported = report(transfer(trace, [trace.buffer]), engine.progress());
    await hearMessages();
  }
  await reported;
}

const api = {
  async load(build: Build) {
    engine = await Instance.create(build, reportError);
  },

  open(source: T.Source, options: T.OpenOptions) {
    stopped = false;
    return engine.open(source, options);
  },

  async run(description: T.Description, trace: T.TraceOptions, report: Report): Promise<T.Outcome> {
    const page = report as unknown as Remote<Report>;
    try {
      if (trace.level !== 'off') engine.trace(trace);
      await advanceToEnd(description.clock, page);
      const { result, error } = engine.result();
      return { result, error: stopped ? undefined : error, stopped };
    } finally {
      page[releaseProxy]();
    }
  },

  reserveThreads: (threads: number) => engine.reserveThreads(threads),

  poke: (poke: object) => engine.poke(poke),

  stop() {
    stopped = true;
    engine.stop();
  },

  call: (name: string, argument: unknown, file: T.Source) => engine.call(name, argument, file),

  /** Gives the size of the memory, which never shrinks. */
  close() {
    engine.close();
    return engine.memory.byteLength;
  },
};

export type WorkerApi = typeof api;

expose(api);
