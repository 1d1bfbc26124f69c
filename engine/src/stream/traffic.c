// Where a simulated stream program meets the model of the memory: items that change cores, and
// cache lines that other cores use or poll.
#include <stdlib.h>

#include "stream/state.h"

// Who wrote a queue's items is kept for stretches of one push, and for a little over a ring of
// them.
static int64_t stretch_length(const sts_queue *queue) {
  return queue->spec.push > 0 ? queue->spec.push : 1;
}

static int64_t stretch_count(const sts_queue *queue) {
  return queue->spec.capacity / stretch_length(queue) + 2;
}

static int job_of(const sts_stream *run, const sts_queue *queue) {
  return run->kernels[queue->spec.from].spec.job;
}

static bool add_queue(sts_stream *run, sts_queue *queue) {
  sts_stream_data *data = &run->data[job_of(run, queue)];
  data->bytes += (double)queue->spec.capacity * (double)queue->spec.item_size;
  if (!data->tenant) data->tenant = sts_tenant_create(run->hardware, (uint32_t)job_of(run, queue));
  queue->writers = calloc((size_t)stretch_count(queue), sizeof *queue->writers);
  return data->tenant && queue->writers;
}

bool sts_stream_traffic_init(sts_stream *run) {
  const sts_stream_options *options = &run->options;
  if (!options->memory) return true;
  for (int i = 0; i < run->kernel_count; i++)
    if (run->kernels[i].spec.job >= run->job_count) run->job_count = run->kernels[i].spec.job + 1;
  run->data = calloc((size_t)run->job_count, sizeof *run->data);
  // A stream has no quantum, so it is sampled as often as any run can be.
  run->hardware = sts_hardware_create(
      &(sts_hardware_options){options->memory, options->cores, options->sockets, &run->events,
                              .first_actor = options->cores, .trace = options->trace});
  bool made = run->data && run->hardware;
  for (int i = 0; made && i < run->queue_count; i++)
    made = add_queue(run, &run->queues[i]);
  return made;
}

void sts_stream_traffic_destroy(sts_stream *run) {
  for (int job = 0; run->data && job < run->job_count; job++)
    sts_tenant_destroy(run->data[job].tenant);
  free(run->data);
  sts_hardware_destroy(run->hardware);
}

// The line goes to one core at a time, so a crowd at one kernel waits in line. A static schedule
// has no use for it.
void sts_stream_fetch_threads(sts_stream_core *core) {
  const sts_stream *run = core->run;
  sts_shared_line *line = &core->kernel->line;
  if (!run->hardware || sts_stream_is_static(run) || line->last_core == core->index) return;
  if (core->state != STS_IN_STALL) sts_stream_enter(core, STS_IN_SCHEDULER);
  double lines = sts_hardware_line_cost(run->hardware, line->last_core, core->index);
  sts_stream_take_turn(core, line, (sts_ns)(lines * (double)run->options.costs.cache_line));
}

void sts_stream_note_items(sts_stream_core *core, const sts_access *access) {
  const sts_stream *run = core->run;
  const sts_queue *queue = access->end->queue;
  int64_t length = stretch_length(queue), end = access->start + access->count;
  sts_delivery delivery = {.backlog =
                               (double)sts_queue_length(queue) * (double)queue->spec.item_size,
                           .working_set = run->data[job_of(run, queue)].bytes};
  for (int64_t item = access->start, next; item < end; item = next) {
    next = (item / length + 1) * length;
    uint16_t *writer = &queue->writers[item / length % stretch_count(queue)];
    if (access->end->side == STS_OUTPUT)
      *writer = (uint16_t)core->index;
    else
      delivery.bytes[sts_hardware_distance(run->hardware, *writer, core->index)] +=
          (double)((next < end ? next : end) - item) * (double)queue->spec.item_size;
  }
  if (access->end->side == STS_OUTPUT || !access->count) return;
  core->delivery = delivery;
  core->delivery_due = true;
}

bool sts_stream_traffic_start(sts_stream_core *core) {
  sts_stream *run = core->run;
  core->delivery_due = false;
  if (sts_hardware_deliver(run->data[core->kernel->spec.job].tenant, core->index, &core->delivery,
                           run->now))
    return true;
  return sts_stream_fault(core, "found no memory for the model of the memory");
}

void sts_stream_traffic_stop(sts_stream_core *core) {
  sts_ns stalled = sts_hardware_stop(core->run->hardware, core->index, core->run->now).stalled;
  STS_ASSERT(core->state == STS_IN_APPLICATION);
  core->now += stalled;
  core->tally.work += stalled;
  core->tally.stalled += stalled;
}

// A core polls its ticket's counter, which under a naive server is everyone's; the flag that lets
// it commit; or, when idle, what is pushed to the one kernel that it is at.
static bool polls(const sts_stream_core *core, const sts_queue_end *end, bool served_ticket,
                  bool committed) {
  if (core->state == STS_IN_IDLE)
    return committed && end->side == STS_OUTPUT && end->queue->spec.to == core->kernel->index;
  if (core->state != STS_IN_STALL || !core->thread || core->thread->block.end != end) return false;
  if (core->thread->block.cause == STS_BLOCKED_COMMIT)
    return committed && sts_thread_can_go(core->thread);
  return served_ticket && (end->server.count == 1 || sts_thread_can_go(core->thread));
}

sts_ns sts_stream_lines_time(const sts_stream_core *core, const sts_queue_end *end,
                             bool served_ticket, bool committed) {
  const sts_stream *run = core->run;
  double lines = sts_hardware_line_cost(run->hardware, end->line.last_core, core->index);
  int cores = run->options.cores;
  for (int i = served_ticket || committed ? sts_stream_next_resting(run, 0) : cores; i < cores;
       i = sts_stream_next_resting(run, i + 1))
    if (polls(&run->cores[i], end, served_ticket, committed))
      lines += sts_hardware_line_cost(run->hardware, i, core->index);
  if (served_ticket)
    lines += sts_hardware_line_cost(run->hardware, end->line.last_core, core->index);
  return (sts_ns)(lines * (double)run->options.costs.cache_line);
}
