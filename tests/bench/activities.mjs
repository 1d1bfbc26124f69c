// Shows that a simulated gang run costs time in proportion to its interactions, and memory in
// proportion to its activities. It needs the native program: `make -C engine`.
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { median } from 'd3-array';
import { byTurns, printTable, ratio, summary } from './harness.mjs';

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
const SIZES = [100, 1000, 10_000, 100_000];
/** The same at every size, so that proportional cost means equal time. */
const INTERACTIONS = 4_000_000;
const CASES = [
  ['gangs', 'uncoordinated'],
  ['gangs', 'runtime'],
  ['rings', 'runtime'],
  ['ring-same', 'runtime'],
];

/** The high-water mark in kB; 0 once the process has gone, or where there is no /proc. */
async function peakMemory(pid) {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0);
}

async function measure(workload, scheduler, activities) {
  const job = { workload, activities, batches: 2, interactions: INTERACTIONS / activities / 2 };
  const settings = Object.entries(job).flatMap(([key, value]) => [
    '--set',
    `jobs.0.${key}=${value}`,
  ]);
  const flags = ['--json', '--scheduler', scheduler, ...settings];
  const start = performance.now();
  const running = promisify(execFile)(path('engine/build/stealscope'), [
    'run',
    path('scenarios/gangs.json'),
    ...flags,
  ]);
  const samples = [];
  const timer = setInterval(() => samples.push(peakMemory(running.child.pid)), 20);
  const { stdout } = await running.finally(() => clearInterval(timer));
  const seconds = (performance.now() - start) / 1000;
  const { interactions } = JSON.parse(stdout).runs[0];
  if (interactions !== INTERACTIONS) throw new Error(`The run made ${interactions} interactions.`);
  return { each: seconds / interactions, memory: Math.max(0, ...(await Promise.all(samples))) };
}

const rows = [
  ['pattern', 'scheduler', 'activities', 'an interaction', 'against 100', 'peak memory'],
];
for (const [workload, scheduler] of CASES) {
  const results = await byTurns(
    Object.fromEntries(SIZES.map((size) => [size, () => measure(workload, scheduler, size)])),
  );
  const times = (size) => results[size].map(({ each }) => each);
  for (const size of SIZES) {
    const memory = median(results[size], (result) => result.memory);
    rows.push([
      workload,
      scheduler,
      String(size),
      summary(times(size), 1e9, 'ns'),
      `${ratio(times(size), times(SIZES[0])).toFixed(2)}×`,
      memory ? `${(memory / 1024).toFixed(1)} MB` : 'unknown',
    ]);
  }
}
printTable(`Host time and memory for ${INTERACTIONS.toLocaleString('en')} interactions`, rows);
