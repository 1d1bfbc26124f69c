#include "runtime/burn.h"

#include <pthread.h>

#include "platform/clock.h"

static double rounds_per_ns;

// Each round depends on the last, so its speed hardly varies with what else the core is doing.
__attribute__((noinline)) static void churn(int64_t rounds) {
  volatile uint32_t kept = 1;
  uint32_t bits = kept;
  for (int64_t i = 0; i < rounds; i++)
    bits = (bits ^ (bits >> 15)) * 2246822519U + 1;
  kept = bits;
}

// The fastest of many short trials is one that nothing interrupted, and in a browser it comes after
// the optimizing compiler has replaced the first code.
static void calibrate(void) {
  enum { TRIALS = 40, ROUNDS = 300000 };
  sts_ns fastest = STS_NEVER;
  for (int trial = 0; trial < TRIALS; trial++) {
    sts_ns start = sts_host_time();
    churn(ROUNDS);
    sts_ns taken = sts_host_time() - start;
    if (taken > 0 && taken < fastest) fastest = taken;
  }
  rounds_per_ns = ROUNDS / (double)fastest;
}

void sts_burn_calibrate(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, calibrate);
}

void sts_burn(sts_ns duration) {
  churn((int64_t)((double)duration * rounds_per_ns));
}
