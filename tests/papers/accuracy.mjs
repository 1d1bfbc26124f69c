// `npm run accuracy [-- --write --cores N --rounds N --extrapolate N]`: how far simulated runs are
// from real ones on this host. The simulator is told only what one core shows: the runtime's costs,
// and how fast each benchmark runs alone. Its figures for more cores and more jobs are predictions.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { median, range } from 'd3-array';
import { markdownTable, publish, stealscope } from './measure.mjs';

const TARGET = 0.1;
const SCHEDULERS = ['ws-equi', 'a-steal', 'saws'];
const METRICS = ['makespan_s', 'mean_response_s'];
const BENCHMARKS = [
  { workload: 'checkers' },
  { workload: 'fib', n: 41, cutoff: 23 },
  { workload: 'fft' },
  { workload: 'lu' },
  { workload: 'heat' },
  { workload: 'strassen' },
];

const { values: flags } = parseArgs({
  options: {
    write: { type: 'boolean' },
    cores: { type: 'string', default: String(availableParallelism()) },
    rounds: { type: 'string', default: '3' },
    extrapolate: { type: 'string' },
  },
});
const [cores, rounds] = [Number(flags.cores), Number(flags.rounds)];
const load = loadavg()[0];
const costs = stealscope(['calibrate']);

// Checkers must play the real game; the other kernels' costs do not depend on their arithmetic.
function run(jobs, schedulers, machine, seed = 1) {
  const simulated = jobs.map((job) => ({ ...job, compute: job.workload === 'checkers' }));
  const scenario = { machine: { ...machine, costs }, seed, jobs: simulated, schedulers };
  return stealscope(['run', '-', '--json'], scenario).runs;
}

/** For each scheduler, the median of each metric over the rounds. */
function medians(jobs, schedulers, machine) {
  const results = range(rounds).map((round) => run(jobs, schedulers, machine, round + 1));
  return schedulers.map((_, index) =>
    METRICS.map((key) => median(results, (runs) => runs[index][key])),
  );
}

function calibrated(job) {
  console.error(`Timing ${job.workload} on one core`);
  const [[real]] = medians([job], ['ws-equi'], { cores: 1, clock: 'real' });
  const [declared] = run([job], ['ws-equi'], { cores: 1 });
  return { ...job, cost_scale: real / declared.makespan_s };
}

const seconds = (value) => `${value.toPrecision(3)} s`;
const signed = (share) => `${share < 0 ? '−' : '+'}${Math.abs(100 * share).toFixed(1)}%`;
const errors = [];

function compare(name, jobs) {
  console.error(`Comparing ${name} on ${cores} cores`);
  const real = medians(jobs, SCHEDULERS, { cores, clock: 'real' });
  const simulated = medians(jobs, SCHEDULERS, { cores });
  const speed = jobs.length === 1 ? jobs[0].cost_scale.toFixed(2) : '';
  return SCHEDULERS.map((scheduler, index) => {
    const [makespan, response] = real[index].map((value, key) => simulated[index][key] / value - 1);
    errors.push(Math.max(Math.abs(makespan), Math.abs(response)));
    const times = [real[index][0], simulated[index][0]].map(seconds);
    return [name, speed, scheduler, String(cores), ...times, signed(makespan), signed(response)];
  });
}

function extrapolate(jobs, more) {
  return medians(jobs, SCHEDULERS, { cores: more }).map(([makespan], index) => {
    return ['mix', '', SCHEDULERS[index], `${more}, extrapolated`, '', seconds(makespan), '', ''];
  });
}

const jobs = BENCHMARKS.map(calibrated);
const mix = jobs.map((job, index) => ({ ...job, arrival: `${100 * index}ms` }));
const rows = [...jobs.flatMap((job) => compare(job.workload, [job])), ...compare('mix', mix)];
if (flags.extrapolate) rows.push(...extrapolate(mix, Number(flags.extrapolate)));

const head = [
  'Jobs',
  '`cost_scale`',
  'Scheduler',
  'Cores',
  'Real makespan',
  'Simulated',
  'Error',
  'Error in mean response',
];
const within = errors.filter((error) => error <= TARGET).length;
publish(
  'accuracy',
  `${cpus()[0].model}, ${availableParallelism()} cores, load ${load.toFixed(1)} at the start; medians of ${rounds} runs. ` +
    `${within} of ${errors.length} are within ${100 * TARGET}%, and the worst is ${(100 * Math.max(...errors)).toFixed(1)}% out.` +
    `\n\n${markdownTable(head, rows)}`,
);
