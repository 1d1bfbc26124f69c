// The host's clocks.
#include "platform/clock.h"

#include "check.h"

TEST(a_quick_clock_keeps_to_the_host_clock) {
  const sts_ns slack = 5 * STS_MICROSECOND;
  sts_quick_clock quick = {0};
  for (int i = 0; i < 200000; i++) {
    sts_ns before = sts_host_time(), read = sts_quick_time(&quick), after = sts_host_time();
    CHECK_THAT(read >= before - slack && read <= after + slack, "%lld ns from the host's clock",
               (long long)(read - before));
  }
}

// As when the counter runs on through a suspension of the machine, and the host's clock does not.
TEST(a_quick_clock_recovers_from_a_rate_that_is_far_too_low) {
  sts_quick_clock quick = {0};
  for (int i = 0; i < 1000; i++)
    sts_quick_time(&quick);
  quick.ns_a_cycle = 1e-9;
  sts_ns later = sts_host_time() + STS_MILLISECOND;
  while (sts_host_time() < later)
    continue;
  CHECK(sts_quick_time(&quick) >= later);
}
