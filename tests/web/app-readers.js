// The app's readers of traces and links, as functions that take any bytes, and throw only when the
// reader is at fault.
import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { decodePayload, encodePayload } from '../../web/src/app/share/codec';
import { readLabState } from '../../web/src/app/state';
import * as trace from '../../web/src/trace';
import * as gang from '../../web/src/trace/gang';
import * as stream from '../../web/src/trace/stream';
import { criticalPathOf, taskGraphOf } from '../../web/src/trace/task-graph';

function replay(run, index) {
  assert.equal(typeof (trace.schedulerAt(run, index).title ?? ''), 'string');
  if (run.info.model === 'gang') {
    gang.coresAt(run, index);
    gang.coreTimeAt(run, trace.cursorAt(run, run.end));
    gang.usageIn(run, gang.gangHistory(run).rounds.at(-1));
  } else if (run.info.model === 'stream') {
    stream.streamCoresAt(run, index);
    stream.meanCrowd(run, 3);
  } else {
    trace.machineAt(run, index);
    trace.timeByState(run, 0, run.end);
    for (const decision of run.decisions) trace.outcomeOf(run, decision);
    for (const { id } of run.jobs) {
      trace.jobUsage(run, id);
      const graph = taskGraphOf(run, id);
      if (graph) criticalPathOf(run, graph);
    }
  }
}

function decode(pieces) {
  const decoder = new trace.TraceDecoder();
  try {
    for (const piece of pieces) decoder.push(piece);
    decoder.end();
  } catch (error) {
    if (!(error instanceof trace.TraceError)) throw error;
    return { runs: decoder.trace.runs, refusal: error.message };
  }
  return { runs: decoder.trace.runs };
}

/** Gives the refusal, if there is one. The app shows what comes before a fault, so that is replayed. */
export function fuzzTrace(bytes) {
  const { runs, refusal } = decode([bytes]);
  const cut = Math.floor(bytes.length / 3);
  assert.equal(decode([bytes.subarray(0, cut), bytes.subarray(cut)]).refusal, refusal);
  for (const run of runs) {
    assert(run.quantum >= 0 && Number.isFinite(run.quantum), 'the quantum is a length of time');
    replay(run, run.events.length);
    replay(run, run.events.length >> 1);
  }
  return refusal;
}

async function stateOf(payload) {
  let value;
  try {
    value = await decodePayload(payload);
  } catch (error) {
    assert.match(error.message, /^This link (is damaged|was made by a newer)/);
    return undefined;
  }
  return readLabState(value);
}

/** Tries the bytes as a payload, and as what one unpacks to. Gives the second's state, if any. */
export async function fuzzLink(bytes) {
  await stateOf(Buffer.from(bytes).toString());
  const state = await stateOf(`1.${deflateSync(bytes).toString('base64url')}`);
  if (state)
    assert.equal(JSON.stringify(await stateOf(encodePayload(state))), JSON.stringify(state));
  return state;
}
