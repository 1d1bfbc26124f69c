// Two ways to derive something from a run's events. Both keep up with a run that is still growing.
import type { EventIndex } from './events';
import type { Run } from './run';

const CHECKPOINT_INTERVAL = 8192;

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
  fold: Fold<State> & { copy(state: State): State },
): (run: Run, index: EventIndex) => State {
  const historyOf = indexer({
    start: (run) => ({
      head: fold.start(run),
      checkpoints: [fold.start(run)],
      last: { index: 0, state: fold.start(run) },
    }),
    apply(history, run, event) {
      fold.apply(history.head, run, event);
      if ((event + 1) % CHECKPOINT_INTERVAL === 0)
        history.checkpoints.push(fold.copy(history.head));
    },
  });

  return (run, wanted) => {
    const history = historyOf(run);
    const index = Math.min(wanted, run.events.length);
    const { last } = history;
    if (last.index === index) return last.state;

    const checkpoint = Math.floor(index / CHECKPOINT_INTERVAL);
    let event = checkpoint * CHECKPOINT_INTERVAL;
    let origin = history.checkpoints[checkpoint] ?? fold.start(run);
    if (last.index > event && last.index < index) [event, origin] = [last.index, last.state];
    const state = fold.copy(origin);
    while (event < index) fold.apply(state, run, event++);
    history.last = { index, state };
    return state;
  };
}
