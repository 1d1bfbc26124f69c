// The simulated clock: each core is due when its order ends, or at once when it is poked.
#include "gang/state.h"

int sts_gang_simulate_event(void *opaque) {
  sts_gang *run = opaque;
  int index = sts_event_queue_first(&run->events);
  sts_gang_core *core = &run->cores[index];
  run->now = sts_event_queue_next_time(&run->events);
  sts_gang_order order = sts_gang_step(core, run->now, run->now - core->since);
  sts_ns due = order.work < order.until - run->now ? run->now + order.work : order.until;
  if (due == STS_NEVER)
    sts_event_queue_cancel(&run->events, index);
  else
    sts_event_queue_schedule(&run->events, index, due);
  return 1;
}
