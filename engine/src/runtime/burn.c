#include "runtime/burn.h"

#include <pthread.h>

#include "base/statistics.h"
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

// The median of many short trials is one that nothing interrupted, at the core's usual speed; the
// fastest would be at a speed that it does not keep up. In a browser the median also comes after
// the optimizing compiler has replaced the first code.
static void calibrate(void) {
  enum { TRIALS = 61, ROUNDS = 200000 };
  sts_ns taken[TRIALS];
  for (int trial = 0; trial < TRIALS; trial++) {
    sts_ns start = sts_host_time();
    churn(ROUNDS);
    taken[trial] = sts_host_time() - start;
  }
  sts_sort_times(taken, TRIALS);
  rounds_per_ns = ROUNDS / (double)(taken[TRIALS / 2] > 0 ? taken[TRIALS / 2] : 1);
}

void sts_burn_calibrate(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, calibrate);
}

void sts_burn(sts_ns duration) {
  churn((int64_t)((double)duration * rounds_per_ns));
}
