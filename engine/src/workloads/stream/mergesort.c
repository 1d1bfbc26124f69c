// The paper's Fig. 2. Sort orders chunks; split cuts each pair of sorted runs into pieces that can
// be merged independently; merge feeds the longer runs back to split, until one is left.
#include <string.h>

#include "workloads/stream/job.h"
#include "workloads/support.h"

// Declared nanoseconds: a comparison that cannot be predicted, and a move.
#define MERGE_COST 5.0

enum { SOURCE, SORT, SPLIT, MERGE, SINK };
enum { CONTROL, DATA, FEEDBACK }; // ports; source's and split's outputs are the first two
enum { TO_SINK, BACK_TO_SPLIT };  // merge's outputs
enum { MAX_CHUNK = 4096 };

typedef struct {
  int64_t items, chunks; // the second is a power of two, and at least 2
  uint64_t seed;
  sts_checksum *output;
} sorting;

// Two sorted runs, one after the other, that are to become one.
typedef struct {
  int32_t left, right;
  int32_t chunks; // that the whole of the two runs came from
} pair;

static int64_t chunk_start(const sorting *self, int64_t chunk) {
  return chunk * self->items / self->chunks;
}

static int64_t length_of(const sorting *self, int64_t first, int64_t chunks) {
  return chunk_start(self, first + chunks) - chunk_start(self, first);
}

static uint32_t input_at(uint64_t seed, int64_t index) {
  return (uint32_t)sts_input_bits(seed, (uint64_t)index);
}

static void merge_runs(const uint32_t *in, int64_t left, int64_t right, uint32_t *out) {
  const uint32_t *a = in, *a_end = a + left, *b = a_end, *b_end = b + right;
  while (a < a_end || b < b_end)
    *out++ = b == b_end || (a < a_end && *a <= *b) ? *a++ : *b++;
}

// Returns the number of passes.
static int sort_chunk(uint32_t *items, int64_t count) {
  uint32_t merged[MAX_CHUNK];
  int passes = 0;
  for (int64_t run = 1; run < count; run *= 2, passes++) {
    for (int64_t i = 0; i + run < count; i += 2 * run) {
      int64_t right = count - i - run < run ? count - i - run : run;
      merge_runs(items + i, run, right, merged);
      memcpy(items + i, merged, (size_t)(run + right) * sizeof *items);
    }
  }
  return passes;
}

STS_KERNEL(source, (sts_access control, data)) {
  const sorting *self = sts_kernel_context(thread);
  int64_t chunk = sts_kernel_firing(thread), length = length_of(self, chunk, 1);
  STS_KERNEL_BEGIN;
  STS_RESERVE_PUSH(f->data, DATA, length);
  for (int64_t i = 0, start = chunk_start(self, chunk); i < length; i++)
    ((uint32_t *)f->data.items)[i] = input_at(self->seed, start + i);
  sts_kernel_cost(thread, (sts_ns)(STS_COPY_COST * (double)length));
  STS_COMMIT_PUSH(f->data);
  STS_RESERVE_PUSH(f->control, CONTROL, 1);
  *(int64_t *)f->control.items = chunk;
  STS_COMMIT_PUSH(f->control);
  STS_KERNEL_END;
}

// Every second chunk completes a pair. The last also orders all later merges, level by level.
static void list_pairs(const sorting *self, int64_t chunk, pair *out) {
  *out++ = (pair){(int32_t)length_of(self, chunk - 1, 1), (int32_t)length_of(self, chunk, 1), 2};
  for (int64_t half = 2; chunk == self->chunks - 1 && half < self->chunks; half *= 2)
    for (int64_t first = 0; first < self->chunks; first += 2 * half)
      *out++ = (pair){(int32_t)length_of(self, first, half),
                      (int32_t)length_of(self, first + half, half), (int32_t)(2 * half)};
}

