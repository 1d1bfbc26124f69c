#include "forkjoin/status.h"

#include <math.h>
#include <stdlib.h>

#include "forkjoin/run.h"

static sts_job_status job_status(sts_running_job *job, sts_ns now, bool counters) {
  sts_job_status status = {.submission = job->submission,
                           .desire = job->seen.request,
                           .allotment = job->seen.allotment,
                           .counters = {NAN, NAN}};
  pthread_mutex_lock(&job->lock);
  sts_counts counts = job->departed;
  status.held = atomic_load(&job->member_count);
  for (int seat = 0; seat < status.held; seat++)
    sts_counts_add(&counts, &sts_job_member(job, seat)->tally, now);
  pthread_mutex_unlock(&job->lock);
  memcpy(status.time, counts.time, sizeof status.time);
  if (counters && job->confined)
    status.counters = sts_tenancy_count(&job->run->partitions, job->submission->tenancy);
  return status;
}

sts_run_status *sts_forkjoin_status(sts_forkjoin *run, bool counters) {
  size_t cores = (size_t)run->options.cores;
  sts_run_status *status = calloc(1, sizeof *status + cores * sizeof *status->cores);
  if (!status) return NULL;
  pthread_mutex_lock(&run->lock);
  status->now = sts_run_time(run);
  status->available = run->available;
  for (size_t core = 0; core < cores; core++) {
    const sts_running_job *job =
        run->sharing == STS_SPACE_SHARED ? run->workers[core]->granted : NULL;
    status->cores[core].job = job ? job->seen.id : STS_NONE;
    sts_run_core_time(run, (int)core, status->now, status->cores[core].time);
  }
  status->jobs = calloc((size_t)atomic_load(&run->live_jobs) + 1, sizeof *status->jobs);
  for (sts_running_job *job = run->oldest; status->jobs && job; job = job->newer)
    status->jobs[status->job_count++] = job_status(job, status->now, counters);
  pthread_mutex_unlock(&run->lock);
  status->counters = counters ? sts_partitions_count(&run->partitions) : (sts_counters){NAN, NAN};
  if (status->jobs) return status;
  free(status);
  return NULL;
}

void sts_run_status_free(sts_run_status *status) {
  if (status) free(status->jobs);
  free(status);
}

// A worker that has yet to read its mail may be about to join the job that it was promised before.
bool sts_forkjoin_keeps_to_its_cores(sts_forkjoin *run) {
  bool keeps = true;
  pthread_mutex_lock(&run->lock);
  for (int core = run->available; keeps && core < run->options.cores; core++)
    keeps = !atomic_load(&run->workers[core]->mailbox) && !atomic_load(&run->workers[core]->job);
  pthread_mutex_unlock(&run->lock);
  return keeps;
}
