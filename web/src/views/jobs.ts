import { countHappened, isAlive, type EventIndex, type Job, type Run } from '../trace';
import { JOB_COLORS, jobLetter } from './colors';
import { jobOf, type Scene } from './view';

/** Such as "B · fib". */
export function jobTitle(run: Run, job: number): string {
  const name = run.job(job)?.name;
  return name && name !== jobLetter(job) ? `${jobLetter(job)} · ${name}` : jobLetter(job);
}

/** The jobs that have arrived and not ended, oldest first. */
export function livingJobs(run: Run, index: EventIndex): Job[] {
  return run.jobs.filter((job) => isAlive(job, index));
}

/**
 * The job that a picture of one job shows: the one pointed at, else selected, else the first. In a
 * stream of jobs the first is soon gone, so there it is the oldest that has yet to end.
 */
export function featuredJob({ runs, cursor, selection, hover }: Scene): number {
  const chosen = hover?.kind === 'job' ? hover.job : jobOf(selection);
  if (chosen !== undefined) return chosen;
  const { jobs } = runs[0];
  if (jobs.length <= JOB_COLORS) return jobs.at(0)?.id ?? 0;
  return (jobs.find(({ end }) => !end || end.time > cursor.time) ?? jobs[jobs.length - 1]).id;
}

export function requestAt(job: Job, index: EventIndex): number | undefined {
  return job.desires[countHappened(job.desires, index) - 1]?.request;
}

export function allotmentAt(job: Job, index: EventIndex): number {
  return job.allotments[countHappened(job.allotments, index) - 1]?.cores ?? 0;
}
