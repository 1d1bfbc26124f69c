// The host's clocks.
#ifndef STS_PLATFORM_CLOCK_H
#define STS_PLATFORM_CLOCK_H

#include "stealscope/common.h"

// Monotonic, and the same for every thread. In a browser it ticks every 5 microseconds at best.
sts_ns sts_host_time(void);

#endif
