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
