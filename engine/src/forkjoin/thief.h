// What a worker does with nothing to run: start the job, mug, or steal, in that order.
#ifndef STS_FORKJOIN_THIEF_H
#define STS_FORKJOIN_THIEF_H

#include "forkjoin/worker.h"

sts_step sts_find_work(sts_core_worker *worker);

// Takes the job's root or an orphaned deque, if it has either.
bool sts_take_unowned_work(sts_core_worker *worker);

#endif
