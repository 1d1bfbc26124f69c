// Two ways to derive something from a run's events. Both keep up with a run that is still growing.
import type { EventIndex } from './events';
import type { Run } from './run';
import { countBefore } from './search';

const CHECKPOINT_INTERVAL = 8192;
/** A large state is copied less often, so that checkpoints take memory in proportion to events. */
const EVENTS_FOR_EACH_PART = 64;

export interface Fold<State> {
  start(run: Run): State;
  apply(state: State, run: Run, event: EventIndex): void;
}

/** Gives a function from a run to the fold of all its events so far. Each is applied once. */
export function indexer<State>(fold: Fold<State>): (run: Run) => State {
  const cache = new WeakMap<Run, { state: State; done: EventIndex }>();
  return (run) => {
    const entry = cache.get(run) ?? { state: fold.start(run), done: 0 };
    cache.set(run, entry);
    while (entry.done < run.events.length) fold.apply(entry.state, run, entry.done++);
    return entry.state;
  };
}

/**
 * Gives a function from a run and a number of events to the state after them, which the caller must
 * not change. It replays from a checkpoint, so its cost does not grow with the run.
 */
export function replayer<State>(
  fold: Fold<State> & { copy(state: State): State; size?(state: State): number },
): (run: Run, index: EventIndex) => State {
  const historyOf = indexer({
    start: (run) => ({
      head: fold.start(run),
      checkpoints: [{ index: 0, state: fold.start(run) }],
      last: { index: 0, state: fold.start(run) },
    }),
    apply({ head, checkpoints }, run, event) {
      fold.apply(head, run, event);
      const index = event + 1;
      if (index % CHECKPOINT_INTERVAL) return;
      const since = index - checkpoints[checkpoints.length - 1].index;
      if (since >= EVENTS_FOR_EACH_PART * (fold.size?.(head) ?? 0))
        checkpoints.push({ index, state: fold.copy(head) });
    },
  });

  return (run, wanted) => {
    const history = historyOf(run);
    const index = Math.min(wanted, run.events.length);
    const { last } = history;
    if (last.index === index) return last.state;

    const { checkpoints } = history;
    const passed = countBefore(checkpoints.length, (at) => checkpoints[at].index <= index);
    const checkpoint = checkpoints[Math.max(0, passed - 1)];
    const origin = last.index > checkpoint.index && last.index < index ? last : checkpoint;
    const state = fold.copy(origin.state);
    for (let event = origin.index; event < index; event++) fold.apply(state, run, event);
    history.last = { index, state };
    return state;
  };
}
