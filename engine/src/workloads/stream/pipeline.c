// The `pipeline` workload: synthetic kernels and queues that a scenario lists.
#include <string.h>

#include "base/params.h"
#include "base/text.h"
#include "workloads/stream/synthetic.h"

// These keep a run's counts and times far from overflowing.
#define MAX_FIRINGS 1e9
#define MAX_WORK 1e16

#define KERNEL_KEY(field, type, ...) \
  { #field, type, offsetof(sts_synthetic, field), __VA_ARGS__ }

static const sts_param kernel_params[] = {
    KERNEL_KEY(name, STS_TEXT, .optional = false),
    KERNEL_KEY(work, STS_DURATION, "\"10us\"", .max = 1e10),
    KERNEL_KEY(variability, STS_NUMBER, "0", .max = 1),
    KERNEL_KEY(parallel, STS_FLAG, "true"),
    {0},
};

typedef struct {
  const sts_json *from, *to;
  int64_t push, pop, peek, size, initial;
  double chance;
  int producer, consumer;
} listed_queue;

#define QUEUE_KEY(field, type, ...) \
  { #field, type, offsetof(listed_queue, field), __VA_ARGS__ }

static const sts_param queue_params[] = {
    QUEUE_KEY(from, STS_DATA, .optional = false),
    QUEUE_KEY(to, STS_DATA, .optional = false),
    QUEUE_KEY(push, STS_INTEGER, "1", .min = 1, .max = 1e4),
    QUEUE_KEY(pop, STS_INTEGER, "1", .min = 1, .max = 1e4),
    QUEUE_KEY(peek, STS_INTEGER, .optional = true, .min = 1, .max = 1e4),
    QUEUE_KEY(size, STS_INTEGER, .optional = true, .min = 1, .max = 1e7),
    QUEUE_KEY(initial, STS_INTEGER, "0", .max = 1e6),
    QUEUE_KEY(chance, STS_NUMBER, "1", .max = 1),
    {0},
};

typedef struct {
  sts_stream_job *job;
  sts_synthetic *kernels;
  listed_queue *queues;
  int kernel_count, queue_count;
  int ports[STS_MAX_KERNELS][2]; // by sts_side
} listing;

static bool read_kernels(listing *self, const sts_json *list, sts_error *error) {
  if (!sts_json_expect(list, STS_JSON_LIST, error)) return false;
  if (list->count < 2 || list->count > STS_MAX_KERNELS)
    return sts_refuse_at(error, list, "list from 2 to %d kernels", STS_MAX_KERNELS);
  self->kernel_count = (int)list->count;
  self->kernels = sts_stream_job_allocate(self->job, list->count, sizeof *self->kernels);
  if (!self->kernels) return sts_out_of_memory(error);
  for (int i = 0; i < self->kernel_count; i++) {
    const sts_json *entry = &list->items[i];
    sts_synthetic *kernel = &self->kernels[i];
    if (!sts_json_expect(entry, STS_JSON_OBJECT, error) ||
        !sts_params_read_one(entry, kernel_params, kernel, "a kernel", error))
      return false;
    kernel->salt = sts_hash_text(self->job->setup.seed, kernel->name);
    for (int earlier = 0; earlier < i; earlier++)
      if (strcmp(self->kernels[earlier].name, kernel->name) == 0)
        return sts_refuse_at(error, entry, "\"%.60s\" is listed twice; give each its own name",
                             kernel->name);
  }
  return true;
}

static bool find_kernel(const listing *self, const sts_json *name, int *index, sts_error *error) {
  sts_suggestion suggestion = {0};
  if (!sts_json_to_text(name, &suggestion.typed, error)) return false;
  for (*index = 0; *index < self->kernel_count; ++*index) {
    if (strcmp(self->kernels[*index].name, suggestion.typed) == 0) return true;
    sts_suggestion_offer(&suggestion, self->kernels[*index].name);
  }
  return sts_refuse_at(error, name, "there is no kernel \"%.60s\"; %s", suggestion.typed,
                       sts_suggestion_advice(&suggestion));
}

static bool read_queue(const listing *self, const sts_json *entry, listed_queue *queue,
                       sts_error *error) {
  if (!sts_json_expect(entry, STS_JSON_OBJECT, error) ||
      !sts_params_read_one(entry, queue_params, queue, "a queue", error) ||
      !find_kernel(self, queue->from, &queue->producer, error) ||
      !find_kernel(self, queue->to, &queue->consumer, error))
    return false;
  if (queue->peek && queue->peek < queue->pop)
    return sts_refuse_at(error, entry, "\"peek\" includes what is popped, so make it %lld or more",
                         (long long)queue->pop);
  return !queue->size || queue->initial <= queue->size ||
         sts_refuse_at(error, entry, "\"initial\" is more than the queue's \"size\"");
}

// Without a list, each kernel feeds the next.
static bool read_queues(listing *self, const sts_json *list, sts_error *error) {
  if (list && !sts_json_expect(list, STS_JSON_LIST, error)) return false;
  if (list && list->count > STS_MAX_QUEUES)
    return sts_refuse_at(error, list, "list %d queues at most", STS_MAX_QUEUES);
  self->queue_count = list ? (int)list->count : self->kernel_count - 1;
  self->queues = sts_stream_job_allocate(self->job, self->queue_count + 1, sizeof *self->queues);
  if (!self->queues) return sts_out_of_memory(error);
  for (int i = 0; i < self->queue_count; i++) {
    listed_queue *queue = &self->queues[i];
    if (!list)
      *queue = (listed_queue){.push = 1, .pop = 1, .chance = 1, .producer = i, .consumer = i + 1};
    else if (!read_queue(self, &list->items[i], queue, error))
      return false;
    if (++self->ports[queue->producer][STS_OUTPUT] > STS_MAX_PORTS ||
        ++self->ports[queue->consumer][STS_INPUT] > STS_MAX_PORTS)
      return sts_refuse_at(error, queue->from, "a kernel has %d inputs and %d outputs at most",
                           STS_MAX_PORTS, STS_MAX_PORTS);
  }
  return true;
}

// An input from an earlier kernel bounds how often a kernel fires, so every run ends.
static bool bound_firings(const listing *self, int kernel, double *firings, sts_error *error) {
  const sts_stream_config *config = self->job->config;
  const sts_json *entry = &config->kernels->items[kernel];
  const char *name = self->kernels[kernel].name;
  if (!self->ports[kernel][STS_INPUT] && !self->ports[kernel][STS_OUTPUT])
    return sts_refuse_at(error, entry, "no queue reaches \"%.60s\"; connect or remove it", name);
  firings[kernel] = self->ports[kernel][STS_INPUT] ? -1 : (double)config->items;
  for (const listed_queue *queue = self->queues; queue < self->queues + self->queue_count;
       queue++) {
    if (queue->consumer != kernel || queue->producer >= kernel) continue;
    double most = (firings[queue->producer] * (double)queue->push + (double)queue->initial) /
                  (double)queue->pop;
    if (most > firings[kernel]) firings[kernel] = most;
  }
  if (firings[kernel] < 0)
    return sts_refuse_at(error, entry,
                         "\"%.60s\" has only feedback inputs; list it after a kernel that feeds it",
                         name);
  return (firings[kernel] <= MAX_FIRINGS &&
          firings[kernel] * (double)self->kernels[kernel].work <= MAX_WORK) ||
         sts_refuse_at(error, entry, "\"%.60s\" has too much to do; lower \"items\" or the rates",
                       name);
}

// Feedback comes last, so that a kernel's input 0 is one that ends.
static void add_queues(listing *self, bool feedback, int *outputs) {
  for (const listed_queue *queue = self->queues; queue < self->queues + self->queue_count;
       queue++) {
    if ((queue->producer >= queue->consumer) != feedback) continue;
    self->kernels[queue->producer].chances[outputs[queue->producer]++] = queue->chance;
    sts_connect_filters(self->job,
                        (sts_queue_spec){queue->producer, queue->consumer, .push = queue->push,
                                         .pop = queue->pop, .peek = queue->peek,
                                         .varies = queue->chance < 1, .capacity = queue->size,
                                         .initial = queue->initial});
  }
}

static bool build(sts_stream_job *job, sts_error *error) {
  listing self = {.job = job};
  if (!read_kernels(&self, job->config->kernels, error) ||
      !read_queues(&self, job->config->queues, error))
    return false;
  double firings[STS_MAX_KERNELS] = {0};
  for (int i = 0; i < self.kernel_count; i++) {
    if (!bound_firings(&self, i, firings, error)) return false;
    sts_filter filter = sts_synthetic_filter(&self.kernels[i]);
    filter.firings = self.ports[i][STS_INPUT] ? 0 : job->config->items;
    filter.sequential |= !self.ports[i][STS_OUTPUT];
    job->items += filter.firings;
    sts_add_filter(job, filter);
  }
  int outputs[STS_MAX_KERNELS] = {0};
  add_queues(&self, false, outputs);
  add_queues(&self, true, outputs);
  return true;
}

static const sts_param params[] = {
    STS_STREAM_KEY(items, STS_INTEGER, "200", .min = 1, .max = MAX_FIRINGS,
                   .help = "How many times each source fires."),
    STS_STREAM_KEY(kernels, STS_DATA,
                   .help = "A list of objects with name, and perhaps work, variability and "
                           "parallel. Sources and sinks are always sequential."),
    STS_STREAM_KEY(queues, STS_DATA, .optional = true,
                   .help = "A list of objects with from, to, and perhaps push, pop, peek, size, "
                           "initial and chance. By default each kernel feeds the next."),
    {0},
};

const sts_stream_workload sts_pipeline = {
    "pipeline",
    "Synthetic kernels and queues of your own, with their costs, rates and sizes.",
    params,
    false,
    build,
    sts_run_filters_serially,
    .serial_skips_work = true};
