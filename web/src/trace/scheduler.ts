import { parseObject } from './decoder';
import { Kind, type EventIndex } from './events';
import type { Decision, Run, SchedulerDescription } from './run';
import { lastHappened } from './search';

/** The scheduler in force once `index` events have happened. */
export function schedulerAt(run: Run, index: EventIndex): SchedulerDescription {
  const retune = lastHappened(run.retunes, index);
  const retuned = retune && parseObject(retune.scheduler);
  if (!retuned) return run.info.scheduler;
  const title = typeof retuned.title === 'string' ? retuned.title : undefined;
  return { ...retuned, name: run.info.scheduler.name, title };
}

/** `time` is `ws`, and `queue` is `greedy`. Otherwise an allocator gives out the cores. */
export function sharingOf(run: Run): 'space' | 'time' | 'queue' {
  const { use } = run.info.scheduler;
  return use === 'ws' ? 'time' : use === 'greedy' ? 'queue' : 'space';
}

export interface Round {
  event: EventIndex;
  cores: number;
  jobs: number;
  /** Of a job of weight 1. */
  share: number;
  deals: { job: number; cores: number; kind: number }[];
}

export interface Outcome {
  rounds: Round[];
  changes: { job: number; cores: number; before: number }[];
}

/** What came of a decision. On the real clock, workers' events may lie among its own. */
export function outcomeOf({ events }: Run, decision: Decision): Outcome {
  const outcome: Outcome = { rounds: [], changes: [] };
  const until = events.countUntil(decision.time);
  for (let event = decision.event + 1; event < until; event++) {
    const kind = events.kind(event);
    const job = events.job(event);
    const cores = events.a(event);
    if (kind === Kind.Decision) break;
    if (kind === Kind.Round) {
      const share = events.value(event);
      outcome.rounds.push({ event, cores, jobs: events.b(event), share, deals: [] });
    } else if (kind === Kind.Deal) {
      outcome.rounds.at(-1)?.deals.push({ job, cores, kind: events.detail(event) });
    } else if (kind === Kind.Allotment) {
      outcome.changes.push({ job, cores, before: events.b(event) });
    }
  }
  return outcome;
}