STS_KERNEL(sort, (sts_access control, in, out; int64_t chunk, length)) {
  const sorting *self = sts_kernel_context(thread);
  STS_KERNEL_BEGIN;
  STS_RESERVE_PEEK_POP(f->control, CONTROL, 1, 1);
  f->chunk = *(const int64_t *)f->control.items;
  f->length = length_of(self, f->chunk, 1);
  STS_COMMIT_PEEK_POP(f->control);
  STS_RESERVE_PEEK_POP(f->in, DATA, f->length, f->length);
  STS_RESERVE_PUSH(f->out, DATA, f->length);
  memcpy(f->out.items, f->in.items, (size_t)f->length * sizeof(uint32_t));
  sts_kernel_cost(thread,
                  (sts_ns)(MERGE_COST * (double)(f->length * sort_chunk(f->out.items, f->length))));
  STS_COMMIT_PEEK_POP(f->in);
  STS_COMMIT_PUSH(f->out);
  if (f->chunk % 2) {
    STS_RESERVE_PUSH(f->control, CONTROL, f->chunk == self->chunks - 1 ? self->chunks / 2 : 1);
    list_pairs(self, f->chunk, f->control.items);
    STS_COMMIT_PUSH(f->control);
  } else {
    STS_CONSUME_TICKET(STS_OUTPUT, CONTROL);
  }
  STS_KERNEL_END;
}

