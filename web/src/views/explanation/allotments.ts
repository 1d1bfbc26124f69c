// What an allocator gave, and to whom.
import { extent } from 'd3-array';
import { DecisionCause, type Job } from '../../trace';
import { jobLetter } from '../colors';
import { counted, formatNumber } from '../format';
import { isTerm } from '../glossary/terms';
import { allotmentAt, requestAt } from '../jobs';
import { listed, say, term, type Phrase, type Piece } from './phrase';
import type { Situation } from './situation';
import { allocatorTitle } from './titles';

function sharesOf({ settled }: Situation, jobs: Job[], noun = 'jobs'): string {
  const shares = jobs.map((job) => allotmentAt(job, settled));
  if (jobs.length <= 3)
    return listed(jobs.map((job, i) => `${jobLetter(job.id)} gets ${shares[i]}`));
  const [least, most] = extent(shares);
  return `${jobs.length} ${noun} get ${least === most ? most : `${least} to ${most}`} each`;
}

function explainGrant(situation: Situation, allocator: Piece, focus: Job, others: Job[]): Phrase {
  const request = requestAt(focus, situation.decision.event) ?? 0;
  const cores = allotmentAt(focus, situation.settled);
  let grant = `only ${cores} of the ${formatNumber(request)}`;
  if (cores >= request) grant = cores === 1 ? 'the 1 core' : cores === 2 ? 'both' : `all ${cores}`;
  if (cores === 0) grant = 'none';
  const to = situation.jobs.length > 1 ? ` to ${jobLetter(focus.id)}` : '';
  const rest = others.length ? `; ${sharesOf(situation, others, 'others')}` : '';
  return say`${allocator} grants ${grant}${to}${rest}.`;
}

function explainDrep({ decision, jobs, changes }: Situation, drep: Piece): Phrase {
  const change = changes.find(({ job }) => job === decision.job);
  if (decision.cause !== DecisionCause.JobStarts) {
    return say`Under ${drep} each freed core picks a job at random`;
  }
  const moved = `${change?.cores ?? 0} of ${decision.cores} were chosen`;
  return say`Under ${drep} each core moves to it with probability 1/${jobs.length}, and ${moved}`;
}

function explainShares(situation: Situation, allocator: Piece, holders: Job[]): Phrase {
  const shares = sharesOf(situation, holders);
  const all = counted(situation.decision.cores, 'core');
  switch (situation.scheduler.allocator) {
    case 'drep':
      return say`${explainDrep(situation, allocator)}: ${shares}.`;
    case 'fcfs':
      return say`${allocator} gives the whole machine to the oldest job: ${shares}.`;
    case 'equi':
      return say`${allocator} divides ${all} evenly, whatever each job could use: ${shares}.`;
    case 'elastic':
      return say`${allocator} gives each task enough for its longest period, then shortens periods with what is left: ${shares}.`;
    default:
      return say`${allocator} shares ${all}: ${shares}.`;
  }
}

export function explainAllotments(situation: Situation, focus: Job): Phrase {
  const { settled, scheduler, jobs } = situation;
  const id = String(scheduler.allocator);
  const allocator = isTerm(id) ? term(id, allocatorTitle(scheduler)) : allocatorTitle(scheduler);
  const holders = jobs.filter((job) => allotmentAt(job, settled) > 0);
  if (holders.length === 0) return say`${allocator} gives out no cores.`;

  const others = holders.filter((job) => job !== focus);
  const shares =
    scheduler.desire === 'none'
      ? explainShares(situation, allocator, holders)
      : explainGrant(situation, allocator, focus, others);
  const waiting = jobs.length - holders.length;
  if (waiting === 0) return shares;
  return say`${shares} ${counted(waiting, 'job')} ${waiting === 1 ? 'waits' : 'wait'} for a core.`;
}
