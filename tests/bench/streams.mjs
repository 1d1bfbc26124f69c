// Stream programs on two threads: against their serial versions, and against oneTBB's
// parallel_pipeline on the same kernels. It needs the native program: `make -C engine`.
import { fileURLToPath } from 'node:url';
import { mean } from 'd3-array';
import * as bench from './harness.mjs';
import { compile, NATIVE } from './programs.mjs';

const THREADS = 2;
const BATCH = 16;
// These are near their targets, and a shared host's speed swings from one run to the next.
const ROUNDS = 3 * bench.ROUNDS;

async function run(job, cores = THREADS) {
  const input = JSON.stringify({
    model: 'stream',
    machine: { cores, clock: 'real' },
    jobs: [job],
    schedulers: ['qes-pss-prs'],
  });
  const [result] = JSON.parse(await bench.output(NATIVE, ['run', '-', '--json'], { input })).runs;
  return { parallel: result.makespan_s, serial: result.jobs[0].serial_s };
}

const makespan = async (job) => (await run(job)).parallel;

/** What sharing nothing would take: the serial version on every core at once, for each copy. */
async function independentCopies(job) {
  const copies = await Promise.all(Array.from({ length: THREADS }, () => run(job, 1)));
  return mean(copies, (copy) => copy.serial) / THREADS;
}

const speedups = [['workload', 'serial', 'default', 'batch of 1', 'independent copies']];
for (const [workload, items] of Object.entries({ fmradio: 4e6, filterbank: 8e5 })) {
  const job = { workload, items };
  const { usual, ...others } = await bench.byTurns(
    {
      usual: () => run(job),
      fine: () => makespan({ ...job, batch: 1 }),
      copies: () => independentCopies(job),
    },
    ROUNDS,
  );
  const [serial, parallel] = ['serial', 'parallel'].map((key) => usual.map((each) => each[key]));
  const ratios = [parallel, others.fine, others.copies].map((times) => bench.ratio(serial, times));
  speedups.push([workload, bench.summary(serial), ...ratios.map((each) => each.toFixed(2))]);
  bench.atLeast(`${workload}: speedup over serial`, ratios[0], 1.8);
}
bench.printTable(`Speedup over the serial version, on ${THREADS} threads`, speedups);

const synthetic = (nanoseconds) => ({
  workload: 'pipeline',
  items: 5e7 / nanoseconds,
  kernels: [
    { name: 'source', work: '0s' },
    ...['a', 'b', 'c', 'd'].map((name) => ({ name, work: `${nanoseconds}ns` })),
    { name: 'sink', work: '0s' },
  ],
});

// A title, our job, and the peer's name for it with its grain. Those without a target are finer
// than a run is by default.
const PIPELINES = [
  ['four kernels of 100 µs', synthetic(1e5), 'synthetic', 1e5, true],
  ['four kernels of 10 µs', synthetic(1e4), 'synthetic', 1e4, true],
  ...Object.entries({ tde: 1e7, fft2: 3e7 }).flatMap(([workload, items]) => [
    [workload, { workload, items, batch: BATCH }, workload, BATCH, true],
    [`${workload}, batch of 1`, { workload, items, batch: 1 }, workload, 1, false],
  ]),
];

const source = fileURLToPath(new URL('peers/pipeline_tbb.cpp', import.meta.url));
const [tbb] = await compile('cc', 'peers/pipeline.c', 'pipeline', [
  source,
  '-ltbb',
  '-lstdc++',
]).catch((error) => {
  console.log(`Skipped oneTBB: ${error.message}`);
  return [];
});
if (tbb) {
  const rivals = [['pipeline', 'Stealscope', 'oneTBB', 'ratio']];
  for (const [title, job, name, grain, hasTarget] of PIPELINES) {
    const args = [name, job.items, THREADS, grain].map(String);
    const { ours, theirs } = await bench.byTurns(
      { ours: () => makespan(job), theirs: async () => Number(await bench.output(tbb, args)) },
      ROUNDS,
    );
    const ratio = bench.ratio(ours, theirs);
    rivals.push([title, bench.summary(ours), bench.summary(theirs), ratio.toFixed(2)]);
    if (hasTarget) bench.atMost(`${title}: time over oneTBB's`, ratio, 1);
  }
  bench.printTable(`Against parallel_pipeline, on ${THREADS} threads`, rivals);
}
bench.printTable('Targets', bench.verdicts);
