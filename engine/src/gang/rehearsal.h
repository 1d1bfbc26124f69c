// Plays a stage through without a clock. Which interactions complete does not depend on the
// schedule, so one rehearsal speaks for every scheduler.
#ifndef STS_GANG_REHEARSAL_H
#define STS_GANG_REHEARSAL_H

#include "gang/program.h"

// For the newest stage, once ended. Its activities must have names and have been added in order.
// Cuts each part short where it would wait for a partner that has done all its interactions.
// Refuses a deadlock, with the activities named, and puts one of them in `*culprit`.
bool sts_gang_rehearse(sts_gang_program *program, const sts_gang_stage *stage, uint32_t *culprit,
                       sts_error *error);

#endif
