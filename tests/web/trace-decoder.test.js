import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeTrace, Kind, machineAt, TraceDecoder, TraceError } from '../../web/src/trace';
import { eventsOfKind } from './traces.js';

// Written by the first release. It must open for as long as the format's version 1 is supported.
const frozen = new Uint8Array(readFileSync(new URL('frozen/version-1.trace', import.meta.url)));

const EVENTS_CHUNK = 4;
const words = (bytes) => new DataView(bytes.buffer, bytes.byteOffset);

function firstChunk(type) {
  let offset = 16;
  while (words(frozen).getUint32(offset, true) !== type) {
    offset += 8 + Math.ceil(words(frozen).getUint32(offset + 4, true) / 8) * 8;
  }
  return offset;
}

function patched(offset, word) {
  const bytes = frozen.slice();
  words(bytes).setUint32(offset, word, true);
  return bytes;
}

const summaryOf = ({ scenario, runs }) => ({
  scenario,
  runs: runs.map(({ info, result, jobs, end, events }) => [info, result, jobs, end, events.length]),
});

describe('a trace of version 1', () => {
  test('still tells its story', () => {
    const { runs, scenario } = decodeTrace(frozen);
    expect(JSON.parse(scenario).title).toBe('Three tasks, four cores');
    expect(runs.map((run) => run.info.scheduler.name)).toEqual(['a-steal', 'saws']);
    const [aSteal, saws] = runs;
    const requests = (run) => run.jobs[0].desires.slice(0, 5).map(({ request }) => request);
    expect(requests(aSteal)).toEqual([1, 2, 4, 2, 4]);
    expect(requests(saws)).toEqual([1, 3, 5, 3, 3]);
    expect(aSteal.jobs[0]).toMatchObject({ name: 'βήτα', workload: 'loop', parallelism: 3 });
    const { steals, mugs } = machineAt(aSteal, aSteal.events.length);
    expect({ steals, mugs }).toEqual({ steals: aSteal.result.steals, mugs: aSteal.result.mugs });
    expect(mugs).toBeGreaterThan(0);
  });

  test.each([1, 7, 33, 1000])(
    'is the same in pieces of %i bytes, from one reused buffer',
    (size) => {
      const decoder = new TraceDecoder();
      const buffer = new Uint8Array(new SharedArrayBuffer(size));
      for (let offset = 0; offset < frozen.length; offset += size) {
        const piece = frozen.subarray(offset, offset + size);
        buffer.set(piece);
        decoder.push(buffer.subarray(0, piece.length));
      }
      expect(summaryOf(decoder.end())).toEqual(summaryOf(decodeTrace(frozen)));
    },
  );

  test('may hold chunks and events that this version does not know', () => {
    const unknownChunk = [99, 0, 0, 0, 3, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0];
    const extended = new Uint8Array([
      ...frozen.subarray(0, 16),
      ...unknownChunk,
      ...frozen.subarray(16),
    ]);
    expect(summaryOf(decodeTrace(extended))).toEqual(summaryOf(decodeTrace(frozen)));

    const [known] = decodeTrace(frozen).runs;
    const [quantum] = eventsOfKind(known, Kind.Quantum);
    const [run] = decodeTrace(patched(firstChunk(EVENTS_CHUNK) + 8 + 32 * quantum + 8, 200)).runs;
    expect(run.quanta).toEqual(known.quanta.slice(1));
    expect(machineAt(run, 150)).toEqual(machineAt(known, 150));
  });
});

describe('a bad file is refused', () => {
  const events = firstChunk(EVENTS_CHUNK);
  test.each([
    ['empty', new Uint8Array(), /not a Stealscope trace/],
    ['of another kind', new TextEncoder().encode('{"version": 1, "jobs": []}'), /not a Stealscope/],
    ['newer', patched(8, 2), /version 2.*up to version 1/],
    ['with part of an event', patched(events + 4, 40), new RegExp(`byte ${events}: an event is`)],
    ['with time running backwards', patched(events + 8, 1e9), /time runs backwards/],
    ['with a broken description', patched(firstChunk(2) + 8, 0), /not a JSON object/],
    ['with events before a run', patched(firstChunk(2), 99), /before any run/],
    ['with more after its end', new Uint8Array([...frozen, ...frozen]), /more follows its end/],
  ])('%s', (_, bytes, message) => {
    expect(() => decodeTrace(bytes)).toThrow(TraceError);
    expect(() => decodeTrace(bytes)).toThrow(message);
  });

  test('cut off anywhere', () => {
    for (let length = 8; length < frozen.length; length += 97) {
      expect(() => decodeTrace(frozen.subarray(0, length))).toThrow(
        `cut off after ${length} bytes`,
      );
    }
    expect(() => decodeTrace(frozen.subarray(0, -8))).toThrow('cut off');
  });
});
