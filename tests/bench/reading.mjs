// Ten times the input should cost about ten times the time and memory. Peak memory needs GNU time.
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from 'd3-array';
import { engineFolder } from '../../web/tools/paths.mjs';
import { byTurns, printTable, ratio, summary } from './harness.mjs';

const NATIVE = join(engineFolder, 'build/stealscope');
const TIME = ['time', '--format=%M'];
const measuresMemory = spawnSync(TIME[0], [TIME[1], 'true']).status === 0;

const job = { workload: 'loop', tasks: 2, work: '1ms' };
const listed = (count) => ({
  jobs: Array.from({ length: count }, (_, i) => ({ ...job, name: `j${i}`, arrival: `${i}ms` })),
  schedulers: ['saws'],
});

const cases = [
  ['check, listed jobs', 20_000, ['check', '-'], listed],
  ['run --json, listed jobs', 20_000, ['run', '-', '--json'], listed],
  [
    'check, Poisson arrivals',
    100_000,
    ['check', '-'],
    (count) => ({ jobs: [{ ...job, arrivals: { count, load: 0.5 } }] }),
  ],
  [
    'sweep --csv, seeds',
    1000,
    ['sweep', '-', '--csv', '--parallel', '1'],
    (seeds) => ({ jobs: [job], sweep: { seeds } }),
  ],
];

const measure = (args, input) => () => {
  const [program, ...rest] = [...(measuresMemory ? TIME : []), NATIVE, ...args];
  const options = { input, cwd: tmpdir(), stdio: ['pipe', 'ignore', 'pipe'], timeout: 600_000 };
  const start = performance.now();
  const { status, stderr } = spawnSync(program, rest, options);
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  const kilobytes = Number(String(stderr).trim().split('\n').at(-1));
  return { seconds: (performance.now() - start) / 1000, megabytes: (kilobytes * 1024) / 1e6 };
};

const rows = [['', 'size', 'time', 'against a tenth', 'peak memory', 'against a tenth']];
for (const [name, size, args, scenarioOf] of cases) {
  const [few, many] = [size, 10 * size].map((count) => JSON.stringify(scenarioOf(count)));
  const { small, large } = await byTurns({ small: measure(args, few), large: measure(args, many) });
  const of = (runs, key) => runs.map((run) => run[key]);
  const growth = (key) => `${ratio(of(large, key), of(small, key)).toFixed(1)}×`;
  const memory = [`${median(of(large, 'megabytes')).toFixed(0)} MB`, growth('megabytes')];
  rows.push([
    name,
    (10 * size).toLocaleString('en'),
    summary(of(large, 'seconds')),
    growth('seconds'),
    ...(measuresMemory ? memory : ['', '']),
  ]);
}
printTable('Ten times the input', rows);
