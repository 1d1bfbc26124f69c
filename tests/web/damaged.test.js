// Seeded changes to real traces and links, for the readers that libFuzzer does not reach.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { traceOf } from './traces.js';
import { fuzzLink, fuzzTrace } from './app-readers.js';

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 400);
const EDGE_BYTES = [0, 1, 2, 0x7f, 0x80, 0xff];

function* mutants(original) {
  let state = 1;
  const below = (bound) => Math.floor(((state = (state * 48271) % 0x7fffffff) / 2 ** 31) * bound);
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = Uint8Array.from(original);
    for (let changes = 1 + below(4); changes > 0; changes--) {
      const choices = [
        below(256),
        EDGE_BYTES[below(EDGE_BYTES.length)],
        bytes[below(bytes.length)],
      ];
      bytes[below(bytes.length)] = choices[below(choices.length)];
    }
    yield bytes;
  }
}

const machine = { cores: 3 };

test.for([
  { machine, jobs: [{ workload: 'fib', n: 6, cutoff: 2, copies: 2 }], schedulers: ['saws'] },
  {
    machine,
    model: 'gang',
    jobs: [{ workload: 'gangs', activities: 4, size: 2, interactions: 4, batches: 2 }],
    schedulers: ['runtime'],
  },
  {
    machine,
    model: 'stream',
    jobs: [{ workload: 'moving-average', items: 20 }],
    schedulers: ['qes'],
  },
])('a damaged trace is refused or replayed, and never throws (%#)', (scenario) => {
  const refusals = Array.from(mutants(traceOf(scenario, 'frames').bytes), fuzzTrace);
  expect(refusals).toContain(undefined);
  expect(refusals.some(Boolean)).toBe(true);
});

test.for([
  ['"title":"SAWS"', '"title":[1,{}]'],
  ['"quantum_s":0.001', '"quantum_s":-1000'],
])('a run with %s damaged is refused', ([sound, damaged]) => {
  const text = readFileSync(new URL('frozen/version-1.trace', import.meta.url), 'latin1');
  expect(text).toContain(sound);
  expect(fuzzTrace(Buffer.from(text.replace(sound, damaged), 'latin1'))).toMatch(/a run lacks/);
});

test('a damaged link is refused, or gives a state that links again', async () => {
  const state = {
    text: '{}',
    seed: 7,
    views: ['a'],
    selection: { kind: 'job', job: 1 },
    zoom: [1, 2],
  };
  const frozen = readFileSync(new URL('fixtures/link-version-1.txt', import.meta.url));
  const states = [];
  for (const original of [Buffer.from(JSON.stringify(state)), frozen])
    for (const bytes of mutants(original)) states.push(await fuzzLink(bytes));
  expect(states).toContain(undefined);
  expect(states.some(Boolean)).toBe(true);
});
