// The paper's Fig. 3, one item at a time: far too fine a grain to speed up, but easy to follow.
#include "workloads/stream/filter.h"

STS_KERNEL(average, (sts_access in, out; float mean)) {
  int64_t window = *(const int64_t *)sts_buffer_element(thread, 0, 0);
  STS_KERNEL_BEGIN;
  STS_RESERVE_PEEK_POP(f->in, 0, window, 1);
  sts_kernel_cost(thread, window);
  for (int64_t i = 0; i < window; i++)
    f->mean += *(const float *)sts_queue_element(&f->in, i);
  f->mean /= (float)window;
  STS_COMMIT_PEEK_POP(f->in);
  STS_RESERVE_PUSH(f->out, 0, 1);
  *(float *)sts_queue_element(&f->out, 0) = f->mean;
  STS_COMMIT_PUSH(f->out);
  STS_KERNEL_END;
}

static void average_serially(const sts_filter *filter, sts_firing *firing) {
  float sum = 0;
  for (int i = 0; i < filter->taps; i++)
    sum += firing->in[0][i];
  firing->out[0][0] = sum / (float)filter->taps;
}

static bool build(sts_stream_job *job, sts_error *error) {
  sts_read_only_buffer *buffer = sts_stream_job_allocate(job, 1, sizeof *buffer);
  if (!buffer) return sts_out_of_memory(error);
  const int64_t *window = &job->config->window;
  *buffer = (sts_read_only_buffer){window, sizeof *window};
  int source = sts_add_source(job, 1);
  int mean = sts_add_filter(job, (sts_filter){"average", average_serially, .taps = (int)*window,
                                              .operations = (double)*window, .code = &average,
                                              .buffers = buffer});
  sts_connect_filters(job, (sts_queue_spec){source, mean, .push = 1, .pop = 1, .peek = *window});
  sts_add_sink(job, mean, 1);
  return true;
}

static const sts_param params[] = {
    STS_STREAM_ITEMS("2000"),
    STS_STREAM_KEY(window, STS_INTEGER, "500", .min = 1, .max = 100000, .symbol = "N",
                   .help = "How many items each mean is taken over."),
    {0},
};

const sts_stream_workload sts_moving_average = {
    "moving-average",
    "A parallel kernel that peeks at a window, pops one item and pushes the mean.",
    params,
    false,
    build,
    sts_run_filters_serially};
