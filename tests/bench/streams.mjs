// Stream programs on two threads: against their serial versions, and against oneTBB's
// parallel_pipeline on the same kernels. It needs the native program: `make -C engine`.
import { fileURLToPath } from 'node:url';
import * as bench from './harness.mjs';
import { compile, NATIVE } from './programs.mjs';

const THREADS = 2;

async function run(workload, items) {
  const input = JSON.stringify({
    model: 'stream',
    machine: { cores: THREADS, clock: 'real' },
    jobs: [{ workload, items }],
    schedulers: ['qes-pss-prs'],
  });
  const [result] = JSON.parse(await bench.output(NATIVE, ['run', '-', '--json'], { input })).runs;
  return { parallel: result.makespan_s, serial: result.jobs[0].serial_s };
}

const speedups = [['workload', 'serial', `${THREADS} threads`]];
for (const [workload, items] of Object.entries({ fmradio: 4e6, filterbank: 8e5 })) {
  const { runs } = await bench.byTurns({ runs: () => run(workload, items) });
  const [serial, parallel] = ['serial', 'parallel'].map((key) => runs.map((each) => each[key]));
  speedups.push([workload, bench.summary(serial), bench.summary(parallel)]);
  bench.atLeast(`${workload}: speedup over serial`, bench.ratio(serial, parallel), 1.8);
}
bench.printTable('Against the serial version', speedups);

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
  const rivals = [['workload', 'Stealscope', 'oneTBB']];
  for (const [workload, items] of Object.entries({ tde: 3e7, fft2: 8e7 })) {
    const { ours, theirs } = await bench.byTurns({
      ours: async () => (await run(workload, items)).parallel,
      theirs: async () => Number(await bench.output(tbb, [workload, `${items}`, `${THREADS}`])),
    });
    rivals.push([workload, bench.summary(ours), bench.summary(theirs)]);
    bench.atMost(`${workload}: time over oneTBB's`, bench.ratio(ours, theirs), 1);
  }
  bench.printTable(`Against parallel_pipeline, on ${THREADS} threads`, rivals);
}
bench.printTable('Targets', bench.verdicts);
