// Where each core's time goes, and what the trace says of it.
#include <string.h>

#include "runtime/burn.h"
#include "stream/state.h"

#define WORK_SLICE (100 * STS_MICROSECOND)

double sts_stream_slowdown(const sts_stream_core *core) {
  return core->index == 0 && core->run->options.slowdown > 1 ? core->run->options.slowdown : 1;
}

void sts_stream_record(sts_stream_core *core, int kernel, sts_trace_event event) {
  sts_trace *trace = core->run->options.trace;
  if (!trace) return;
  event.time = core->now;
  event.core = (uint16_t)core->index;
  event.job = (uint32_t)core->run->kernels[kernel].spec.job;
  if (core->ring && sts_level_of(&event) != STS_LEVEL_DECISIONS)
    sts_trace_offer(core->ring, &event);
  else
    sts_trace_keep(trace, &event);
}

void sts_stream_record_length(sts_stream_core *core, const sts_queue *queue) {
  if (!core->run->options.trace) return;
  sts_stream_record(core, queue->spec.from,
                    STS_EVENT(stream_length, .queue = (uint32_t)queue->index,
                              .items = (uint32_t)sts_queue_length(queue)));
}

void sts_stream_record_program(sts_stream *run) {
  if (!run->options.trace) return;
  for (int i = 0; i < run->kernel_count; i++) {
    const sts_kernel_spec *spec = &run->kernels[i].spec;
    sts_stream_record(run->cores, i,
                      STS_EVENT(stream_kernel, .sort = (uint8_t)spec->kind, .kernel = (uint32_t)i,
                                .name = sts_trace_name(run->options.trace, spec->name)));
  }
  for (int i = 0; i < run->queue_count; i++) {
    const sts_queue_spec *spec = &run->queues[i].spec;
    sts_stream_record(run->cores, spec->from,
                      STS_EVENT(stream_queue, .queue = (uint32_t)i,
                                .capacity = (uint32_t)spec->capacity,
                                .producer = (uint32_t)spec->from, .consumer = (uint32_t)spec->to));
    if (spec->initial) sts_stream_record_length(run->cores, &run->queues[i]);
  }
}

static void show_state(sts_stream_core *core) {
  const sts_kernel_thread *thread = core->thread;
  sts_trace_event event = STS_EVENT(stream_state, .state = (uint8_t)core->state,
                                    .kernel = (uint32_t)core->kernel->index,
                                    .ticket = thread ? (uint32_t)thread->ticket : STS_NONE);
  if (core->state == STS_IN_STALL) {
    event.stream_state.queue = thread ? (uint32_t)thread->block.end->queue->index : STS_NONE;
    event.stream_state.block = thread ? thread->block.cause : STS_BLOCKED_BARRIER;
  }
  if (memcmp(&event.stream_state, &core->shown.stream_state, sizeof event.stream_state) == 0)
    return;
  core->shown = event;
  sts_stream_record(core, core->kernel->index, event);
}

void sts_stream_burn(const sts_stream *run, sts_ns duration) {
  for (; duration > 0 && !sts_stream_is_over(run); duration -= WORK_SLICE)
    sts_burn(duration < WORK_SLICE ? duration : WORK_SLICE);
}

void sts_stream_read_clock(sts_stream_core *core) {
  const sts_stream *run = core->run;
  if (!atomic_load(&run->started) || sts_stream_is_over(run)) return;
  sts_ns now = sts_quick_time(&core->quick) - run->origin;
  if (now > core->now) core->now = now;
}

// A slowed core pays for each stretch of a kernel's code as it leaves it.
void sts_stream_enter(sts_stream_core *core, sts_stream_state state) {
  sts_stream *run = core->run;
  sts_stream_read_clock(core);
  if (sts_stream_is_real(run) && core->state == STS_IN_APPLICATION) {
    sts_ns stretch = core->now - core->since;
    core->tally.work += stretch;
    if (sts_stream_slowdown(core) > 1) {
      sts_stream_burn(run, (sts_ns)((double)stretch * (sts_stream_slowdown(core) - 1)));
      sts_stream_read_clock(core);
    }
  }
  STS_ASSERT(core->now >= core->since);
  core->tally.time[core->state] += core->now - core->since;
  core->since = core->now;
  core->state = state;
  if (run->options.trace && state != STS_IN_QUEUE) show_state(core);
}

void sts_stream_turn_to(sts_stream_core *core, sts_kernel *kernel, sts_stream_move reason,
                        const sts_queue_end *cause, double probability) {
  STS_ASSERT(!core->thread);
  core->kernel = kernel;
  core->tally.moves[reason]++;
  sts_stream_enter(core, STS_IN_SCHEDULER);
  sts_stream_record(core, kernel->index,
                    STS_EVENT(stream_move, .reason = (uint8_t)reason,
                              .kernel = (uint32_t)kernel->index,
                              .queue = cause ? (uint32_t)cause->queue->index : STS_NONE,
                              .probability = probability));
  sts_stream_charge(core, core->run->options.costs.thread_switch);
}
