#include "platform/clock.h"

#include <time.h>

sts_ns sts_host_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (sts_ns)now.tv_sec * STS_SECOND + now.tv_nsec;
}
