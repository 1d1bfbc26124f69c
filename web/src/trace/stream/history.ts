// All that a stream run's events say, indexed once.
import { EventList } from '../event-log';
import { Kind, type EventIndex } from '../events';
import { indexer } from '../replay';
import type { Run } from '../run';
import { StreamKind } from './events';

export interface Kernel {
  id: number;
  name: string;
  kind: number;
  /** Where its count of suspended threads changes. */
  suspensions: EventList;
  end: EventIndex | undefined;
}

export interface Queue {
  from: Kernel;
  to: Kernel;
  capacity: number;
  lengths: EventList;
}

export interface Lane {
  /** With the gaps, after which the state is unknown. */
  states: EventList;
  moves: EventList;
}

export interface StreamHistory {
  kernels: Kernel[];
  queues: Queue[];
  lanes: Lane[];
}

function apply({ kernels, queues, lanes }: StreamHistory, run: Run, event: EventIndex): void {
  const { events } = run;
  const a = events.a(event);
  switch (events.kind(event)) {
    case StreamKind.Kernel:
      kernels.push({
        id: kernels.length,
        name: run.name(events.b(event)),
        kind: events.detail(event),
        suspensions: new EventList(events),
        end: undefined,
      });
      break;
    case StreamKind.Queue: {
      const [from, to] = [kernels.at(events.c(event)), kernels.at(events.d(event))];
      if (from && to)
        queues.push({ from, to, capacity: events.b(event), lengths: new EventList(events) });
      break;
    }
    case StreamKind.KernelEnds:
      if (a < kernels.length) kernels[a].end = event;
      break;
    case StreamKind.Length:
      queues.at(a)?.lengths.push(event);
      break;
    case StreamKind.Ready:
      kernels.at(a)?.suspensions.push(event);
      break;
    case StreamKind.Move:
      lanes.at(events.core(event))?.moves.push(event);
      break;
    case StreamKind.State:
    case Kind.Gap:
      lanes.at(events.core(event))?.states.push(event);
      break;
  }
}

export const streamHistory = indexer<StreamHistory>({
  start: ({ info, events }) => ({
    kernels: [],
    queues: [],
    lanes: Array.from({ length: info.cores }, () => ({
      states: new EventList(events),
      moves: new EventList(events),
    })),
  }),
  apply,
});
