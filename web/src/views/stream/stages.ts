// A stream graph's kernels by their distance from a source.
import { groups } from 'd3-array';
import type { Run } from '../../trace';
import { streamHistory, type Kernel } from '../../trace/stream';
import { runCache } from '../chart/cache';

export interface Stages {
  /** By kernel. */
  stageOf: number[];
  /** By stage. */
  kernelsIn: Kernel[][];
}

const cache = runCache<Stages>();

/** A kernel is one stage after its latest producer, feedback aside. */
export function stagesOf(run: Run): Stages {
  return cache(run, [], () => {
    const { kernels, queues } = streamHistory(run);
    const stageOf = kernels.map(() => 0);
    for (const { from, to } of queues.toSorted((a, b) => a.to.id - b.to.id))
      if (from.id < to.id) stageOf[to.id] = Math.max(stageOf[to.id], stageOf[from.id] + 1);
    const stages = groups(kernels, ({ id }) => stageOf[id]).sort(([a], [b]) => a - b);
    return { stageOf, kernelsIn: stages.map(([, some]) => some) };
  });
}
