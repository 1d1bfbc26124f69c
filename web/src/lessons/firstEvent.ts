import type { EventIndex, Run } from '../trace';

/** The first event of this kind that suits, in a run that is known to have one. */
export function firstEvent(
  { events }: Run,
  kind: number,
  suits: (event: EventIndex) => boolean = () => true,
) {
  for (let event = 0; event < events.length; event++) {
    if (events.kind(event) === kind && suits(event))
      return { event, core: events.core(event), time: events.time(event) };
  }
  throw new Error(`The run has no such event of kind ${kind}.`);
}
