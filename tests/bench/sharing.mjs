// Several jobs on two cores: against separate programs, the cost of moving a core, and idling.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { max, mean, median, sum } from 'd3-array';
import { atMost, byTurns, output, printTable, ratio, summary } from './harness.mjs';
import { NATIVE, peers, realScenario, runNative } from './programs.mjs';

const [JOBS, CORES, REPEATS] = [8, 2, 10];
// As in peers/peer.h.
const PHASES = [
  { parallelism: 1, duration: '10ms' },
  { parallelism: 8, duration: '2.5ms' },
];
const WORK_S = JOBS * REPEATS * (0.01 + 8 * 0.0025);
const SAWS = { quantum: '10ms', schedulers: ['saws'] };

function processes(peer, env = {}) {
  if (!peers[peer]) return undefined;
  return async () => {
    const children = Array.from({ length: JOBS }, () => {
      const child = spawn(peers[peer][0], ['phases', `${REPEATS}`, `${CORES}`], {
        env: { ...process.env, ...env },
        timeout: 120_000,
      });
      return { child, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
    });
    await Promise.all(children.map(({ lines }) => lines.next()));
    const start = performance.now();
    for (const { child } of children) child.stdin.end('\n');
    const ends = await Promise.all(
      children.map(async ({ lines }) => {
        const cpu = Number((await lines.next()).value.split(' ')[2]);
        return { cpu, response: (performance.now() - start) / 1000 };
      }),
    );
    return {
      makespan_s: max(ends, (end) => end.response),
      mean_response_s: mean(ends, (end) => end.response),
      cpu_s: sum(ends, (end) => end.cpu),
    };
  };
}

export async function sharing() {
  const jobs = [{ workload: 'phases', phases: PHASES, repeat: REPEATS, copies: JOBS }];
  const runs = await byTurns({
    'Stealscope, SAWS': () => runNative(realScenario(jobs, CORES, SAWS)),
    oneTBB: processes('oneTBB'),
    OpenMP: processes('OpenMP'),
    'passive OpenMP': processes('OpenMP', { OMP_WAIT_POLICY: 'passive' }),
  });
  const measures = { makespan_s: 'makespan', mean_response_s: 'mean response', cpu_s: 'CPU time' };
  const column = (name, key) => runs[name].map((run) => run[key]);
  printTable(`${JOBS} jobs of serial and parallel phases on ${CORES} cores`, [
    ['', ...Object.values(measures)],
    ...Object.keys(runs).map((name) => [
      name,
      ...Object.keys(measures).map((key) => summary(column(name, key))),
    ]),
  ]);
  const [ours, ...others] = Object.keys(runs);
  atMost(
    '8 jobs, makespan / (work / cores)',
    median(column(ours, 'makespan_s')) / (WORK_S / CORES),
    1.03,
  );
  for (const key of others.length ? ['mean_response_s', 'cpu_s'] : []) {
    const againstBest = max(others, (name) => ratio(column(ours, key), column(name, key)));
    atMost(`8 jobs, ${measures[key]} / the best peer's`, againstBest, 1);
  }
}

export async function latencies() {
  const { runs } = await byTurns({
    runs: async () => JSON.parse(await output(NATIVE, ['bench', '--json'])),
  });
  const medians = (key) => runs.map((run) => run[key].median_s);
  const keys = Object.keys(runs[0]).filter((key) => runs.every((run) => run[key]?.samples));
  printTable(
    'Medians from `stealscope bench`',
    keys.map((key) => [key, summary(medians(key), 1e6, 'µs')]),
  );
  if (keys.includes('hand_off'))
    atMost(
      'moving a busy core / futex hand-off',
      ratio(medians('move_core'), medians('hand_off')),
      0.5,
    );
}

export async function idling() {
  const serial = (work, arrival) => [{ workload: 'loop', tasks: 1, work, arrival }];
  const share = (run, used) => (run.cpu_s - used) / run.jobs[0].finish_s;
  const shares = await byTurns({
    'with no job': async () =>
      share(await runNative(realScenario(serial('1us', '1s'), 16, SAWS)), 0),
    'beside one serial job': async () => {
      const run = await runNative(realScenario(serial('1s', '0s'), 16, SAWS));
      return share(run, run.jobs[0].work_s);
    },
  });
  for (const [name, values] of Object.entries(shares))
    atMost(`16 threads ${name}, % of a core`, 100 * median(values), 1);
}
