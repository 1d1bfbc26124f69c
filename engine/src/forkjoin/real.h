// The real clock: a thread for each worker, and one for the controller.
#ifndef STS_FORKJOIN_REAL_H
#define STS_FORKJOIN_REAL_H

#include "forkjoin/worker.h"

bool sts_real_start_worker(sts_core_worker *worker, sts_error *error);
// Waits for the workers' threads to come up, starts the clock, and starts the controller.
bool sts_real_start(sts_forkjoin *run, sts_error *error);
// The run must be over, or stopped. Safe to repeat.
void sts_real_end_threads(sts_forkjoin *run);

#endif
