// A scenario of the stream model, read, and one run of it. docs/streams.md describes its keys.
#ifndef STS_SCENARIO_STREAM_PLAN_H
#define STS_SCENARIO_STREAM_PLAN_H

#include "scenario/entry.h"
#include "scenario/model.h"
#include "stream/stream.h"
#include "workloads/stream/job.h"

#define STS_MAX_STREAM_JOBS 64

typedef struct {
  const char *name, *workload_name;
  bool compute;
  double cost_scale;
  const sts_stream_workload *workload;
  sts_stream_config config;
} sts_stream_job_entry;

typedef struct {
  sts_scheduler_entry names;
  sts_stream_scheduler config;
} sts_stream_entry;

typedef struct {
  sts_scenario *scenario;
  sts_stream_job_entry *jobs;
  sts_stream_entry *schedulers;
  int job_count;
  bool chooses_batches; // for the jobs that give none
} sts_stream_plan;

// A job's output, against its serial version's.
typedef struct {
  bool checked, right;
  uint64_t answer;
  sts_ns serial_time; // negative if it says nothing of the work
} sts_stream_verdict;

// Every job's kernels are in one program, and share the cores.
typedef struct {
  const sts_stream_plan *plan;
  sts_stream_program program;
  sts_stream *stream;
  double cost_scales[STS_MAX_STREAM_JOBS];
  sts_stream_verdict verdicts[STS_MAX_STREAM_JOBS]; // once it is over
  sts_stream_job jobs[];
} sts_stream_instance;

// jobs.c
bool sts_stream_read_jobs(sts_stream_plan *plan, sts_error *error);
void sts_stream_list_workloads(sts_buffer *out);
void sts_stream_describe_jobs(const void *opaque, sts_buffer *out);
sts_stream_instance *sts_stream_instantiate(const sts_stream_plan *plan, sts_error *error);
void sts_stream_instance_destroy(void *opaque);
// When the job's last kernel last fired, or -1 if it has not ended.
sts_ns sts_stream_job_end(const sts_stream_instance *instance, int job);

// results.c, as a model's `result` and `write_job`
bool sts_stream_write_result(void *opaque, sts_buffer *out, sts_error *error);
void sts_stream_write_job(const void *opaque, size_t index, sts_buffer *out);

#endif
