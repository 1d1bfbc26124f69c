// The simulated clock: each core is due when its order ends, or at once when it is poked.
#include "gang/state.h"
#include "platform/clock.h"

enum { EVENTS_BETWEEN_CLOCK_READS = 4096 };

static void step_first_core(sts_gang *run) {
  int index = sts_event_queue_first(&run->events);
  sts_gang_core *core = &run->cores[index];
  run->now = sts_event_queue_next_time(&run->events);
  sts_gang_order order = sts_gang_step(core, run->now, run->now - core->since);
  sts_ns due = order.work < order.until - run->now ? run->now + order.work : order.until;
  if (due == STS_NEVER)
    sts_event_queue_cancel(&run->events, index);
  else
    sts_event_queue_schedule(&run->events, index, due);
}

void sts_gang_simulate(sts_gang *run, sts_ns budget) {
  sts_ns start = sts_host_time();
  do {
    for (int i = 0; i < EVENTS_BETWEEN_CLOCK_READS && !sts_gang_is_over(run); i++)
      step_first_core(run);
    if (run->options.trace) sts_trace_flush(run->options.trace, run->now);
  } while (!sts_gang_is_over(run) && sts_host_time() - start < budget);
}
