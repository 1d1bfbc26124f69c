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
