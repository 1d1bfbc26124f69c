// The activities and objects in the order of the pattern that they follow at a cursor. The
// scheduler sees only shuffled numbers; the pictures undo the shuffle, so that its finds show.
import type { EventIndex, Run } from '../../trace';
import { gangHistory, partAt, type Activity, type CommunicationObject } from '../../trace/gang';

/** More could not be told apart. */
export const MOST_ACTIVITIES = 240;

export interface Arrangement {
  activities: Activity[];
  /** Each activity's place among them. */
  places: Map<number, number>;
  /** Of the current patterns and earlier ones, with just those members that are shown. */
  objects: CommunicationObject[];
  isCurrent: (object: CommunicationObject) => boolean;
  /** Says what was left out, if anything. */
  note: string;
}

function arrange(run: Run, stages: ReadonlyMap<number, number>): Arrangement {
  const history = gangHistory(run);
  const order = (activity: Activity) => {
    const part = activity.parts.findLast(({ stage }) => stage <= (stages.get(activity.job) ?? 0));
    return part?.position ?? activity.id;
  };
  const activities = history.activities
    .toSorted((a, b) => a.job - b.job || order(a) - order(b))
    .slice(0, MOST_ACTIVITIES);
  const places = new Map(activities.map(({ id }, place) => [id, place]));
  const stageNow = ({ members }: CommunicationObject) =>
    stages.get(history.activities[members[0] ?? 0]?.job ?? 0) ?? 0;
  const ends = ({ members }: CommunicationObject) => {
    const at = members.map((member) => places.get(member) ?? 0);
    return [Math.min(...at), Math.max(...at)] as const;
  };
  const objects = history.objects
    .filter((object) => object.members.length > 1 && object.stage <= stageNow(object))
    .map((object) => ({ ...object, members: object.members.filter((id) => places.has(id)) }))
    .filter(({ members }) => members.length > 1)
    .map((object) => ({ object, ends: ends(object) }))
    .map(({ object, ends: [first, last] }) => ({
      object,
      first,
      isSpread: last - first >= object.members.length,
    }))
    .sort(
      (a, b) =>
        b.object.stage - a.object.stage ||
        Number(a.isSpread) - Number(b.isSpread) ||
        a.first - b.first,
    )
    .map(({ object }) => object);
  const total = history.activities.length;
  return {
    activities,
    places,
    objects,
    isCurrent: (object) => object.stage === stageNow(object),
    note: total > activities.length ? `the first ${activities.length} of ${total} activities` : '',
  };
}

const cache = new WeakMap<Run, { key: string; arrangement: Arrangement }>();

/** The same object for as long as the patterns stay the same. */
export function arrangementAt(run: Run, index: EventIndex): Arrangement {
  // A job is shown in its new pattern once all its activities have changed to it.
  const stages = new Map<number, number>();
  const { activities, objects } = gangHistory(run);
  for (const activity of activities) {
    const stage = partAt(activity, index)?.stage ?? -1;
    stages.set(activity.job, Math.min(stage, stages.get(activity.job) ?? stage));
  }
  const key = [activities.length, objects.length, ...stages.values()].join();
  let entry = cache.get(run);
  if (entry?.key !== key) cache.set(run, (entry = { key, arrangement: arrange(run, stages) }));
  return entry.arrangement;
}
