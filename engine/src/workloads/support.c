#include "workloads/support.h"

#include <inttypes.h>
#include <stdio.h>

void *sts_tally_create(const void *config, const sts_setup *setup, sts_error *error) {
  sts_tally *tally = malloc(sizeof *tally);
  if (tally)
    *tally = (sts_tally){config, *setup, 0};
  else
    sts_out_of_memory(error);
  return tally;
}

sts_verdict sts_judge_count(int64_t count, int64_t expected, char answer[STS_ANSWER_SIZE]) {
  (void)snprintf(answer, STS_ANSWER_SIZE, "%" PRId64, count);
  return count == expected ? STS_RIGHT : STS_WRONG;
}

sts_verdict sts_not_computed(char answer[STS_ANSWER_SIZE]) {
  answer[0] = '\0';
  return STS_UNCHECKED;
}

bool sts_check_work(double work, sts_error *error) {
  return work <= STS_MAX_WORK ||
         sts_refuse(error, "this job has %.3g s of work; the most is %.3g s", work / 1e9,
                    STS_MAX_WORK / 1e9);
}

bool sts_check_power_of_two(const char *key, int64_t value, sts_error *error) {
  int64_t below = 1;
  while (below * 2 <= value)
    below *= 2;
  return below == value ||
         sts_refuse(error, "\"%s\" must be a power of two, such as %" PRId64 " or %" PRId64, key,
                    below, below * 2);
}

void *sts_allocate_data(const char *owner, int64_t count, size_t item_size, sts_error *error) {
  double bytes = (double)count * (double)item_size;
  void *data = bytes < (double)SIZE_MAX ? malloc((size_t)count * item_size) : NULL;
  if (!data)
    sts_fail(error,
             "out of memory: a %s job asked for %.0f MB. Make it smaller, or simulate it with "
             "\"compute\": false",
             owner, bytes / 1e6);
  return data;
}

// Halving leaves ranges of only two sizes at each level, `size` and one more.
sts_shape sts_loop_shape(int64_t count, int64_t grain, double cost_each) {
  sts_shape shape = {0, 0};
  int64_t ranges[2] = {1, 0};
  for (int64_t size = count; ranges[0] || ranges[1]; size /= 2) {
    int64_t halves[2] = {0, 0};
    for (int extra = 0; extra < 2; extra++) {
      int64_t length = size + extra;
      if (!ranges[extra]) continue;
      if (length > grain) {
        halves[length / 2 - size / 2] += ranges[extra];
        halves[(length + 1) / 2 - size / 2] += ranges[extra];
      } else {
        sts_ns cost = (sts_ns)((double)length * cost_each);
        shape = sts_in_parallel(shape, (sts_shape){cost * ranges[extra], cost});
      }
    }
    memcpy(ranges, halves, sizeof ranges);
  }
  return shape;
}
