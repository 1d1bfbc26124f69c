// The real clock: a thread for each core, which burns, spins and parks as its orders say.
#include "gang/state.h"
#include "platform/clock.h"
#include "platform/topology.h"
#include "runtime/burn.h"

// How much work is done between looks for a poke.
#define WORK_SLICE (10 * STS_MICROSECOND)
// An idle core stays awake this long, since in a multi-context switch its next activity is near.
#define IDLE_PATIENCE (200 * STS_MICROSECOND)
#define LONG_SPIN (100 * STS_MICROSECOND)
#define DRAIN_PERIOD (2 * STS_MILLISECOND)
// Events younger than this may still be overtaken by those of a slower thread.
#define DRAIN_LAG (20 * STS_MILLISECOND)

// Reading a browser's clock costs more than many spins.
enum { SPINS_BETWEEN_CLOCK_READS = 8 };

static sts_ns time_of(const sts_gang *run) {
  return sts_host_time() - run->origin;
}

// At least one slice is done, however late the thread is.
static sts_ns work(sts_gang_core *core, sts_gang_order order) {
  sts_ns done = 0;
  while (done < order.work) {
    sts_ns slice = order.work - done < WORK_SLICE ? order.work - done : WORK_SLICE;
    if (slice > order.until - core->since) slice = order.until - core->since;
    sts_burn(slice);
    done += slice;
    if (done == order.work || atomic_load(&core->poked) || time_of(core->run) >= order.until) break;
  }
  return done;
}

// The awaited thread may need this one's hardware core: at once if there are too few, and perhaps
// after a long wait, since other programs can crowd the host too.
static void spin(sts_gang_core *core, sts_ns until) {
  sts_ns yield_from = core->run->oversubscribed ? 0 : core->since + LONG_SPIN;
  for (sts_ns now = core->since; now < until; now = time_of(core->run)) {
    for (int i = 0; i < SPINS_BETWEEN_CLOCK_READS; i++) {
      if (atomic_load(&core->poked)) return;
      sts_spin_hint();
    }
    if (now >= yield_from) sts_thread_yield();
  }
}

static void sleep_until_poked(sts_gang_core *core) {
  // Pairs with sts_gang_poke: either this sees the poke, or the poker sees that it must unpark.
  atomic_store(&core->asleep, true);
  while (!atomic_load(&core->poked))
    sts_park(&core->parker, STS_NEVER);
  atomic_store(&core->asleep, false);
}

static sts_ns carry_out(sts_gang_core *core, sts_gang_order order) {
  if (order.state == STS_GANG_BUSY_WAITING) {
    spin(core, order.until);
  } else if (order.state == STS_GANG_IDLE) {
    if (!core->run->oversubscribed) spin(core, core->since + IDLE_PATIENCE);
    sleep_until_poked(core);
  } else {
    return work(core, order);
  }
  return 0;
}

static void *serve(void *argument) {
  sts_gang_core *core = argument;
  sts_gang *run = core->run;
  if (run->options.pin) sts_pin_thread(core->index);
  sleep_until_poked(core);
  for (sts_ns done = 0;;) {
    // Cleared before anything is looked at, so that a later poke ends the coming order.
    atomic_store(&core->poked, false);
    if (sts_gang_is_over(run)) return NULL;
    done = carry_out(core, sts_gang_step(core, time_of(run), done));
  }
}

bool sts_gang_start_threads(sts_gang *run, sts_error *error) {
  sts_burn_calibrate();
  run->oversubscribed = run->options.cores > sts_host_topology()->cores;
  for (; run->threads < run->options.cores; run->threads++) {
    sts_gang_core *core = &run->cores[run->threads];
    if (run->options.trace) {
      core->ring = sts_trace_add_ring(run->options.trace);
      if (!core->ring) return sts_out_of_memory(error);
    }
    if (!sts_thread_start(&core->thread, serve, core, error)) return false;
  }
  run->origin = sts_host_time();
  return true;
}

void sts_gang_wait(sts_gang *run, sts_ns budget) {
  sts_ns now = time_of(run), deadline = budget < STS_NEVER / 2 ? now + budget : STS_NEVER / 2;
  do {
    bool draining = run->options.trace && now + DRAIN_PERIOD < deadline;
    if (!sts_gang_is_over(run))
      sts_park(&run->driver, run->origin + (draining ? now + DRAIN_PERIOD : deadline));
    now = time_of(run);
    if (run->options.trace) sts_trace_flush(run->options.trace, now - DRAIN_LAG);
  } while (!sts_gang_is_over(run) && now < deadline);
}

void sts_gang_join_threads(sts_gang *run) {
  for (; run->threads > 0; run->threads--)
    pthread_join(run->cores[run->threads - 1].thread, NULL);
}
