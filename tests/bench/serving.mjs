// A shared host: a trivial job's round trip through the server, AMCilk's Fig. 12 from `watch`, and
// how soon the cores of a killed program return.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { max, median, pairs } from 'd3-array';
import { atMost, byTurns, output, printTable, summary } from './harness.mjs';
import { NATIVE, realScenario } from './programs.mjs';

const jsonLines = (stream) => {
  const lines = createInterface(stream)[Symbol.asyncIterator]();
  return async () => JSON.parse((await lines.next()).value);
};

const start = (...args) => spawn(NATIVE, args, { timeout: 300_000 });

async function stop(...children) {
  for (const child of children) {
    child.kill('SIGTERM');
    await once(child, 'exit');
  }
}

async function withServer(folder, flags, use) {
  const socket = join(folder, 'bench.sock');
  const server = start('serve', '--socket', socket, '--cores', '2', ...flags);
  await once(server.stderr, 'data');
  try {
    return await use(socket);
  } finally {
    await stop(server);
  }
}

async function roundTrip(path) {
  const socket = connect(path);
  const next = jsonLines(socket);
  const times = [];
  for (let i = 0; i < 2000; i++) {
    const sent = performance.now();
    socket.write('{"op": "submit", "job": {"workload": "fib", "n": 1}}\n');
    if ((await next()).answer !== '1') throw new Error('the server gave a wrong answer');
    times.push((performance.now() - sent) / 1000);
  }
  socket.destroy();
  return median(times);
}

async function roundTrips(socket) {
  const times = await byTurns({
    'round trip of fib(1)': () => roundTrip(socket),
    'futex hand-off': async () =>
      JSON.parse(await output(NATIVE, ['bench', '--json'])).hand_off.median_s,
  });
  printTable(
    'The job server',
    Object.entries(times).map(([name, values]) => [name, summary(values, 1e6, 'µs')]),
  );
  const [trip, handOff] = Object.values(times).map((values) => median(values) * 1e6);
  atMost('round trip of a trivial job, µs', trip, Math.max(200, 10 * handOff));
}

async function figure12(socket) {
  const phases = [
    { parallelism: 2, duration: '500ms' },
    { parallelism: 1, duration: '500ms' },
  ];
  const [watched] = await Promise.all([
    output(NATIVE, ['watch', '--socket', socket, '--every', '100ms', '--count', '21', 'load']),
    output(NATIVE, [
      'submit',
      '--socket',
      socket,
      'phases',
      `phases=${JSON.stringify(phases)}`,
      'repeat=2',
    ]),
  ]);
  const rows = pairs(watched.trim().split('\n').map(JSON.parse), (before, after) => {
    const share = (after.load.stealing_s - before.load.stealing_s) / (after.time_s - before.time_s);
    return [
      `${after.time_s.toFixed(1)} s`,
      share.toFixed(2),
      '#'.repeat(Math.max(0, Math.round(30 * share))),
    ];
  });
  printTable('Cores stealing, as a job’s parallelism goes 2, 1, 2, 1 (AMCilk’s Fig. 12)', rows);
}

async function recovery(folder) {
  const name = `bench-${process.pid}`;
  const file = join(folder, 'endless.json');
  const jobs = [{ workload: 'loop', tasks: 64, work: '1000s' }];
  writeFileSync(file, JSON.stringify(realScenario(jobs, 64, { quantum: '10ms' })));
  const watcher = start('watch', '--share', name, '--every', '1ms');
  const next = jsonLines(watcher.stdout);
  const until = async (holds) => {
    while (!holds(await next()));
  };
  const survivor = start('run', file, '--share', name);
  await until(({ programs }) => programs.length === 1);
  const { seconds } = await byTurns({
    async seconds() {
      const doomed = start('run', file, '--share', name);
      await until(({ programs }) => programs[1]?.allotment > 0);
      const killed = performance.now();
      doomed.kill('SIGKILL');
      await until(({ programs, cores }) => programs[0].allotment === Math.min(cores, 64));
      return (performance.now() - killed) / 1000;
    },
  });
  await stop(survivor, watcher);
  atMost('a killed program’s cores return, slowest, s', max(seconds), 1);
}

export async function serving() {
  const folder = mkdtempSync(join(tmpdir(), 'stealscope-'));
  try {
    await withServer(folder, [], roundTrips);
    await withServer(folder, ['--scheduler', 'ws-equi'], figure12);
    await recovery(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
