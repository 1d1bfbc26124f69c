#include "runtime/drive.h"

#include "platform/clock.h"

#define DRAIN_PERIOD (2 * STS_MILLISECOND)
// Events younger than this may still be overtaken by those of a slower thread.
#define DRAIN_LAG (20 * STS_MILLISECOND)

enum { EVENTS_BETWEEN_CLOCK_READS = 4096 };

void sts_drive_simulated(sts_driven driven, sts_ns (*step)(void *run), sts_ns budget) {
  sts_ns start = sts_host_time(), now = 0;
  do {
    for (int i = 0; i < EVENTS_BETWEEN_CLOCK_READS && !driven.is_over(driven.run); i++)
      now = step(driven.run);
    if (driven.trace) sts_trace_flush(driven.trace, now);
  } while (!driven.is_over(driven.run) && sts_host_time() - start < budget);
}

void sts_drive_real(sts_driven driven, sts_parker *driver, sts_ns origin, sts_ns budget) {
  sts_ns now = sts_host_time() - origin;
  sts_ns deadline = budget < STS_NEVER / 2 ? now + budget : STS_NEVER / 2;
  do {
    bool draining = driven.trace && now + DRAIN_PERIOD < deadline;
    if (!driven.is_over(driven.run))
      sts_park(driver, origin + (draining ? now + DRAIN_PERIOD : deadline));
    now = sts_host_time() - origin;
    if (driven.trace) sts_trace_flush(driven.trace, now - DRAIN_LAG);
  } while (!driven.is_over(driven.run) && now < deadline);
}
