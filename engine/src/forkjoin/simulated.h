// The simulated clock: one thread steps every worker, in order of time.
#ifndef STS_FORKJOIN_SIMULATED_H
#define STS_FORKJOIN_SIMULATED_H

#include "forkjoin/worker.h"

bool sts_simulated_init(sts_forkjoin *run);
// For sts_drive_simulated.
int sts_simulated_take_event(void *opaque);

// Cuts short a sleep, a spell of failed steals, or synthetic work; a declared cost runs its course.
void sts_simulated_interrupt(sts_core_worker *worker);
// Something has become stealable, so the thief's next attempt must really be simulated.
void sts_simulated_resume_stealing(sts_core_worker *thief);
// Ends what the worker was waiting for, as of now. What is left of it stays owed.
void sts_simulated_end_wait(sts_core_worker *worker);

#endif
