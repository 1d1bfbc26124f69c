// What the model of the memory adds to the time to simulate, and how that time grows with the machine.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { measure, onFile, printGrowth } from './growth.mjs';
import { byTurns, printTable, ratio, summary } from './harness.mjs';

const kernels = ['fft', 'heat', 'lu', 'sort', 'strassen'].map((workload) => ({ workload }));
const batch = (scheduler) => ({
  jobs: kernels.map((job) => ({ ...job, copies: 8 })),
  schedulers: [scheduler],
});
const stream = (workload, items) => ({
  model: 'stream',
  jobs: [{ workload, items }],
  schedulers: ['qes-pss-prs'],
});
const bytes = { traffic_gb_s: 2, working_set_mb: 20 };
const CASES = {
  'five kernels in eights, saws': batch('saws'),
  'the same, ws': batch('ws'),
  'search requests, drep': {
    jobs: [{ workload: 'search', ...bytes, arrivals: { count: 5000, load: 0.3 } }],
    schedulers: ['drep'],
  },
  gangs: {
    model: 'gang',
    jobs: [{ workload: 'gangs', think: '20us', interactions: 1500, ...bytes }],
    schedulers: ['runtime'],
  },
  'the stream filterbank': stream('filterbank', 1e7),
  'the stream tde': stream('tde', 1e8),
  // With the model its sink can feed 16 cores, and the others search for work all the time.
  'the stream fft2': stream('fft2', 1e8),
  'the same, on 8 cores': { ...stream('fft2', 1e8), machine: { cores: 8, sockets: 2 } },
};

const folder = mkdtempSync(join(tmpdir(), 'stealscope-'));
const rows = [['', 'without', 'with', 'ratio (target 2)']];
for (const [name, scenario] of Object.entries(CASES)) {
  const on = (more) => () => {
    const machine = { cores: 32, sockets: 8, ...scenario.machine, ...more };
    const command = onFile(() => ({ ...scenario, machine, compute: false }), 'run')(0, folder);
    return measure(command, folder).seconds;
  };
  const times = await byTurns({
    plain: on({}),
    modelled: on({ memory: 'opteron-32' }),
  });
  const both = [times.plain, times.modelled].map((each) => summary(each, 1, 's'));
  rows.push([name, ...both, `${ratio(times.modelled, times.plain).toFixed(2)}×`]);
}
rmSync(folder, { recursive: true });
printTable('Simulating with the model of the memory', rows);

const onCores = (job, scheduler, more) =>
  onFile(
    (cores) => ({
      machine: { cores, ...more },
      jobs: [{ ...job, copies: cores }],
      schedulers: [scheduler],
    }),
    'run',
  );
const fib = { workload: 'fib', n: 26, cutoff: 10 };
await printGrowth([
  ...['saws', 'a-steal', 'ws-equi', 'drep'].map((name) => [
    `a job for each core, ${name}`,
    1000,
    onCores(fib, name),
  ]),
  [
    'the same, saws, with the model',
    1000,
    onCores({ ...fib, ...bytes }, 'saws', { memory: 'xeon-38' }),
  ],
]);
