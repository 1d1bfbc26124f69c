// A job's arrival, releases and exit. All are called with the run's lock held, at the run's `now`.
#ifndef STS_FORKJOIN_LIFECYCLE_H
#define STS_FORKJOIN_LIFECYCLE_H

#include "forkjoin/job.h"

// `due` is when it should have happened, which a real controller can miss by a little.
void sts_job_arrive(sts_forkjoin *run, sts_submission *submission, sts_ns due);
void sts_job_start_release(sts_running_job *job, sts_ns due);
void sts_job_end_release(sts_running_job *job, sts_ns span);
void sts_job_exit(sts_running_job *job, sts_fate fate);
// For a job that was posted and will now never arrive.
void sts_job_withdraw(sts_forkjoin *run, sts_submission *submission);

// Promises the worker to a job, or to none. The worker moves when it can; nobody waits for that.
void sts_grant(sts_core_worker *worker, sts_running_job *job);
void sts_job_follow_period(sts_job *seen);

#endif
