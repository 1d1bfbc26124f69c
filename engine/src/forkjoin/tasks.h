// Running a worker's frame: spawns, returns and syncs.
#ifndef STS_FORKJOIN_TASKS_H
#define STS_FORKJOIN_TASKS_H

#include "forkjoin/worker.h"

// Resumes the worker's frame until it has to come back.
sts_step sts_run_frame(sts_core_worker *worker);

// Frees `frame` and, as each loses its last child, the frames above it, running none of them.
// `deque` holds its spawning ancestors, or is NULL. No worker may be serving the job.
void sts_discard_frames(sts_frame_cache *cache, sts_frame *frame, sts_deque *deque);

#endif
