// Synthetic work: a fixed amount of arithmetic, so that it takes longer on a crowded core, as real
// work does. `sts_burn` itself is declared with the task macros.
#ifndef STS_RUNTIME_BURN_H
#define STS_RUNTIME_BURN_H

#include "stealscope/task.h"

// Times the arithmetic, once for the process. Call it before a real run starts.
void sts_burn_calibrate(void);

#endif
