// What a kernel calls: costs, reserves, commits and tickets.
#include "stream/state.h"

// Summed over the cores, as the accounts are.
#define MOST_CORE_TIME 0x1p62

const void *sts_buffer_element(const sts_kernel_thread *thread, int buffer, int64_t index) {
  const sts_read_only_buffer *chosen = &thread->kernel->spec.buffers[buffer];
  return (const char *)chosen->items + (size_t)index * chosen->item_size;
}

void *sts_kernel_context(const sts_kernel_thread *thread) {
  return thread->kernel->spec.context;
}

int64_t sts_kernel_firing(const sts_kernel_thread *thread) {
  return thread->firing;
}

void sts_kernel_cost(sts_kernel_thread *thread, sts_ns duration) {
  sts_stream_core *core = thread->core;
  if (sts_stream_is_real(core->run)) return;
  double work = (double)duration * thread->kernel->cost_scale,
         time = work * sts_stream_slowdown(core);
  if (((double)core->now + time) * core->run->options.cores > MOST_CORE_TIME) {
    sts_stream_fault(core, "took the cores past 146 years of simulated time; scale its costs down");
    return;
  }
  core->tally.work += (sts_ns)work;
  core->now += (sts_ns)time;
}

void sts_kernel_work(sts_kernel_thread *thread, sts_ns duration) {
  if (sts_stream_is_real(thread->core->run))
    sts_stream_burn(thread->core->run, (sts_ns)((double)duration * thread->kernel->cost_scale));
  else
    sts_kernel_cost(thread, duration);
}

static bool begin(sts_kernel_thread *thread) {
  thread->block.cause = STS_NOT_BLOCKED;
  if (sts_stream_is_ahead(thread->core)) return false;
  sts_stream_enter(thread->core, STS_IN_QUEUE);
  return true;
}

static bool block(sts_kernel_thread *thread, sts_stream_block cause, sts_queue_end *end) {
  thread->block.cause = cause;
  thread->block.end = end;
  if (sts_waits_for_turn(thread) && thread->waiting_since < 0)
    thread->waiting_since = thread->core->now;
  sts_stream_charge(thread->core, thread->core->run->options.costs.queue_operation);
  return false;
}

static void end_wait(sts_kernel_thread *thread) {
  sts_ns waited = thread->waiting_since < 0 ? 0 : thread->core->now - thread->waiting_since;
  if (waited > thread->longest_wait) thread->longest_wait = waited;
  thread->waiting_since = -1;
}

static bool succeed(sts_kernel_thread *thread, sts_queue_end *end, bool served_ticket,
                    bool committed) {
  sts_stream_core *core = thread->core;
  thread->touched = true;
  core->fruitless = 0;
  if (!sts_stream_is_real(core->run) && !sts_stream_is_static(core->run)) {
    sts_stream_charge_operation(core, end, served_ticket, committed);
    sts_stream_rouse(core);
  }
  sts_stream_enter(core, STS_IN_APPLICATION);
  return true;
}

static uint32_t bit_of(sts_side side, int port) {
  return 1U << (side * STS_MAX_PORTS + port);
}

// NULL, and the run has failed, if the firing may not use that port now.
static sts_queue_end *port_of(sts_kernel_thread *thread, sts_side side, int port) {
  const sts_kernel *kernel = thread->kernel;
  const char *fault = NULL;
  if (port < 0 || port >= kernel->port_count[side])
    fault = "used a queue that it does not have";
  else if (!thread->touched && kernel->port_count[STS_INPUT] && (side != STS_INPUT || port != 0))
    fault = "did not begin its firing at input 0";
  else if (thread->ticketed & bit_of(side, port))
    fault = "used one queue twice in a firing";
  if (!fault) return kernel->ports[side][port];
  sts_stream_fault(thread->core, fault);
  return NULL;
}

static bool has_turn(sts_kernel_thread *thread, sts_queue_end *end) {
  if (end->server.counters && !sts_is_my_turn(&end->server, thread->ticket))
    return block(thread, STS_BLOCKED_TICKET, end);
  end_wait(thread);
  return true;
}

static bool reserve_planned(sts_kernel_thread *thread, sts_access *access, sts_queue_end *end,
                            int64_t count) {
  const sts_queue_spec *spec = &end->queue->spec;
  if (count != (end->side == STS_INPUT ? spec->pop : spec->push))
    return sts_stream_fault(thread->core, "did not keep to its declared rate");
  int64_t start = thread->firing * count + (end->side == STS_OUTPUT ? spec->initial : 0);
  sts_queue_locate(end, access, start, count);
  return true;
}

static bool reserve_in_turn(sts_kernel_thread *thread, sts_access *access, sts_queue_end *end,
                            int64_t span, int64_t count) {
  if (!has_turn(thread, end)) return false;
  int64_t number = sts_queue_reserve(end, access, span, count);
  thread->block.span = span;
  if (number < 0)
    return block(thread, end->side == STS_INPUT ? STS_BLOCKED_EMPTY : STS_BLOCKED_FULL, end);
  if (end->server.counters)
    sts_serve(&end->server, thread->ticket);
  else if (thread->kernel->spec.kind == STS_ORDERED)
    thread->ticket = number;
  return true;
}

bool sts_try_reserve(sts_kernel_thread *thread, sts_access *access, sts_side side, int port,
                     int64_t span, int64_t count) {
  sts_queue_end *end = begin(thread) ? port_of(thread, side, port) : NULL;
  if (!end) return false;
  if (count < 0 || count > span ||
      span > (side == STS_INPUT ? end->queue->spec.peek : end->queue->spec.push))
    return sts_stream_fault(thread->core, "reserved more than it declared");
  if (side == STS_INPUT && end->queue->whole_pops && count != end->queue->spec.pop)
    return sts_stream_fault(thread->core, "did not keep to its declared rate");
  bool planned = sts_stream_is_static(thread->core->run);
  if (!(planned ? reserve_planned(thread, access, end, count)
                : reserve_in_turn(thread, access, end, span, count)))
    return false;
  if (planned || thread->kernel->spec.kind == STS_ORDERED) thread->ticketed |= bit_of(side, port);
  thread->uncommitted++;
  if (thread->core->run->hardware) sts_stream_note_items(thread->core, access);
  return succeed(thread, end, end->server.counters, false);
}

bool sts_try_commit(sts_kernel_thread *thread, sts_access *access) {
  if (!begin(thread)) return false;
  sts_queue_end *end = access->end;
  if (!end) return sts_stream_fault(thread->core, "committed what it had not reserved");
  if (sts_stream_is_static(thread->core->run)) {
    sts_queue_repeat_pushed(access);
  } else {
    thread->block.access = access;
    if (!sts_queue_commit(access)) return block(thread, STS_BLOCKED_COMMIT, end);
    end_wait(thread);
    sts_stream_record_length(thread->core, end->queue);
  }
  access->end = NULL;
  thread->uncommitted--;
  return succeed(thread, end, false, true);
}

bool sts_try_consume_ticket(sts_kernel_thread *thread, sts_side side, int port) {
  sts_queue_end *end = begin(thread) ? port_of(thread, side, port) : NULL;
  if (!end) return false;
  if (sts_stream_is_static(thread->core->run))
    return sts_stream_fault(thread->core, "did not keep to its declared rate");
  if (!has_turn(thread, end)) return false;
  if (end->server.counters) {
    sts_serve(&end->server, thread->ticket);
    thread->ticketed |= bit_of(side, port);
  }
  return succeed(thread, end, end->server.counters, false);
}
