// How the cost grows with scenarios, jobs, cores, sweeps, homework and traces.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { range } from 'd3-array';
import { build } from 'vite';
import { measure, onFile, printGrowth } from './growth.mjs';
import { NATIVE } from './programs.mjs';

const job = { workload: 'loop', tasks: 2, work: '1ms' };
const under = (jobs, more) => ({ jobs, schedulers: ['saws'], ...more });

const listed = (count) =>
  under(range(count).map((i) => ({ ...job, name: `j${i}`, arrival: `${i}ms` })));
const backlog = (copies) => under([{ ...job, work: '5ms', copies }]);
const onCores = (cores) =>
  under([{ workload: 'fib', n: 26, cutoff: 10, copies: cores }], { machine: { cores } });
const gangs = (activities) => ({
  model: 'gang',
  jobs: [{ workload: 'gangs', activities, batches: 2, interactions: 24 }],
});
const stream = (items) => ({ model: 'stream', jobs: [{ workload: 'fft2', items }] });
const seeds = (count) => under([job], { sweep: { seeds: count } });
const points = (count) =>
  under([job], { sweep: { vary: { 'jobs.0.weight': range(1, count + 1) } } });

const roster = (count) =>
  `id,name\n${range(count)
    .map((i) => `s${i},Student ${i}\n`)
    .join('')}`;

function assigning(count, folder) {
  writeFileSync(join(folder, 'secret'), 'a secret for the benchmark only');
  return onFile(roster, 'assign', '--name', 'hw', '--secret-file', 'secret')(count, folder);
}

const fingerprintOf = ({ assignment, id, problems }) =>
  createHash('sha256')
    .update(JSON.stringify([assignment, id, problems]))
    .digest('hex')
    .slice(0, 16);

function grading(count, folder) {
  measure(assigning(count, folder), folder);
  mkdirSync(join(folder, 'answers'));
  for (const name of readdirSync(join(folder, 'hw'))) {
    const set = JSON.parse(readFileSync(join(folder, 'hw', name), 'utf8'));
    const saved = '2026-01-15T10:00:00.000Z';
    const answers = {
      ...set,
      saved,
      fingerprint: fingerprintOf(set),
      format: 'stealscope-answers',
      answers: set.problems.map(() => ({})),
    };
    writeFileSync(join(folder, 'answers', name), JSON.stringify(answers));
  }
  return [NATIVE, 'grade', 'answers', '--sets', 'hw'];
}

const decoder = await build({
  configFile: false,
  logLevel: 'error',
  build: { ssr: fileURLToPath(new URL('decode.mjs', import.meta.url)), write: false },
});

const onTrace =
  (scenarioOf, ...command) =>
  (count, folder) => {
    measure(onFile(scenarioOf, 'run', '--trace', 'trace')(count, folder), folder);
    writeFileSync(join(folder, 'decode.mjs'), decoder.output[0].code);
    return command;
  };

await printGrowth([
  ['check, listed jobs', 500_000, onFile(listed, 'check')],
  ['run --json, listed jobs', 200_000, onFile(listed, 'run', '--json')],
  ['run, jobs that all wait at once', 200_000, onFile(backlog, 'run')],
  ['run, cores with a job for each', 1000, onFile(onCores, 'run')],
  ['run, activities in gangs', 50_000, onFile(gangs, 'run')],
  ['run, items of a stream', 50_000_000, onFile(stream, 'run')],
  ['sweep, seeds', 20_000, onFile(seeds, 'sweep', '--csv', '--parallel', '1')],
  ['sweep, points', 20_000, onFile(points, 'sweep', '--csv', '--parallel', '1')],
  ['assign, students', 20_000, assigning],
  ['grade, students', 20_000, grading],
  [
    'export --chrome, jobs in a trace',
    100_000,
    onTrace(listed, NATIVE, 'export', 'trace', '--chrome'),
  ],
  ["the app's decoder, jobs", 100_000, onTrace(listed, process.execPath, 'decode.mjs', 'trace')],
  [
    "the app's decoder, waiting jobs",
    100_000,
    onTrace(backlog, process.execPath, 'decode.mjs', 'trace'),
  ],
]);
