// What follows from a program's rates alone: its queues' sizes, and a static schedule's quotas.
#ifndef STS_STREAM_LAYOUT_H
#define STS_STREAM_LAYOUT_H

#include "stream/stream.h"

typedef struct {
  sts_queue_spec queues[STS_MAX_QUEUES]; // with `peek`, `least` and `capacity` filled in
  int64_t quotas[STS_MAX_KERNELS];       // static: firings in a full round
} sts_stream_layout;

// For the caller to free. NULL for whatever sts_stream_check refuses.
sts_stream_layout *sts_stream_lay_out(const sts_stream_options *options, sts_error *error);

#endif
