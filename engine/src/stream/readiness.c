// Whether there is anything for a thread or a core to do, and waking the simulated cores for it.
#include "stream/state.h"

bool sts_kernel_allows_thread(const sts_kernel *kernel) {
  STS_ASSERT(atomic_load(&kernel->lock.held));
  if (atomic_load(&kernel->ended)) return false;
  if (kernel->spec.kind != STS_SEQUENTIAL) return true;
  return !kernel->threads && (kernel->port_count[STS_INPUT] || sts_kernel_can_fire(kernel));
}

bool sts_thread_can_go(const sts_kernel_thread *thread) {
  switch (thread->block.cause) {
  case STS_BLOCKED_TICKET:
    return sts_is_my_turn(&thread->block.end->server, thread->ticket);
  case STS_BLOCKED_COMMIT:
    return atomic_load(&thread->block.access->first);
  default:
    return sts_queue_available(thread->block.end) >= thread->block.span;
  }
}

bool sts_kernel_has_alternative(sts_kernel *kernel) {
  sts_lock(&kernel->lock);
  const sts_kernel_thread *thread = kernel->first_ready;
  while (thread && sts_waits_for_turn(thread) && !sts_thread_can_go(thread))
    thread = thread->next_ready;
  sts_unlock(&kernel->lock);
  return thread;
}

// A new thread is made only when none is suspended.
static bool kernel_has_work(const sts_kernel *kernel) {
  for (const sts_kernel_thread *thread = kernel->first_ready; thread; thread = thread->next_ready)
    if (sts_thread_can_go(thread)) return true;
  return !kernel->first_ready && sts_kernel_allows_thread(kernel) && sts_kernel_can_fire(kernel);
}

bool sts_stream_has_work(sts_stream *run) {
  bool found = false;
  for (int i = 0; i < run->kernel_count && !found; i++) {
    sts_lock(&run->kernels[i].lock);
    found = kernel_has_work(&run->kernels[i]);
    sts_unlock(&run->kernels[i].lock);
  }
  return found;
}

bool sts_stream_can_wake(sts_stream_core *core) {
  if (sts_stream_is_static(core->run)) return atomic_load(&core->run->round) == core->round;
  if (!core->thread) return sts_stream_has_work(core->run);
  return sts_thread_can_go(core->thread) || sts_kernel_has_alternative(core->kernel);
}

void sts_stream_wake(sts_stream_core *core) {
  sts_stream *run = core->run;
  STS_ASSERT(!sts_stream_is_real(run) && core->resting && run->resting > 0);
  core->resting = false;
  run->resting--;
  run->resting_cores[core->index / 64] &= ~((uint64_t)1 << core->index % 64);
  sts_event_queue_schedule(&run->events, core->index, core->now > run->now ? core->now : run->now);
}

// What is left to hand out to resting cores.
typedef struct {
  const sts_kernel *kernel; // at which something has changed
  bool alternative;         // that kernel has one, for the cores that stall at it
  bool search;              // no idle core has looked for work yet
} openings;

// One idle core is enough, since its own first operation wakes the next. So is one stalled core
// under a model of the memory, where they reach a kernel's threads one at a time.
static bool takes_opening(sts_stream_core *core, openings *left) {
  if (core->state == STS_IN_IDLE) {
    bool looks = left->search;
    left->search = false;
    return looks && sts_stream_can_wake(core);
  }
  if (!core->thread) return sts_stream_can_wake(core);
  if (core->kernel != left->kernel) return false;
  if (sts_thread_can_go(core->thread)) return true;
  bool takes = left->alternative;
  if (core->run->hardware) left->alternative = false;
  return takes;
}

void sts_stream_rouse(sts_stream_core *core) {
  sts_stream *run = core->run;
  if (!run->resting) return;
  openings left = {core->kernel, sts_kernel_has_alternative(core->kernel), .search = true};
  const int bounds[2][2] = {{core->index + 1, run->options.cores}, {0, core->index}};
  for (int part = 0; part < 2; part++)
    for (int i = sts_stream_next_resting(run, bounds[part][0]); i < bounds[part][1];
         i = sts_stream_next_resting(run, i + 1))
      if (takes_opening(&run->cores[i], &left)) sts_stream_wake(&run->cores[i]);
}
