// One allocation outside any run, by the very code that runs use: for exercises, tests and the
// registry.
#ifndef STS_POLICY_DRY_RUN_H
#define STS_POLICY_DRY_RUN_H

#include "policy/machine.h"

typedef struct {
  const sts_policy *allocator; // one with no parameters
  int cores;
  int jobs;
  const int *requests;   // of each, oldest first
  const double *weights; // of each, or NULL
  // Optional: sees the decision's events, such as STS_EV_ROUND and STS_EV_DEAL. `job` is an index.
  void (*observe)(void *context, const sts_trace_event *event);
  void *context;
  const int *standing; // the cores that each holds beforehand, or NULL for none
} sts_dry_run;

bool sts_allocate_once(const sts_dry_run *run, int allotments[], sts_error *error);

#endif
