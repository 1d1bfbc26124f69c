// What the built-in workloads share.
#ifndef STS_WORKLOADS_SUPPORT_H
#define STS_WORKLOADS_SUPPORT_H

#include <stdlib.h>

#include "base/random.h"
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

bool sts_check_power_of_two(const char *key, int64_t value, sts_error *error);

// Room for `count` items, not cleared. NULL, with an error that says how much `owner` wanted, if
// there is none; sizes are worked out in 64 bits even where pointers have 32.
void *sts_allocate_data(const char *owner, int64_t count, size_t item_size, sts_error *error);

// Entry `index` of a job's random input, so that a check can make the input again without a copy.
static inline uint64_t sts_input_bits(uint64_t seed, uint64_t index) {
  sts_random random = {seed + index * 0x9e3779b97f4a7c15U};
  return sts_random_next(&random);
}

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

static inline sts_shape sts_repeated(sts_shape once, int64_t times) {
  return (sts_shape){once.work * times, once.span * times};
}

// The shape of an STS_FOR over `count` iterations.
sts_shape sts_loop_shape(int64_t count, int64_t grain, double cost_each);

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
