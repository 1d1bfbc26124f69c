// What the built-in workloads share.
#ifndef STS_WORKLOADS_SUPPORT_H
#define STS_WORKLOADS_SUPPORT_H

#include <stdlib.h>

#include "stealscope/workload.h"

// The most work that one job may declare, about 30 years. Sums of it stay clear of overflow.
#define STS_MAX_WORK 1e18

// The instance of a job whose only data is the number that its root task returns.
typedef struct {
  const void *config;
  sts_setup setup;
  int64_t total;
} sts_tally;

void *sts_tally_create(const void *config, const sts_setup *setup, sts_error *error);

// Each writes the answer and returns the verdict.
sts_verdict sts_judge_count(int64_t count, int64_t expected, char answer[STS_ANSWER_SIZE]);
sts_verdict sts_not_computed(char answer[STS_ANSWER_SIZE]);

// Refuses a job of more than STS_MAX_WORK nanoseconds.
bool sts_check_work(double work, sts_error *error);

// 1 + 2 + ... + count. Synthetic tasks return their numbers, so that a lost or repeated one shows.
static inline int64_t sts_triangle(int64_t count) {
  return count * (count + 1) / 2;
}

static inline sts_shape sts_serial(sts_ns cost) {
  return (sts_shape){cost, cost};
}

static inline sts_shape sts_in_series(sts_shape a, sts_shape b) {
  return (sts_shape){a.work + b.work, a.span + b.span};
}

static inline sts_shape sts_in_parallel(sts_shape a, sts_shape b) {
  return (sts_shape){a.work + b.work, a.span > b.span ? a.span : b.span};
}

// A search learns its cost only by running. These two go round it in place of STS_COST: the real
// clock needs to hear beforehand that it is long, and the simulated clock is charged afterwards.
#define STS_BEFORE_SEARCH(is_long)                                        \
  do {                                                                    \
    if ((is_long) && !sts_worker_->charging) STS_COST(STS_LONG_LEAF + 1); \
  } while (0)
#define STS_AFTER_SEARCH(duration)                 \
  do {                                             \
    if (sts_worker_->charging) STS_COST(duration); \
  } while (0)

#endif
