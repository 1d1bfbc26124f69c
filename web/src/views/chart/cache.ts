import type { Run } from '../../trace';

/** Remembers, for each run, the last result and what it was made from. */
export function runCache<T>(): (run: Run, inputs: readonly unknown[], make: () => T) => T {
  const entries = new WeakMap<Run, { inputs: readonly unknown[]; value: T }>();
  return (run, given, make) => {
    const inputs = [run.revision, ...given];
    const entry = entries.get(run);
    if (entry?.inputs.every((input, index) => Object.is(input, inputs[index]))) return entry.value;
    const value = make();
    entries.set(run, { inputs, value });
    return value;
  };
}
