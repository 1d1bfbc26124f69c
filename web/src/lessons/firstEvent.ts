import type { Run } from '../trace';

/** Where and when an event of this kind first happens, in a run that is known to have one. */
export function firstEvent({ events }: Run, kind: number) {
  for (let event = 0; event < events.length; event++) {
    if (events.kind(event) === kind) return { core: events.core(event), time: events.time(event) };
  }
  throw new Error(`The run has no event of kind ${kind}.`);
}
