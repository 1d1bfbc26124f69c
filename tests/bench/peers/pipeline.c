// `pipeline WORKLOAD ITEMS THREADS` runs the engine's own kernels of fft2 or tde under another
// runtime, checks the output against the serial version's, and prints the seconds that it took.
#include "pipeline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "workloads/stream/filter.h"

enum { TOKENS = 16, LARGEST_BLOCK = 2048 };

static sts_stream_program program;
static sts_stream_job job;
static float buffers[TOKENS][2][LARGEST_BLOCK];

static void apply(int stage, long block) {
  const sts_filter *filter = program.kernels[stage].context;
  float(*own)[LARGEST_BLOCK] = buffers[block % TOKENS];
  sts_firing firing = {.in = {own[stage % 2]}, .out = {own[1 - stage % 2]}, .index = block};
  if (filter->apply)
    filter->apply(filter, &firing);
  else
    sts_checksum_add(filter->output, firing.in[0], filter->ports[STS_INPUT][0]->pop);
}

int main(int count, char **arguments) {
  if (count != 4) return 2;
  const sts_stream_workload *const *workload = sts_stream_workloads;
  while (*workload && strcmp((*workload)->name, arguments[1]) != 0)
    workload++;
  static sts_stream_config config;
  config.items = strtol(arguments[2], NULL, 10);
  job = (sts_stream_job){&config, {.seed = 1, .compute = true}, &program};
  if (!*workload || !sts_stream_job_build(&job, *workload, &(sts_error){0})) return 2;

  sts_ns start = sts_host_time();
  run_pipeline(job.kernel_count, program.kernels[0].firings, (int)strtol(arguments[3], NULL, 10),
               TOKENS, apply);
  printf("%.9f\n", (double)(sts_host_time() - start) / STS_SECOND);
  static sts_checksum expected[STS_MAX_KERNELS];
  return !(*workload)->serial(&job, expected) ||
         sts_stream_answer(&job, expected) != sts_stream_answer(&job, job.outputs);
}
