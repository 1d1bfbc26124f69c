// The controller: ends quanta, carries out the agenda, and passes the policy's grants to workers.
#ifndef STS_FORKJOIN_CONTROLLER_H
#define STS_FORKJOIN_CONTROLLER_H

#include "forkjoin/run.h"

bool sts_controller_init(sts_forkjoin *run, sts_error *error);

// With the run's lock held, on the real clock.
// Does all that is due by now, and sets `controller_due` to when more will be.
void sts_controller_act(sts_forkjoin *run);
void sts_controller_stop(sts_forkjoin *run);

static inline bool sts_controller_is_done(const sts_forkjoin *run) {
  return !atomic_load(&run->live_jobs) && !run->arrivals_due &&
         (run->stopped || !run->options.retired);
}

// For the worker that finished it, which takes the lock and does the controller's work itself, so
// that the job's cores move on without waiting for another thread to wake.
void sts_controller_root_finished(sts_core_worker *worker, sts_ns path);

#endif
