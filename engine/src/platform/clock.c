#include "platform/clock.h"

#include <time.h>

sts_ns sts_host_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (sts_ns)now.tv_sec * STS_SECOND + now.tv_nsec;
}

#ifdef __x86_64__

// Short enough that an error in the rate, or a move to another CPU, is soon put right. The first
// bounds a rate that is too high, and the second one that is too low.
#define LONGEST_COUNT (50 * STS_MICROSECOND)
#define MOST_CYCLES 250000

sts_ns sts_quick_time(sts_quick_clock *quick) {
  uint64_t cycles = __builtin_ia32_rdtsc();
  double counted = (double)(cycles - quick->cycles) * quick->ns_a_cycle;
  if (counted > 0 && counted < LONGEST_COUNT && cycles - quick->cycles < MOST_CYCLES)
    return quick->time + (sts_ns)counted;
  sts_ns now = sts_host_time(), passed = now - quick->time;
  if (passed < LONGEST_COUNT / 2) return now;
  // If the thread was interrupted just here, the two readings are not a pair.
  bool paired = __builtin_ia32_rdtsc() - cycles < 1000;
  bool measured = paired && quick->cycles && cycles > quick->cycles;
  *quick = (sts_quick_clock){now, paired ? cycles : 0,
                             measured ? (double)passed / (double)(cycles - quick->cycles) : 0};
  return now;
}

#else

sts_ns sts_quick_time(__attribute__((unused)) sts_quick_clock *quick) {
  return sts_host_time();
}

#endif
