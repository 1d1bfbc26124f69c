// The keys with which the papers' scenarios follow their papers.
import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { readScenario } from '../papers/program.mjs';
import { runsOf } from './runs.js';

const IDEAL = { cores: 8, costs: 'ideal' };

test('a request as a series keeps its work, and has 6 of every 32 tasks on its longest path', () => {
  const requests = (keys, flags) =>
    runsOf(
      {
        machine: IDEAL,
        jobs: [{ workload: 'search', scale: 0.1, grain: '10us', copies: 5, ...keys }],
        schedulers: ['drep'],
      },
      flags,
    )[0].jobs;
  const loops = requests({});
  for (const [index, job] of requests({ shape: 'series' }).entries()) {
    expect(job.verified).toBe(true);
    expect(job.work_s / loops[index].work_s).toBeCloseTo(1, 3);
    expect(job.parallelism).toBeCloseTo(32 / 6, 6);
  }
  for (const job of requests({ shape: 'series' }, ['--clock', 'real', '--cores', '2']))
    expect(job.verified).toBe(true);
});

test('strassen repeated is the same product, and as slow as with that cost_scale', () => {
  const [repeated, scaled] = [{ repeat: 3 }, { cost_scale: 3 }].map(
    (keys) =>
      runsOf({
        machine: IDEAL,
        jobs: [{ workload: 'strassen', n: 128, cutoff: 32, ...keys }],
        schedulers: ['ws-equi'],
      })[0].jobs[0],
  );
  expect(repeated.verified).toBe(true);
  expect(repeated).toEqual(scaled);
});

describe('DANBI’s benchmarks', () => {
  // Its Table 3: mebibytes of input, and milliseconds on one core.
  const PUBLISHED = {
    filterbank: [98, 288504],
    fmradio: [977, 226783],
    fft2: [14648, 228613],
    tde: [14832, 507566],
    mergesort: [3815, 243072],
    gaussian: [3000, 220890],
    srad: [5000, 199018],
  };
  const { machine, sweep } = readScenario('danbi-fig-5');
  const benchmarks = sweep.vary.benchmark.values;

  test.for(benchmarks)('$workload is as quick on one core as the paper’s', (job) => {
    const [run] = runsOf({
      model: 'stream',
      machine: { ...machine, cores: 1 },
      compute: false,
      jobs: [job],
      schedulers: ['qes-pss-prs'],
    });
    const steps = (items) => (job.workload === 'mergesort' ? items * Math.log2(items) : items);
    const [mebibytes, milliseconds] = PUBLISHED[job.workload];
    const published = milliseconds / 1000 / steps((mebibytes * 2 ** 20) / 4);
    expect(run.makespan_s / steps(run.jobs[0].items) / published).toBeCloseTo(1, 2);
  });

  test.for(['1', '6-8', '9', '10', '12', '12-static', '13'])('are the same in Fig. %s', (name) => {
    const { jobs, sweep } = readScenario(`danbi-fig-${name}`);
    const varied = (sweep.vary.benchmark?.values ?? []).map((value) =>
      Array.isArray(value)
        ? { ...jobs[0], workload: value[0], items: value[1], cost_scale: value[2] }
        : value,
    );
    for (const job of [...jobs, ...varied]) expect(benchmarks).toContainEqual(job);
  });
});

describe('beside one job', () => {
  const keeper = { workload: 'loop', tasks: 8, work: '100ms' };
  const others = { workload: 'loop', tasks: 8, work: '10ms', copies: 4 };
  const runOf = (keys, machine = IDEAL, first = keeper) =>
    runsOf({ machine, jobs: [first, others], schedulers: [{ allocator: 'beside', ...keys }] })[0];

  test('the first keeps evenly spaced cores, and the others have all the rest', () => {
    const { jobs, cores } = runOf({ reserved: 2 });
    expect(new Set(jobs[0].allotment)).toEqual(new Set([2]));
    expect(sum(jobs.slice(1), (job) => job.allotment[0])).toBe(6);
    expect(cores.flatMap((core, index) => (core.work_s > 0.3 ? index : []))).toEqual([3, 7]);
  });

  test('with each, a job that finds no cores waits for those of an earlier one', () => {
    const { jobs } = runOf({ reserved: 2, each: 2 });
    expect(jobs.map((job) => Math.round(job.finish_s * 1000))).toEqual([400, 40, 40, 40, 80]);
  });

  test('its cores are shared out once it has gone', () => {
    const { jobs } = runOf({ reserved: 6, each: 2 }, IDEAL, { ...keeper, tasks: 1, work: '10ms' });
    expect(jobs.map((job) => Math.round(job.finish_s * 1000))).toEqual([10, 40, 50, 50, 50]);
  });

  test.for([
    { cores: 1 },
    { cores: 4 },
    { cores: 8, changes: [3, 1, 8].map((cores, index) => ({ at: `${15 * index + 5}ms`, cores })) },
  ])('everything finishes on a machine that is too small: %j', (machine) => {
    for (const keys of [{}, { each: 3 }])
      expect(runOf({ reserved: 6, ...keys }, machine).completed).toBe(5);
  });
});

describe('a stream kernel that reserves its output late', () => {
  const runsWith = (job, machine) =>
    runsOf({
      model: 'stream',
      machine,
      jobs: [{ items: 30000, ...job }],
      schedulers: ['random-stealing', 'qes-pss-prs', 'static'],
    });

  test('does the same work in another order', () => {
    const [early, late] = ['early', 'late'].map(
      (reserve) => runsWith({ workload: 'filterbank', items: 100000, reserve }, { cores: 8 })[0],
    );
    expect(late.work_s).toBe(early.work_s);
    expect(late.mean_threads).not.toBe(early.mean_threads);
  });

  test.for(['filterbank', 'fmradio', 'fft2', 'tde', 'gaussian', 'srad'])(
    'gives the output of the serial %s, in batches and on real threads too',
    (workload) => {
      const job = { workload, reserve: 'late' };
      const runs = [
        ...runsWith(job, { cores: 5 }),
        ...runsWith({ ...job, batch: 3 }, { cores: 2, clock: 'real' }),
      ];
      expect(runs.map((run) => run.verified)).toEqual(runs.map(() => true));
    },
  );
});

describe('cores that switch early', () => {
  const runOf = (cores, switch_early, variability) =>
    runsOf({
      model: 'gang',
      machine: { cores, costs: { context_switch: '1us' } },
      quantum: '1s',
      jobs: [{ workload: 'gangs', activities: 4, size: 4, think: '10us', variability, batches: 3 }],
      schedulers: [{ use: 'uncoordinated', blocking: 'immediate', switch_early }],
    })[0];
  const switchesEach = (run, think) => (run.batch_time_s / 240 - think) / 1e-6;

  test('resume a woken activity at once, if one is idle', () => {
    expect(switchesEach(runOf(8, false, 0), 10e-6)).toBeCloseTo(1, 1);
    expect(switchesEach(runOf(8, true, 0), 10e-6)).toBeCloseTo(0, 1);
  });

  test('save nothing on a core that is never idle', () => {
    expect(runOf(1, true, 0.2).batch_time_s).toBe(runOf(1, false, 0.2).batch_time_s);
  });
});
