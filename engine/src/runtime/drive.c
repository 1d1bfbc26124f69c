#include "runtime/drive.h"

#include "platform/clock.h"

// Events younger than this may still be overtaken by those of a slower thread.
#define DRAIN_LAG (50 * STS_MILLISECOND)

// A trace is handed over in modest pieces, however long the budget is.
enum { STEPS_BETWEEN_CLOCK_READS = 1024, CLOCK_READS_BETWEEN_FLUSHES = 16 };

void sts_drive_simulated(sts_driven driven, int (*take_event)(void *run), const sts_ns *now,
                         sts_ns budget) {
  sts_ns start = sts_host_time();
  unsigned reads = 0;
  do {
    for (int steps = 0; steps < STEPS_BETWEEN_CLOCK_READS && !driven.is_over(driven.run);)
      steps += take_event(driven.run);
    if (driven.trace && ++reads % CLOCK_READS_BETWEEN_FLUSHES == 0)
      sts_trace_flush(driven.trace, *now);
  } while (!driven.is_over(driven.run) && sts_host_time() - start < budget);
  if (driven.trace) sts_trace_flush(driven.trace, *now);
}

void sts_drive_real(sts_driven driven, sts_parker *driver, sts_ns origin, sts_ns budget) {
  sts_ns start = sts_host_time(), now = start;
  do {
    sts_ns left = budget - (now - start), longest = driven.trace ? driven.drain_period : STS_SECOND;
    if (left > 0 && !driven.is_over(driven.run))
      sts_park(driver, now + (left < longest ? left : longest));
    now = sts_host_time();
    if (driven.trace) sts_trace_flush(driven.trace, now - origin - DRAIN_LAG);
  } while (!driven.is_over(driven.run) && now - start < budget);
}
