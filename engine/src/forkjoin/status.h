// A real run as it stands, for whoever watches or limits it from outside.
#ifndef STS_FORKJOIN_STATUS_H
#define STS_FORKJOIN_STATUS_H

#include "forkjoin/forkjoin.h"

typedef struct {
  const sts_submission *submission;
  int desire, allotment, held;
  sts_ns time[STS_STATE_COUNT];
  sts_counters counters;
} sts_job_status;

typedef struct {
  sts_ns now;
  int available;
  sts_counters counters;
  size_t job_count;
  sts_job_status *jobs; // oldest first
  struct sts_core_status {
    uint32_t job; // to which it is promised, or STS_NONE
    sts_ns time[STS_STATE_COUNT];
  } cores[];
} sts_run_status;

// All at one instant, between two decisions. Counters are NaN unless asked for. The caller frees it
// with sts_run_status_free; NULL when memory runs out.
sts_run_status *sts_forkjoin_status(sts_forkjoin *run, bool counters);
void sts_run_status_free(sts_run_status *status);

// Whether every core that is no longer available has really been given up.
bool sts_forkjoin_keeps_to_its_cores(sts_forkjoin *run);

#endif
