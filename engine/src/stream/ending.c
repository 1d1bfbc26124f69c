// How a run ends: by termination tokens (section 3.1.5), in a deadlock, or by a kernel's fault.
#include "base/buffer.h"
#include "stream/state.h"

// An error has room for about this much of a report.
enum { REPORT_LENGTH = 300 };

void sts_stream_end(sts_stream *run, sts_ns time) {
  sts_ns never = STS_NEVER;
  atomic_compare_exchange_strong(&run->end, &never, time);
  sts_unpark(&run->driver);
}

bool sts_stream_fault(sts_stream_core *core, const char *what) {
  if (!atomic_exchange(&core->run->failed, true))
    sts_fail(&core->run->failure, "the kernel \"%.60s\" %s", core->kernel->spec.name, what);
  sts_stream_end(core->run, core->now);
  return false;
}

static void announce_end(sts_stream_core *core, const sts_kernel *kernel) {
  sts_stream_record(
      core, kernel->index,
      (sts_trace_event){.kind = STS_EV_STREAM_KERNEL_ENDS, .a = (uint32_t)kernel->index});
  if (atomic_fetch_add(&core->run->kernels_ended, 1) + 1 == core->run->kernel_count)
    sts_stream_end(core->run, core->now);
}

// A producer's `ended` is the token. It is set before the consumer is tried, and the consumer tries
// itself whenever it loses a thread, so whichever comes last ends it.
void sts_stream_try_ending(sts_stream_core *core, sts_kernel *kernel) {
  for (int i = 0; i < kernel->port_count[STS_INPUT]; i++)
    if (!atomic_load(&sts_kernel_across(core->run, kernel->ports[STS_INPUT][i])->ended)) return;
  sts_lock(&kernel->lock);
  bool ends =
      !kernel->threads && !sts_kernel_can_fire(kernel) && !atomic_exchange(&kernel->ended, true);
  sts_unlock(&kernel->lock);
  if (!ends) return;
  announce_end(core, kernel);
  for (int i = 0; i < kernel->port_count[STS_OUTPUT]; i++)
    sts_stream_try_ending(core, sts_kernel_across(core->run, kernel->ports[STS_OUTPUT][i]));
}

bool sts_stream_can_wake(sts_stream_core *core) {
  if (sts_stream_is_static(core->run)) return atomic_load(&core->run->round) == core->round;
  if (!core->thread) return sts_stream_has_work(core->run);
  return sts_thread_can_go(core->thread) || sts_kernel_has_alternative(core->kernel);
}

static void describe_need(const sts_stream *run, const sts_queue_end *end, int64_t span,
                          sts_buffer *out) {
  const sts_queue_spec *spec = &end->queue->spec;
  const char *from = run->kernels[spec->from].spec.name, *to = run->kernels[spec->to].spec.name;
  bool pops = end->side == STS_INPUT;
  if (out->length > REPORT_LENGTH) return;
  sts_buffer_format(out,
                    "%s\"%.24s\" needs %s%lld %s the queue %.24s → %.24s (%lld of %lld full%s)",
                    out->length ? "; " : "", pops ? to : from, pops ? "" : "room for ",
                    (long long)span, pops ? "from" : "in", from, to,
                    (long long)sts_queue_length(end->queue), (long long)spec->capacity,
                    atomic_load(&sts_kernel_across(run, end)->ended) ? ", and ended" : "");
}

// What stops the kernel's next firing, as far as its declared rates tell.
static void describe_rates(const sts_stream *run, const sts_kernel *kernel, sts_buffer *out) {
  for (sts_side side = STS_INPUT; side <= STS_OUTPUT; side++) {
    for (int i = 0; i < kernel->port_count[side]; i++) {
      const sts_queue_end *end = kernel->ports[side][i];
      int64_t span = side == STS_INPUT ? end->queue->spec.least : end->queue->spec.push;
      if (sts_queue_available(end) >= span) continue;
      describe_need(run, end, span, out);
      return;
    }
  }
}

static void describe_kernel(const sts_stream *run, const sts_kernel *kernel, sts_buffer *out) {
  const sts_kernel_thread *thread = kernel->first_ready;
  for (const sts_kernel_thread *other = thread; other; other = other->next_ready)
    if (!sts_waits_for_turn(other)) thread = other;
  for (int i = 0; !thread && i < run->options.cores; i++)
    if (run->cores[i].kernel == kernel) thread = run->cores[i].thread;
  if (!thread) {
    describe_rates(run, kernel, out);
  } else if (!sts_waits_for_turn(thread)) {
    describe_need(run, thread->block.end, thread->block.span, out);
  } else if (out->length <= REPORT_LENGTH) {
    const sts_queue_spec *spec = &thread->block.end->queue->spec;
    sts_buffer_format(out, "%s\"%.24s\" waits for %s at the queue %.24s → %.24s",
                      out->length ? "; " : "", kernel->spec.name,
                      thread->block.cause == STS_BLOCKED_TICKET ? "a ticket that was not consumed"
                                                                : "an earlier commit",
                      run->kernels[spec->from].spec.name, run->kernels[spec->to].spec.name);
  }
}

// Kernels that are stuck with work in hand come first, since the rest only wait for them.
static void report_deadlock(sts_stream_core *core) {
  sts_stream *run = core->run;
  sts_buffer report = {0};
  for (int pass = 0; pass < 2; pass++) {
    for (sts_kernel *kernel = run->kernels; kernel < run->kernels + run->kernel_count; kernel++) {
      bool has_work = kernel->threads || sts_kernel_can_fire(kernel);
      if (!atomic_load(&kernel->ended) && has_work == (pass == 0))
        describe_kernel(run, kernel, &report);
    }
  }
  if (!atomic_exchange(&run->failed, true))
    sts_fail(&run->failure, "deadlock: %s", sts_buffer_view(&report));
  sts_buffer_free(&report);
  sts_stream_end(run, core->now);
}

// A cycle never gets all its tokens. It is done when it is idle, and its queues hold no more than
// they began with, or too little for a firing.
static bool is_drained(const sts_kernel *kernel) {
  if (kernel->threads || sts_kernel_can_fire(kernel)) return false;
  for (int i = 0; i < kernel->port_count[STS_INPUT]; i++) {
    const sts_queue *queue = kernel->ports[STS_INPUT][i]->queue;
    if (sts_queue_length(queue) >= queue->spec.least + queue->spec.initial) return false;
  }
  return true;
}

void sts_stream_conclude(sts_stream_core *core) {
  sts_stream *run = core->run;
  if (sts_stream_is_over(run)) return;
  for (int i = 0; i < run->kernel_count; i++) {
    if (atomic_load(&run->kernels[i].ended) || is_drained(&run->kernels[i])) continue;
    report_deadlock(core);
    return;
  }
  for (int i = 0; i < run->kernel_count; i++)
    if (!atomic_exchange(&run->kernels[i].ended, true)) announce_end(core, &run->kernels[i]);
}
