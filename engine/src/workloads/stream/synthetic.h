// A kernel of a pipeline that a scenario describes. What it pushes, whether it pushes and how long
// it takes all follow from a hash of what it read, so they are the same under every scheduler.
#ifndef STS_WORKLOADS_STREAM_SYNTHETIC_H
#define STS_WORKLOADS_STREAM_SYNTHETIC_H

#include "workloads/stream/filter.h"

typedef struct {
  const char *name;
  sts_ns work;
  double variability;
  bool parallel;
  uint64_t salt;
  double chances[STS_MAX_PORTS]; // of pushing, on each output
} sts_synthetic;

// `kernel` outlasts the filter.
sts_filter sts_synthetic_filter(const sts_synthetic *kernel);

#endif
