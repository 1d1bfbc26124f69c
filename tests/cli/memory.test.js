// `machine.memory` in scenarios of each model.
import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { jsonOf, save } from './program.js';
import { runsOf, tryRunning } from './runs.js';

const SCHEDULERS = ['ws', { use: 'ws', run_queues: 'per-core' }, 'fcfs', 'saws', 'greedy'];
const runOf = (machine, jobs, scheduler = 'ws-equi', rest = {}) =>
  runsOf({ machine, jobs, schedulers: [scheduler], compute: false, ...rest })[0];
const withoutStalls = (runs) =>
  JSON.parse(JSON.stringify(runs, (key, value) => (key === 'stalled_s' ? undefined : value)));

test('a job that declares no bytes runs exactly as it does with no model', () => {
  const jobs = [{ workload: 'fib', n: 30, cutoff: 15 }];
  const on = (machine) => runsOf({ machine, jobs, schedulers: SCHEDULERS });
  const modelled = on({ memory: 'opteron-32' });
  expect(modelled.map((run) => run.stalled_s)).toEqual(SCHEDULERS.map(() => 0));
  expect(withoutStalls(modelled)).toEqual(on({ cores: 32, sockets: 8 }));
});

test.each([
  { workload: 'fft', n: 1 << 20 },
  { workload: 'heat', steps: 4 },
  { workload: 'lu', n: 1024 },
  { workload: 'sort', n: 1e6 },
  { workload: 'strassen', n: 1024 },
  { workload: 'sweep-memory', passes: 2 },
  { workload: 'loop', traffic_gb_s: 3, working_set_mb: 50 },
])('$workload stalls, and its stalls are all that its work gains', (job) => {
  const jobs = [{ ...job, copies: 2 }];
  const declared = runOf({ cores: 8 }, jobs);
  for (const scheduler of SCHEDULERS) {
    const run = runOf({ memory: 'opteron-32', cores: 8 }, jobs, scheduler);
    expect(run.stalled_s).toBeGreaterThan(0.01 * run.work_s);
    expect(run.work_s - run.stalled_s).toBeCloseTo(declared.work_s, 8);
    expect(sum(run.jobs, (each) => each.stalled_s)).toBeCloseTo(run.stalled_s, 8);
    expect(sum(run.cores, (each) => each.stalled_s)).toBeCloseTo(run.stalled_s, 8);
    expect(run.jobs[0].parallelism).toBeCloseTo(declared.jobs[0].parallelism, 6);
  }
});

test('a sweep of memory takes its bytes over the bandwidth, however many cores it has', () => {
  const memory = { cache_mb: 0.01, private_cache_mb: 0.01, socket_gb_s: 20 };
  for (const cores of [4, 16]) {
    const jobs = [{ workload: 'sweep-memory', megabytes: 1000, passes: 2 }];
    const least = (2 * 2 * 1) / 20;
    expect(runOf({ memory, cores }, jobs).makespan_s / least).toSatisfy((x) => x >= 1 && x < 1.02);
  }
});

test('a named machine gives the cores and sockets that the scenario leaves out', () => {
  const shapeOf = (machine, flags) => {
    const { stdout } = tryRunning({ machine, jobs: [{ workload: 'loop', work: '1us' }] }, flags);
    const { cores, sockets, memory } = JSON.parse(stdout);
    return [cores, sockets, memory?.ways];
  };
  expect(shapeOf({ memory: 'westmere-40' })).toEqual([40, 4, 24]);
  expect(shapeOf({ memory: 'westmere-40' }, ['--cores', '11'])).toEqual([11, 2, 24]);
  expect(shapeOf({ memory: { base: 'xeon-38', ways: 4 }, sockets: 1 })).toEqual([38, 1, 4]);
  expect(shapeOf({ memory: { ways: 4 } })).toEqual([16, 1, 4]);
  expect(shapeOf({ memory: 'xeon-38', clock: 'real', cores: 1 })).toEqual([1, 1, undefined]);
});

test.each([
  [{ memory: 'xeon38' }, {}, 'xeon-38'],
  [{ memory: { cache: 4 } }, {}, 'cache_mb'],
  [{ memory: { socket_gb_s: 0 } }, {}, 'socket_gb_s'],
  [{}, { cache_ways: 2 }, 'give it a "memory"'],
  [{ memory: 'xeon-38' }, { cache_ways: 4, first_way: 8 }, 'ways 0 to 10'],
  [{ memory: 'xeon-38' }, { traffic_gb_s: 1 }, 'needs a "working_set_mb"'],
  [{ memory: 'xeon-38' }, { working_set_mb: 1 }, 'needs "traffic_gb_s"'],
])('%j with %j is refused, with its place', (machine, keys, words) => {
  const { status, stderr } = tryRunning({ machine, jobs: [{ workload: 'loop', ...keys }] });
  expect(status).toBe(2);
  expect(stderr).toContain(words);
  expect(stderr).toMatch(/:1:\d+/);
});

test('the scenario of a noisy neighbour does what it says', () => {
  const [service, sweep, shielded, confined] = runsOf('scenarios/noisy-neighbour.json')[0].jobs;
  expect(sweep.finish_s).toBeLessThan(shielded.arrival_s);
  expect(service.stalled_s).toBeGreaterThan(3 * shielded.stalled_s);
  expect(confined.response_s).toBeLessThanOrEqual(sweep.response_s);
});

