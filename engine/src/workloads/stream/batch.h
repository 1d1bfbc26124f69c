// A coarser grain for the same computation. A firing of a few microseconds costs as much to
// schedule as to run, once its queues' cache lines must come from another core.
//
// This is only for an acyclic graph with one source, whose filters all have the default code.
#ifndef STS_WORKLOADS_STREAM_BATCH_H
#define STS_WORKLOADS_STREAM_BATCH_H

#include "workloads/stream/job.h"

// The batch that suits a built job on this many real cores, beside others of `jobs` in all.
int sts_suitable_batch(const sts_stream_job *job, int cores, int jobs);

// Makes each firing of a built job handle `batch` blocks. Its output stays the same.
bool sts_batch_filters(sts_stream_job *job, int batch, sts_error *error);

#endif
