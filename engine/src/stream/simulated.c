// The simulated clock. A resting core costs no events: whoever makes work for it wakes it.
#include "stream/step.h"

static int cores_watching(const sts_stream *run, const sts_queue_end *end) {
  int count = 0;
  for (const sts_stream_core *core = run->cores; core < run->cores + run->options.cores; core++)
    count += core->state == STS_IN_STALL && core->thread &&
             core->thread->block.cause == STS_BLOCKED_TICKET && core->thread->block.end == end;
  return count;
}

// Operations at one end take turns, and its cache line must come from the core that had it last.
// Serving a ticket moves one more line; a naive server's goes to every core that watches it.
static sts_ns lines_time(const sts_stream_core *core, const sts_queue_end *end,
                         bool served_ticket) {
  const sts_stream_options *options = &core->run->options;
  int lines = end->line.last_core == core->index ? 0 : 1 + served_ticket;
  if (served_ticket && options->scheduler.tickets == STS_TICKETS_NAIVE)
    lines += cores_watching(core->run, end);
  return lines * options->costs.cache_line;
}

void sts_stream_charge_operation(sts_stream_core *core, sts_queue_end *end, bool served_ticket,
                                 bool committed) {
  sts_ns lines = core->run->hardware ? sts_stream_lines_time(core, end, served_ticket, committed)
                                     : lines_time(core, end, served_ticket);
  sts_stream_take_turn(core, &end->line, core->run->options.costs.queue_operation + lines);
}

static void rest(sts_stream_core *core) {
  sts_stream *run = core->run;
  sts_event_queue_cancel(&run->events, core->index);
  run->resting_cores[core->index / 64] |= (uint64_t)1 << core->index % 64;
  if (++run->resting < run->options.cores) return;
  for (int i = 0; i < run->options.cores; i++)
    if (sts_stream_can_wake(&run->cores[i])) sts_stream_wake(&run->cores[i]);
  if (run->resting == run->options.cores) sts_stream_conclude(core);
}

// The core's items have come, so all that it has been charged since it reserved them ends later.
static void end_delivery(sts_stream *run, int actor) {
  int index = sts_hardware_act(run->hardware, actor, run->now);
  if (index < 0) return;
  sts_stream_traffic_stop(&run->cores[index]);
  sts_event_queue_schedule(&run->events, index, run->cores[index].now);
}

int sts_stream_simulate_event(void *opaque) {
  sts_stream *run = opaque;
  int actor = sts_event_queue_first(&run->events);
  run->now = sts_event_queue_next_time(&run->events);
  if (actor >= run->options.cores) {
    end_delivery(run, actor);
    return 1;
  }
  sts_stream_core *core = &run->cores[actor];
  core->now = run->now;
  sts_stream_step(core);
  if (core->resting)
    rest(core);
  else if (core->delivery_due && sts_stream_traffic_start(core))
    sts_event_queue_cancel(&run->events, core->index);
  else
    sts_event_queue_schedule(&run->events, core->index, core->now);
  return 1;
}
