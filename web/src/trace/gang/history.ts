// All that a gang run's events say, indexed once.
import { EventList } from '../event-log';
import { Kind, NONE, type EventIndex } from '../events';
import { indexer } from '../replay';
import type { Moment, Run } from '../run';
import { CoreState, GangKind } from './events';

/** An activity's place in one of the patterns that its job goes through. */
export interface Part extends Moment {
  /** As the programmer gives it. */
  gang: number | undefined;
  stage: number;
  position: number;
}

export interface Activity {
  id: number;
  /** Its own, or else its number. */
  name: string;
  job: number;
  parts: Part[];
  /** A working set goes by its lowest-numbered member. */
  sets: { event: EventIndex; leader: number | undefined }[];
}

export interface CommunicationObject {
  id: number;
  name: string;
  stage: number;
  members: number[];
}

export interface Round extends Moment {
  number: number;
  workingSets: number;
  /** Of working sets, without alternative scheduling. */
  slotCount: number;
  aged: boolean;
  /** Its first entry in the run's slots. */
  firstSlot: number;
}

export interface Slot extends Moment {
  /** An index into the run's rounds. */
  round: number;
  /** From 0. */
  place: number;
  alternative: boolean;
  activities: number;
}

export interface Lane {
  states: EventList;
  /** The states at which the core's activity changes. */
  turns: EventList;
  /** The states after which events were dropped. */
  beforeGaps: Set<EventIndex>;
}

export interface GangHistory {
  activities: Activity[];
  objects: CommunicationObject[];
  rounds: Round[];
  slots: Slot[];
  batches: (Moment & { warmUp: boolean })[];
  lanes: Lane[];
  mostSlotsInRound: number;
}

export function present(id: number): number | undefined {
  return id === NONE ? undefined : id;
}

function addState(lane: Lane, { events }: Run, event: EventIndex): void {
  const last = lane.states.at(lane.states.length - 1);
  lane.states.push(event);
  const afterGap = last === undefined || lane.beforeGaps.has(last);
  if (
    afterGap ||
    events.detail(event) === CoreState.Switching ||
    events.a(last) !== events.a(event)
  ) {
    lane.turns.push(event);
  }
}

function addGap(lane: Lane): void {
  const last = lane.states.at(lane.states.length - 1);
  if (last === undefined) return;
  lane.beforeGaps.add(last);
  if (lane.turns.at(lane.turns.length - 1) !== last) lane.turns.push(last);
}

function apply(history: GangHistory, run: Run, event: EventIndex): void {
  const { events } = run;
  const kind = events.kind(event);
  const lane = history.lanes[events.core(event)];
  if (lane && kind === GangKind.State) addState(lane, run, event);
  else if (lane && kind === Kind.Gap) addGap(lane);
  else if (kind !== GangKind.Rate) addRecord(history, run, event);
}

function addRecord(history: GangHistory, run: Run, event: EventIndex): void {
  const { events } = run;
  const { activities, objects, rounds, slots } = history;
  const moment = { event, time: events.time(event) };
  const [a, b, c] = [events.a(event), events.b(event), events.c(event)];
  const flag = events.detail(event) === 1;
  switch (events.kind(event)) {
    case GangKind.Activity: {
      const id = activities.length;
      activities.push({
        id,
        name: run.name(b) || String(id),
        job: events.job(event),
        parts: [],
        sets: [],
      });
      break;
    }
    case GangKind.Object:
      objects.push({ id: objects.length, name: run.name(b) || String(a), stage: c, members: [] });
      break;
    case GangKind.Member:
      if (b < activities.length) objects[a]?.members.push(b);
      break;
    case GangKind.Part:
      activities[a]?.parts.push({
        ...moment,
        gang: present(b),
        stage: c,
        position: events.d(event),
      });
      break;
    case GangKind.Round:
      rounds.push({
        ...moment,
        number: a,
        workingSets: b,
        slotCount: c,
        aged: flag,
        firstSlot: slots.length,
      });
      break;
    case GangKind.Set:
      activities[a]?.sets.push({ event, leader: present(b) });
      break;
    case GangKind.Slot: {
      slots.push({
        ...moment,
        round: rounds.length - 1,
        place: a,
        alternative: flag,
        activities: b,
      });
      const inRound = slots.length - (rounds.at(-1)?.firstSlot ?? 0);
      history.mostSlotsInRound = Math.max(history.mostSlotsInRound, inRound);
      break;
    }
    case GangKind.Batch:
      history.batches.push({ ...moment, warmUp: flag });
      break;
  }
}

export const gangHistory = indexer<GangHistory>({
  start: ({ info, events }) => ({
    activities: [],
    objects: [],
    rounds: [],
    slots: [],
    batches: [],
    lanes: Array.from({ length: info.cores }, () => ({
      states: new EventList(events),
      turns: new EventList(events),
      beforeGaps: new Set(),
    })),
    mostSlotsInRound: 0,
  }),
  apply,
});
