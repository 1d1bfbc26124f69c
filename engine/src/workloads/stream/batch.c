// A window needs a whole batch beyond it, so the source sends filler after its last block. Filters
// pass that on without computing, and the sink ignores it.
#include "workloads/stream/batch.h"

#include <string.h>

#include "workloads/stream/filter.h"

enum {
  LARGEST_PUSH = 128 * 1024, // bytes, so that a few still fit in the second-level cache
  FIRINGS_FOR_A_CORE = 8,    // of the source, at least, so that a short input is still shared out
  MOST_BLOCKS_IN_HAND = 256, // queues grow with this, and must stay within their limit
};

static sts_kernel_spec *kernel_at(const sts_stream_job *job, int index) {
  return &job->program->kernels[job->first_kernel + index];
}

static int64_t mean_push_bytes(const sts_stream_job *job) {
  int64_t total = 0;
  for (int i = 0; i < job->queue_count; i++)
    total += job->rates[i].push * (int64_t)job->rates[i].item_size;
  return total / job->queue_count;
}

static bool suits(const sts_stream_job *job, int64_t batch, int cores, int jobs) {
  return batch * mean_push_bytes(job) <= LARGEST_PUSH &&
         batch * cores * FIRINGS_FOR_A_CORE <= kernel_at(job, 0)->firings &&
         batch * cores * jobs <= MOST_BLOCKS_IN_HAND;
}

int sts_suitable_batch(const sts_stream_job *job, int cores, int jobs) {
  int batch = 1;
  while (suits(job, 2 * batch, cores, jobs))
    batch *= 2;
  return batch;
}

static int64_t divide_up(int64_t dividend, int64_t divisor) {
  return (dividend + divisor - 1) / divisor;
}

// How often the filter would fire, a block at a time. Its producers have been counted.
static int64_t count_blocks(const sts_stream_job *job, const sts_filter *filter) {
  int64_t blocks = filter->firings ? filter->firings : INT64_MAX;
  for (int i = 0; i < filter->port_count[STS_INPUT]; i++) {
    const sts_queue_spec *queue = filter->ports[STS_INPUT][i];
    const sts_filter *producer = job->program->kernels[queue->from].context;
    int64_t spare = producer->blocks * queue->push - queue->peek;
    int64_t fed = spare < 0 ? 0 : spare / queue->pop + 1;
    if (fed < blocks) blocks = fed;
  }
  return blocks;
}

// The source's firings that let every filter reach its last block.
static int64_t source_firings(const sts_stream_job *job, int batch) {
  int64_t needed[STS_MAX_KERNELS] = {0};
  for (int kernel = job->kernel_count - 1; kernel >= 0; kernel--) {
    const sts_filter *filter = kernel_at(job, kernel)->context;
    needed[kernel] = divide_up(filter->blocks, batch);
    for (int i = 0; i < filter->port_count[STS_OUTPUT]; i++) {
      const sts_queue_spec *queue = filter->ports[STS_OUTPUT][i];
      int64_t taken = needed[queue->to - job->first_kernel] * batch * queue->pop;
      int64_t firings = divide_up(taken + queue->peek - queue->pop, batch * queue->push);
      if (taken && firings > needed[kernel]) needed[kernel] = firings;
    }
  }
  return needed[0];
}

bool sts_batch_filters(sts_stream_job *job, int batch, sts_error *error) {
  sts_queue_spec *queues = job->program->queues + job->first_queue;
  sts_queue_spec *rates = sts_stream_job_allocate(job, (size_t)job->queue_count, sizeof *rates);
  if (!rates) return sts_out_of_memory(error);
  job->batch = batch;
  job->rates = memcpy(rates, queues, (size_t)job->queue_count * sizeof *rates);
  for (int kernel = 0; kernel < job->kernel_count; kernel++) {
    sts_filter *filter = kernel_at(job, kernel)->context;
    for (sts_side side = STS_INPUT; side <= STS_OUTPUT; side++)
      for (int i = 0; i < filter->port_count[side]; i++)
        filter->ports[side][i] = rates + (filter->ports[side][i] - queues);
    filter->batch = batch;
    filter->blocks = count_blocks(job, filter);
    kernel_at(job, kernel)->estimate *= batch;
  }
  for (int i = 0; i < job->queue_count; i++) {
    queues[i].peek = sts_batched_peek(&rates[i], batch);
    queues[i].pop *= batch;
    queues[i].push *= batch;
  }
  kernel_at(job, 0)->firings = source_firings(job, batch);
  return true;
}