static int32_t count_below(const uint32_t *items, int32_t count, uint32_t bound) {
  int32_t low = 0;
  for (int32_t high = count; low < high;) {
    int32_t middle = low + (high - low) / 2;
    if (items[middle] < bound)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Cuts the left run evenly and the right run at the same values, so pieces differ in length.
static void cut(pair whole, const uint32_t *in, pair *pieces, uint32_t *out) {
  const uint32_t *right = in + whole.left;
  int32_t count = whole.chunks / 2, a = 0, b = 0;
  for (int32_t i = 1; i <= count; i++) {
    int32_t a_end = (int32_t)((int64_t)whole.left * i / count);
    int32_t b_end = i == count ? whole.right : count_below(right, whole.right, in[a_end]);
    pieces[i - 1] = (pair){a_end - a, b_end - b, whole.chunks};
    memcpy(out + a + b, in + a, (size_t)(a_end - a) * sizeof *in);
    memcpy(out + a_end + b, right + b, (size_t)(b_end - b) * sizeof *in);
    a = a_end;
    b = b_end;
  }
}

STS_KERNEL(split, (sts_access control, in, out; pair runs; int64_t length)) {
  STS_KERNEL_BEGIN;
  STS_RESERVE_PEEK_POP(f->control, CONTROL, 1, 1);
  f->runs = *(const pair *)f->control.items;
  f->length = f->runs.left + f->runs.right;
  STS_COMMIT_PEEK_POP(f->control);
  STS_CONSUME_TICKET(STS_INPUT, f->runs.chunks == 2 ? FEEDBACK : DATA);
  STS_RESERVE_PEEK_POP(f->in, f->runs.chunks == 2 ? DATA : FEEDBACK, f->length, f->length);
  STS_RESERVE_PUSH(f->out, DATA, f->length);
  STS_RESERVE_PUSH(f->control, CONTROL, f->runs.chunks / 2);
  cut(f->runs, f->in.items, f->control.items, f->out.items);
  sts_kernel_cost(thread, (sts_ns)(STS_COPY_COST * (double)f->length));
  STS_COMMIT_PEEK_POP(f->in);
  STS_COMMIT_PUSH(f->out);
  STS_COMMIT_PUSH(f->control);
  STS_KERNEL_END;
}

STS_KERNEL(merge, (sts_access control, in, out; pair runs; int64_t length; bool last)) {
  const sorting *self = sts_kernel_context(thread);
  STS_KERNEL_BEGIN;
  STS_RESERVE_PEEK_POP(f->control, CONTROL, 1, 1);
  f->runs = *(const pair *)f->control.items;
  f->length = f->runs.left + f->runs.right;
  f->last = f->runs.chunks == self->chunks;
  STS_COMMIT_PEEK_POP(f->control);
  STS_RESERVE_PEEK_POP(f->in, DATA, f->length, f->length);
  STS_CONSUME_TICKET(STS_OUTPUT, f->last ? BACK_TO_SPLIT : TO_SINK);
  STS_RESERVE_PUSH(f->out, f->last ? TO_SINK : BACK_TO_SPLIT, f->length);
  merge_runs(f->in.items, f->runs.left, f->runs.right, f->out.items);
  sts_kernel_cost(thread, (sts_ns)(MERGE_COST * (double)f->length));
  STS_COMMIT_PEEK_POP(f->in);
  STS_COMMIT_PUSH(f->out);
  STS_KERNEL_END;
}

STS_KERNEL(sink, (sts_access in)) {
  const sorting *self = sts_kernel_context(thread);
  int64_t chunk = sts_kernel_firing(thread);
  int64_t length = chunk < self->chunks ? length_of(self, chunk, 1) : 1;
  STS_KERNEL_BEGIN;
  STS_RESERVE_PEEK_POP(f->in, 0, length, length);
  sts_checksum_add(self->output, f->in.items, length);
  sts_kernel_cost(thread, (sts_ns)(STS_COPY_COST * (double)length));
  STS_COMMIT_PEEK_POP(f->in);
  STS_KERNEL_END;
}

static void add_varying(sts_stream_job *job, int from, int to, size_t item_size, int64_t push,
                        int64_t pop, int64_t capacity) {
  sts_stream_add_queue(job, (sts_queue_spec){from, to, item_size, push, pop, .varies = true,
                                             .least = 1, .capacity = capacity});
}

static bool build(sts_stream_job *job, sts_error *error) {
  sorting *self = sts_stream_job_allocate(job, 1, sizeof *self);
  if (!self) return sts_out_of_memory(error);
  int64_t items = job->items = job->config->items, chunks = 2;
  while (chunks * job->config->chunk < items)
    chunks *= 2;
  int64_t longest = (items + chunks - 1) / chunks;
  *self = (sorting){items, chunks, job->setup.seed, &job->outputs[SINK]};
  const sts_kernel_spec kernels[] = {
      {"source", &source, STS_SEQUENTIAL, self, .firings = chunks},
      {"sort", &sort, STS_ORDERED, self},
      {"split", &split, STS_ORDERED, self},
      {"merge", &merge, STS_ORDERED, self},
      {"sink", &sink, STS_SEQUENTIAL, self},
  };
  for (int i = SOURCE; i <= SINK; i++)
    sts_stream_add_kernel(job, kernels[i]);
  // A whole level of runs may wait in any queue of the loop.
  add_varying(job, SOURCE, SORT, sizeof(int64_t), 1, 1, 0);
  add_varying(job, SOURCE, SORT, sizeof(uint32_t), longest, longest, 0);
  add_varying(job, SORT, SPLIT, sizeof(pair), chunks / 2, 1, chunks);
  add_varying(job, SORT, SPLIT, sizeof(uint32_t), longest, 2 * longest, 0);
  add_varying(job, SPLIT, MERGE, sizeof(pair), chunks / 2, 1, chunks);
  add_varying(job, SPLIT, MERGE, sizeof(uint32_t), items, items, items);
  add_varying(job, MERGE, SINK, sizeof(uint32_t), items, longest, items);
  add_varying(job, MERGE, SPLIT, sizeof(uint32_t), items, items, items);
  return true;
}

static int by_value(const void *left, const void *right) {
  uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
  return (a > b) - (a < b);
}

static bool sort_serially(const sts_stream_job *job, sts_checksum *outputs) {
  uint32_t *items = malloc((size_t)job->items * sizeof *items);
  if (!items) return false;
  for (int64_t i = 0; i < job->items; i++)
    items[i] = input_at(job->setup.seed, i);
  qsort(items, (size_t)job->items, sizeof *items, by_value);
  sts_checksum_add(&outputs[SINK], items, job->items);
  free(items);
  return true;
}

static const sts_param params[] = {
    STS_STREAM_KEY(items, STS_INTEGER, "200000", .min = 2, .max = 2e7,
                   .help = "How many numbers it sorts."),
    STS_STREAM_KEY(chunk, STS_INTEGER, "2048", .min = 16, .max = MAX_CHUNK,
                   .help = "The most that one firing of sort takes."),
    {0},
};

const sts_stream_workload sts_mergesort = {
    "mergesort", "A merge sort whose recursion is a feedback queue, with rates that vary.",
    params,      false,
    build,       sort_serially};
