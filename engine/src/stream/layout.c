#include "stream/layout.h"

#include <math.h>
#include <stdlib.h>

#include "stream/queue.h"

#define MAX_QUEUE_BYTES 5e8
#define MAX_RATE 100000000
#define MAX_REPETITIONS 100000

static bool check_queue(const sts_stream_program *program, sts_queue_spec *queue, int index,
                        sts_error *error) {
  if (!queue->peek) queue->peek = queue->pop;
  if (!queue->least) queue->least = queue->peek;
  bool joined = queue->from >= 0 && queue->from < program->kernel_count && queue->to >= 0 &&
                queue->to < program->kernel_count;
  if (!joined || !queue->item_size || queue->push < 1 || queue->push > MAX_RATE || queue->pop < 1 ||
      queue->peek < queue->pop || queue->peek > MAX_RATE || queue->least < 1 ||
      queue->initial < 0 || queue->capacity < 0)
    return sts_refuse(error, "queue %d needs two kernels, an item size, and rates from 1 to %d",
                      index, MAX_RATE);
  return !queue->capacity || queue->initial <= queue->capacity ||
         sts_refuse(error, "queue %d starts with more items than it holds", index);
}

static bool check_kernel(const sts_stream_program *program, int index, sts_error *error) {
  const sts_kernel_spec *kernel = &program->kernels[index];
  int inputs = 0, outputs = 0;
  for (int i = 0; i < program->queue_count; i++) {
    inputs += program->queues[i].to == index;
    outputs += program->queues[i].from == index;
  }
  if (!kernel->name || !kernel->code)
    return sts_refuse(error, "kernel %d needs a name and code", index);
  if (inputs > STS_MAX_PORTS || outputs > STS_MAX_PORTS)
    return sts_refuse(error, "\"%.60s\" may have %d inputs and %d outputs at most", kernel->name,
                      STS_MAX_PORTS, STS_MAX_PORTS);
  return inputs || (kernel->kind == STS_SEQUENTIAL && kernel->firings > 0) ||
         sts_refuse(error, "\"%.60s\" has no input, so it must be sequential and have firings",
                    kernel->name);
}

static bool refuse_irregular(const sts_stream_program *program, const sts_queue_spec *queue,
                             const char *cause, sts_error *error) {
  return sts_refuse(error,
                    "static needs a regular graph, but the rates of the queue from \"%.60s\" to "
                    "\"%.60s\" %s; use a dynamic scheduler, such as qes-pss-prs",
                    program->kernels[queue->from].name, program->kernels[queue->to].name, cause);
}

// Solves the balance equations of synchronous data flow for the kernels connected to `root`: the
// fewest firings of each that leave every queue as it was.
static bool balance(const sts_stream_program *program, int root, int64_t *firings,
                    sts_error *error) {
  int members[STS_MAX_KERNELS] = {root}, count = 1;
  firings[root] = 1;
  for (int visited = 0; visited < count; visited++) {
    int kernel = members[visited];
    for (const sts_queue_spec *queue = program->queues;
         queue < program->queues + program->queue_count; queue++) {
      if (queue->from != kernel && queue->to != kernel) continue;
      if (queue->varies) return refuse_irregular(program, queue, "depend on the data", error);
      bool produces = queue->from == kernel;
      int other = produces ? queue->to : queue->from;
      int64_t items = firings[kernel] * (produces ? queue->push : queue->pop);
      int64_t rate = produces ? queue->pop : queue->push;
      if (firings[other] && firings[other] * rate != items)
        return refuse_irregular(program, queue, "do not balance with the others", error);
      if (firings[other]) continue;
      int64_t divisor = sts_common_divisor(items, rate);
      bool small = (firings[other] = items / divisor) <= MAX_REPETITIONS;
      for (int i = 0; i < count; i++)
        small &= (firings[members[i]] *= rate / divisor) <= MAX_REPETITIONS;
      if (!small) return refuse_irregular(program, queue, "take too long to repeat", error);
      members[count++] = other;
    }
  }
  return true;
}