test('a sweep sums up the stalls only if it has a model of the memory', () => {
  const hasStalls = (machine, vary) => {
    const jobs = [{ workload: 'loop', work: '1ms' }];
    const { metrics } = jsonOf('sweep', save('sweep.json', { machine, jobs, sweep: { vary } }));
    return metrics.some(({ key }) => key === 'stalled_s');
  };
  expect(hasStalls({}, { 'machine.cores': [2] })).toBe(false);
  expect(hasStalls({ memory: 'xeon-38' }, { 'machine.cores': [2] })).toBe(true);
  expect(hasStalls({}, { 'machine.memory': ['xeon-38', 'opteron-32'] })).toBe(true);
});

describe('a run queue for each core', () => {
  const perCore = { use: 'ws', run_queues: 'per-core' };

  test('leaves no core idle, and is fair to equal jobs', () => {
    const jobs = [{ workload: 'loop', tasks: 400, work: '1ms', copies: 6 }];
    const run = runOf({ cores: 4, changes: [{ at: '100ms', cores: 2 }] }, jobs, perCore);
    expect(run.allotted_s / (2 * run.makespan_s + 2 * 0.1)).toBeCloseTo(1, 2);
    for (const job of run.jobs) expect(job.finish_s).toBeGreaterThan(0.7 * run.makespan_s);
  });

  test('hurts a job that syncs often more than one line does, which runs it as a gang', () => {
    const jobs = [{ workload: 'heat', rows: 512, columns: 512, steps: 200, copies: 8 }];
    const [shared, own] = ['ws', perCore].map((each) => runOf({ cores: 2 }, jobs, each));
    expect(own.makespan_s).toBeGreaterThan(1.1 * shared.makespan_s);
  });
});

test('activities that block and change cores stall more than a gang that keeps its own', () => {
  const shape = { workload: 'gangs', activities: 4, size: 4, think: '50us', interactions: 100 };
  const jobs = [{ ...shape, traffic_gb_s: 2, working_set_mb: 0.4 }];
  const [kept, changed] = ['manual', 'uncoordinated'].map((scheduler) => {
    const [plain, run] = [{ cores: 4 }, { cores: 4, memory: 'xeon-38' }].map((machine) =>
      runOf(machine, jobs, scheduler, { model: 'gang' }),
    );
    expect(run.work_s - run.stalled_s).toBeCloseTo(plain.work_s, 8);
    return run.stalled_s;
  });
  expect(kept).toBeGreaterThan(0);
  expect(changed).toBeGreaterThan(5 * kept);
});

test.each(['qes-pss-prs', 'static'])('under %s, items cost more the further they go', (name) => {
  const memory = { private_cache_mb: 1000, cache_mb: 1000 };
  const [one, near, far] = [{ cores: 1 }, { cores: 8, sockets: 1 }, { cores: 8, sockets: 8 }].map(
    (machine) => runOf({ ...machine, memory }, [{ workload: 'fft2' }], name, { model: 'stream' }),
  );
  expect(one.stalled_s).toBeLessThan(1e-4 * one.work_s);
  expect(near.stalled_s).toBeGreaterThan(10 * one.stalled_s);
  expect(far.stalled_s).toBeGreaterThan(1.2 * near.stalled_s);
  expect(far.work_s - far.stalled_s).toBeCloseTo(one.work_s - one.stalled_s, 8);
});

test('cores that poll a line slow its owner, and more so from another socket', () => {
  const instant = { cache_gb_s: 1e6, core_gb_s: 1e6, socket_gb_s: 1e6 };
  const queueTime = (tickets, remote) => {
    const machine = { cores: 16, sockets: 4, memory: { ...instant, remote } };
    const jobs = [{ workload: 'fft2', items: 400000 }];
    return runOf(machine, jobs, { use: 'qes', tickets }, { model: 'stream' }).queue_s;
  };
  expect(queueTime('naive', 1)).toBeGreaterThan(queueTime('scalable', 1));
  expect(queueTime('naive', 3)).toBeGreaterThan(1.5 * queueTime('naive', 1));
});

describe("a kernel's threads", () => {
  const LINE = 1e-6;
  const jobs = [{ workload: 'fft2', items: 400000 }];
  // Switching is free, so fetching their line is all that the scheduler can spend.
  function schedulingTime(machine, scheduler = 'qes') {
    const costs = { cache_line: `${LINE}s`, thread_switch: 0, queue_operation: 0 };
    const run = runOf({ sockets: 1, ...machine, costs }, jobs, scheduler, { model: 'stream' });
    return { lines: (run.scheduler_s - run.idle_s) / LINE, moves: sum(Object.values(run.moves)) };
  }

  test.each([
    ['with no model', { cores: 8 }],
    ['to a lone core', { cores: 1, memory: 'xeon-38' }],
    ['to a static schedule', { cores: 8, memory: 'xeon-38' }, 'static'],
  ])('cost nothing %s', (_, machine, scheduler) => {
    expect(schedulingTime(machine, scheduler).lines).toBeCloseTo(0, 6);
  });

  // A move fetches two lines at most, and each is behind one for every other core at most.
  test('cost a line when they change cores, and more in a crowd', () => {
    const [few, many] = [2, 32].map((cores) => {
      const { lines, moves } = schedulingTime({ cores, memory: 'xeon-38' });
      expect(lines).toBeGreaterThan(0);
      expect(lines).toBeLessThanOrEqual(2 * cores * moves);
      return lines / moves;
    });
    expect(few).toBeLessThan(2);
    expect(many).toBeGreaterThan(2);
  });
});
