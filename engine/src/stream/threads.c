// The life of a kernel's threads, and its queue of suspended ones.
#include <stdlib.h>
#include <string.h>

#include "stream/state.h"

static void record_ready(sts_stream_core *core, const sts_kernel *kernel) {
  STS_ASSERT(atomic_load(&kernel->lock.held));
  STS_ASSERT(0 <= kernel->ready && kernel->ready <= kernel->threads);
  STS_ASSERT(!kernel->ready == !kernel->first_ready);
  sts_stream_record(core, kernel->index,
                    STS_EVENT(stream_ready, .kernel = (uint32_t)kernel->index,
                              .threads = (uint32_t)kernel->ready));
}

void sts_stream_begin_firing(sts_kernel_thread *thread) {
  sts_kernel *kernel = thread->kernel;
  *thread = (sts_kernel_thread){.kernel = kernel,
                                .core = thread->core,
                                .firing = kernel->fired,
                                .ticket = -1,
                                .last_fired = thread->last_fired,
                                .waiting_since = -1};
  memset(thread->frame, 0, kernel->spec.code->frame_size);
}

static sts_kernel_thread *spawn(sts_stream_core *core) {
  sts_stream *run = core->run;
  sts_kernel_thread *thread =
      core->spare ? core->spare : sts_allocate_aligned(sizeof *thread + run->frame_size);
  core->spare = NULL;
  if (!thread) {
    sts_stream_fault(core, "found no memory for a thread");
    return NULL;
  }
  thread->kernel = core->kernel;
  thread->last_fired = 0;
  sts_stream_begin_firing(thread);
  int alive = atomic_fetch_add(&run->threads, 1) + 1, peak = atomic_load(&run->peak_threads);
  while (alive > peak && !atomic_compare_exchange_weak(&run->peak_threads, &peak, alive))
    continue;
  sts_stream_read_clock(core);
  core->tally.thread_time -= core->now;
  return thread;
}

bool sts_stream_take_thread(sts_stream_core *core) {
  sts_kernel *kernel = core->kernel;
  sts_stream_fetch_threads(core);
  sts_lock(&kernel->lock);
  STS_ASSERT(!core->thread);
  sts_kernel_thread *thread = kernel->first_ready;
  bool spawning = !thread && sts_kernel_allows_thread(kernel);
  kernel->threads += spawning;
  STS_ASSERT(kernel->spec.kind != STS_SEQUENTIAL || kernel->threads <= 1);
  if (thread) {
    kernel->first_ready = thread->next_ready;
    kernel->ready--;
    record_ready(core, kernel);
  }
  sts_unlock(&kernel->lock);
  core->thread = spawning ? spawn(core) : thread;
  if (core->thread) core->thread->core = core;
  return core->thread;
}

bool sts_stream_resume(sts_stream_core *core) {
  sts_kernel_thread *thread = core->thread;
  STS_ASSERT(thread->core == core && thread->kernel == core->kernel);
  if (!thread->fired) {
    // Reading the real clock is a good part of what a firing costs.
    if (core->state != STS_IN_APPLICATION) sts_stream_enter(core, STS_IN_APPLICATION);
    thread->fired = thread->kernel->spec.code->resume(thread, thread->frame, &thread->point);
  }
  if (!thread->fired || sts_stream_is_ahead(core)) return false;
  if (thread->uncommitted) return sts_stream_fault(core, "ended a firing without a commit");
  if (!thread->touched && thread->kernel->port_count[STS_INPUT])
    return sts_stream_fault(core, "fired without any input");
  if (!thread->kernel->port_count[STS_OUTPUT]) sts_stream_read_clock(core);
  thread->last_fired = core->now;
  core->tally.firings++;
  return true;
}

void sts_stream_suspend_thread(sts_stream_core *core) {
  sts_kernel_thread *thread = core->thread;
  sts_kernel *kernel = thread->kernel;
  sts_stream_fetch_threads(core);
  core->thread = thread->next_ready = NULL;
  sts_lock(&kernel->lock);
  *(kernel->first_ready ? &kernel->last_ready->next_ready : &kernel->first_ready) = thread;
  kernel->last_ready = thread;
  kernel->ready++;
  record_ready(core, kernel);
  sts_unlock(&kernel->lock);
  if (!sts_stream_is_real(core->run)) sts_stream_rouse(core);
}

void sts_stream_delete_thread(sts_stream_core *core) {
  sts_kernel_thread *thread = core->thread;
  sts_kernel *kernel = thread->kernel;
  sts_stream_fetch_threads(core);
  sts_stream_read_clock(core);
  core->tally.thread_time += core->now;
  atomic_fetch_sub(&core->run->threads, 1);
  sts_lock(&kernel->lock);
  STS_ASSERT(kernel->threads > kernel->ready && !thread->uncommitted);
  kernel->threads--;
  if (thread->last_fired > kernel->last_fired) kernel->last_fired = thread->last_fired;
  sts_unlock(&kernel->lock);
  free(core->spare);
  core->spare = thread;
  core->thread = NULL;
  if (!sts_stream_is_static(core->run)) sts_stream_try_ending(core, kernel);
}