// A round is one steady state for each core. Kernels work on what earlier rounds left, so a queue
// holds a round's items for each stage that it spans, and one more.
static bool size_for_rounds(const sts_stream_options *options, sts_stream_layout *layout,
                            double *capacities, sts_error *error) {
  const sts_stream_program *program = options->program;
  int stages[STS_MAX_KERNELS] = {0};
  for (int kernel = 0; kernel < program->kernel_count; kernel++) {
    if (!layout->quotas[kernel] && !balance(program, kernel, layout->quotas, error)) return false;
    for (int i = 0; i < program->queue_count; i++) {
      int from = program->queues[i].from;
      if (program->queues[i].to == kernel && from < kernel && stages[kernel] <= stages[from])
        stages[kernel] = stages[from] + 1;
    }
  }
  for (int kernel = 0; kernel < program->kernel_count; kernel++)
    layout->quotas[kernel] *= options->cores;
  for (int i = 0; i < program->queue_count; i++) {
    const sts_queue_spec *queue = &layout->queues[i];
    int rounds = abs(stages[queue->to] - stages[queue->from]) + 1;
    capacities[i] = (double)rounds * (double)layout->quotas[queue->from] * (double)queue->push +
                    (double)queue->peek;
  }
  return true;
}

// Section 4.1's size, but never so small that one push and one peek could block each other.
static double size_for_cores(const sts_stream_options *options, const sts_queue_spec *queue,
                             int cores) {
  double most = (double)(queue->push > queue->peek ? queue->push : queue->peek);
  return fmax(most * cores * options->scheduler.queue_scale, (double)(queue->push + queue->peek));
}

// With section 4.1's size for two cores, a producer cannot run while both peek, and real cores are
// never in step. A whole number of pushes spares copying where the ring wraps.
static double size_with_slack(const sts_stream_options *options, const sts_queue_spec *queue) {
  double size = size_for_cores(options, queue, options->cores < 4 ? 4 : options->cores);
  return ceil(size / (double)queue->push) * (double)queue->push;
}

// Sets the capacities that the program left open, unless they would take too much memory.
static bool adopt_sizes(const sts_stream_program *program, sts_stream_layout *layout,
                        const double *sizes) {
  double bytes = 0;
  for (int i = 0; i < program->queue_count; i++) {
    const sts_queue_spec *given = &program->queues[i];
    double capacity = given->capacity ? (double)given->capacity : sizes[i] + (double)given->initial;
    bytes += capacity * (double)given->item_size;
    if (bytes > MAX_QUEUE_BYTES) return false;
    layout->queues[i].capacity = (int64_t)capacity;
  }
  return true;
}

static bool size_queues(const sts_stream_options *options, sts_stream_layout *layout,
                        sts_error *error) {
  const sts_stream_program *program = options->program;
  double sizes[STS_MAX_QUEUES] = {0}, with_slack[STS_MAX_QUEUES] = {0};
  if (options->scheduler.scheme == STS_STATIC) {
    if (!size_for_rounds(options, layout, sizes, error)) return false;
  } else {
    for (int i = 0; i < program->queue_count; i++) {
      sizes[i] = size_for_cores(options, &layout->queues[i], options->cores);
      with_slack[i] = size_with_slack(options, &layout->queues[i]);
    }
    if (options->clock == STS_CLOCK_REAL && adopt_sizes(program, layout, with_slack)) return true;
  }
  return adopt_sizes(program, layout, sizes) ||
         sts_refuse(error, "the queues would take over 500 MB; use fewer cores or items");
}

sts_stream_layout *sts_stream_lay_out(const sts_stream_options *options, sts_error *error) {
  const sts_stream_program *program = options->program;
  sts_stream_layout *layout = calloc(1, sizeof *layout);
  if (!layout) {
    sts_out_of_memory(error);
    return NULL;
  }
  bool ok = (program->kernel_count > 0 && program->kernel_count <= STS_MAX_KERNELS &&
             program->queue_count <= STS_MAX_QUEUES) ||
            sts_refuse(error, "a program has from 1 to %d kernels, and %d queues at most",
                       STS_MAX_KERNELS, STS_MAX_QUEUES);
  for (int i = 0; ok && i < program->queue_count; i++) {
    layout->queues[i] = program->queues[i];
    ok = check_queue(program, &layout->queues[i], i, error);
  }
  for (int i = 0; ok && i < program->kernel_count; i++)
    ok = check_kernel(program, i, error);
  if (ok && size_queues(options, layout, error)) return layout;
  free(layout);
  return NULL;
}

bool sts_stream_check(const sts_stream_options *options, sts_error *error) {
  sts_stream_layout *layout = sts_stream_lay_out(options, error);
  bool ok = layout;
  free(layout);
  return ok;
}
