// The host's clocks.
#ifndef STS_PLATFORM_CLOCK_H
#define STS_PLATFORM_CLOCK_H

#include "stealscope/common.h"

// Monotonic, and the same for every thread. In a browser it ticks every 5 microseconds at best.
sts_ns sts_host_time(void);

// One thread's cheaper way to the same time, for reading it every few hundred nanoseconds. Where
// there is a cycle counter, it counts on from a recent reading. Starts zeroed.
typedef struct {
  sts_ns time; // the last true reading, and the counter then
  uint64_t cycles;
  double ns_a_cycle; // 0 until it has been measured
} sts_quick_clock;

// It may be out by some hundreds of nanoseconds, and so may step back.
sts_ns sts_quick_time(sts_quick_clock *quick);

#endif
