// `pipeline WORKLOAD ITEMS THREADS BATCH` runs the engine's own kernels of fft2 or tde under
// another runtime, checks the output against the serial version's, and prints the seconds that it
// took. `pipeline synthetic ITEMS THREADS NANOSECONDS` times four parallel stages of that length.
#include "pipeline.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "runtime/burn.h"
#include "workloads/stream/filter.h"

enum { TOKENS = 8, LARGEST_BATCH = 16, SYNTHETIC_STAGES = 6 };
// A line longer than any block, so that a stage's input and output fall in different cache sets.
enum { BUFFER_SIZE = 2048 + 16 };

static sts_stream_program program;
static sts_stream_job job;
static float buffers[TOKENS][LARGEST_BATCH][2][BUFFER_SIZE];
static long grain; // blocks, or nanoseconds

static void apply_filter(int stage, long token) {
  const sts_filter *filter = program.kernels[stage].context;
  for (long i = 0; i < grain && token * grain + i < program.kernels[0].firings; i++) {
    float(*own)[BUFFER_SIZE] = buffers[token % TOKENS][i];
    sts_firing firing = {{own[stage % 2]}, {own[1 - stage % 2]}, .index = token * grain + i};
    if (filter->apply)
      filter->apply(filter, &firing);
    else
      sts_checksum_add(filter->output, firing.in[0], filter->ports[STS_INPUT][0]->pop);
  }
}

static void burn(int stage, __attribute__((unused)) long token) {
  if (stage > 0 && stage < SYNTHETIC_STAGES - 1) sts_burn(grain);
}

static void do_nothing(__attribute__((unused)) int stage, __attribute__((unused)) long token) {}

static void time_pipeline(int stages, long tokens, int threads, void (*apply)(int, long)) {
  // Starting threads and first touching memory are not timed, as they are not in the engine.
  memset(buffers, 0, sizeof buffers);
  run_pipeline(2, TOKENS, threads, TOKENS, do_nothing);
  sts_ns start = sts_host_time();
  run_pipeline(stages, tokens, threads, TOKENS, apply);
  printf("%.9f\n", (double)(sts_host_time() - start) / STS_SECOND);
}

int main(int count, char **arguments) {
  if (count != 5) return 2;
  static sts_stream_config config;
  config.items = strtol(arguments[2], NULL, 10);
  int threads = (int)strtol(arguments[3], NULL, 10);
  grain = strtol(arguments[4], NULL, 10);
  if (strcmp(arguments[1], "synthetic") == 0) {
    sts_burn_calibrate();
    time_pipeline(SYNTHETIC_STAGES, config.items, threads, burn);
    return 0;
  }
  const sts_stream_workload *const *workload = sts_stream_workloads;
  while (*workload && strcmp((*workload)->name, arguments[1]) != 0)
    workload++;
  job = (sts_stream_job){&config, {.seed = 1, .compute = true}, &program};
  if (grain < 1 || grain > LARGEST_BATCH || !*workload ||
      !sts_stream_job_build(&job, *workload, &(sts_error){0}))
    return 2;
  time_pipeline(job.kernel_count, (program.kernels[0].firings + grain - 1) / grain, threads,
                apply_filter);
  static sts_checksum expected[STS_MAX_KERNELS];
  return !(*workload)->serial(&job, expected) ||
         sts_stream_answer(&job, expected) != sts_stream_answer(&job, job.outputs);
}
