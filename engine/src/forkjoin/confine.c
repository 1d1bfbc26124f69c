#include "forkjoin/confine.h"

#include <stdlib.h>

#include "forkjoin/run.h"

static bool is_real(const sts_forkjoin *run, sts_error *error) {
  return !run->simulated ||
         sts_refuse(error, "the simulated clock has no cache or memory; use the real clock");
}

bool sts_confine_reserve(sts_forkjoin *run, sts_submission *submission, sts_error *error) {
  if (!sts_partition_limits(submission->partition) && !atomic_load(&run->partitions.in_use))
    return true;
  submission->tenancy = calloc(1, sizeof *submission->tenancy);
  if (!submission->tenancy) return sts_out_of_memory(error);
  return is_real(run, error) &&
         sts_tenancy_set(&run->partitions, submission->tenancy, submission->partition, error);
}

void sts_confine_release(sts_forkjoin *run, sts_submission *submission) {
  if (submission->tenancy) sts_tenancy_end(&run->partitions, submission->tenancy);
  free(submission->tenancy);
  submission->tenancy = NULL;
}

void sts_confine_member(sts_running_job *job, const sts_core_worker *worker) {
  sts_error error;
  if (job->confined && !sts_tenancy_enter(&job->run->partitions, job->submission->tenancy,
                                          worker->thread_id, &error))
    sts_run_fail(job->run, &error);
}

static bool confine(sts_running_job *job, sts_partition partition, sts_error *error) {
  sts_partitions *partitions = &job->run->partitions;
  sts_submission *submission = job->submission;
  pthread_mutex_lock(&job->lock);
  if (!submission->tenancy) submission->tenancy = calloc(1, sizeof *submission->tenancy);
  const sts_partition_group *before = job->confined ? submission->tenancy->group : NULL;
  bool done = submission->tenancy
                  ? sts_tenancy_set(partitions, submission->tenancy, partition, error)
                  : sts_out_of_memory(error);
  if (done && submission->tenancy && submission->tenancy->group != before) {
    job->confined = true;
    sts_tenancy_monitor(partitions, submission->tenancy);
    for (int seat = 0; seat < atomic_load(&job->member_count); seat++)
      sts_confine_member(job, sts_job_member(job, seat));
  }
  pthread_mutex_unlock(&job->lock);
  return done;
}

// The jobs that lack one are the newest, except when a policy has just begun to use partitions.
static void confine_jobs(sts_forkjoin *run, bool all) {
  sts_error error;
  for (sts_running_job *job = run->newest; job && (all || !job->confined); job = job->older)
    if (!job->confined && !confine(job, job->submission->partition, &error))
      sts_run_fail(run, &error);
}

void sts_confine_new_jobs(sts_forkjoin *run) {
  if (!atomic_load(&run->partitions.in_use)) return;
  confine_jobs(run, !run->all_confined);
  run->all_confined = true;
}

bool sts_confine_job(sts_job *job, sts_partition partition, sts_error *error) {
  sts_running_job *running = (sts_running_job *)job;
  if (!is_real(running->run, error) || !confine(running, partition, error)) return false;
  sts_confine_new_jobs(running->run);
  return true;
}

bool sts_count_for_job(sts_job *job, sts_counters *counters, sts_error *error) {
  sts_running_job *running = (sts_running_job *)job;
  if (!running->confined && !sts_confine_job(job, running->submission->partition, error))
    return false;
  *counters = sts_tenancy_count(&running->run->partitions, running->submission->tenancy);
  return true;
}

bool sts_forkjoin_cap(sts_forkjoin *run, sts_partition ceiling, sts_error *error) {
  if (!is_real(run, error) || !sts_partitions_cap(&run->partitions, ceiling, error)) return false;
  pthread_mutex_lock(&run->lock);
  sts_confine_new_jobs(run);
  pthread_mutex_unlock(&run->lock);
  return true;
}
