import { countHappened, isAlive, type EventIndex, type Job, type Run } from '../trace';
import { jobLetter } from './colors';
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

/** The job that a chart of one job shows: the one pointed at, else selected, else the first. */
export function featuredJob({ run, selection, hover }: Scene): number {
  const pointed = hover?.kind === 'job' ? hover.job : undefined;
  return pointed ?? jobOf(selection) ?? run.jobs.at(0)?.id ?? 0;
}

export function requestAt(job: Job, index: EventIndex): number | undefined {
  return job.desires[countHappened(job.desires, index) - 1]?.request;
}

export function allotmentAt(job: Job, index: EventIndex): number {
  return job.allotments[countHappened(job.allotments, index) - 1]?.cores ?? 0;
}
