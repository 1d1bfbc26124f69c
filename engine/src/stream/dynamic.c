// The dynamic schedulers: random stealing, and section 3.1's QES, PSS and PRS.
#include "stream/state.h"

static sts_kernel *random_kernel(sts_stream_core *core) {
  return &core->run->kernels[sts_random_below(&core->random, (uint32_t)core->run->kernel_count)];
}

static void turn_at_random(sts_stream_core *core, sts_stream_move reason,
                           const sts_queue_end *cause) {
  sts_stream_turn_to(core, random_kernel(core), reason, cause, 1.0 / core->run->kernel_count);
}

// Section 3.1.1: a starting kernel each, and for the other cores a random parallel kernel.
void sts_stream_place(sts_stream_core *core) {
  sts_stream *run = core->run;
  int starting = 0, parallel = 0;
  for (sts_kernel *kernel = run->kernels; kernel < run->kernels + run->kernel_count; kernel++) {
    parallel += kernel->spec.kind != STS_SEQUENTIAL;
    if (!kernel->port_count[STS_INPUT] && starting++ == core->index) {
      sts_stream_turn_to(core, kernel, STS_MOVE_START, NULL, 1);
      return;
    }
  }
  sts_kernel *kernel = random_kernel(core);
  while (parallel && kernel->spec.kind == STS_SEQUENTIAL)
    kernel = random_kernel(core);
  sts_stream_turn_to(core, kernel, STS_MOVE_START, NULL,
                     1.0 / (parallel ? parallel : run->kernel_count));
}

// The paper's cores search for ever. These stop once in a while to see if there is anything to
// find, and if there is they start afresh, since QES can go round in a circle.
static void search(sts_stream_core *core) {
  if (++core->fruitless > core->run->kernel_count + 4) {
    core->fruitless = 0;
    core->resting = !sts_stream_has_work(core->run);
    if (core->resting)
      sts_stream_enter(core, STS_IN_IDLE);
    else
      turn_at_random(core, STS_MOVE_NO_THREAD, NULL);
  } else if (!sts_stream_take_thread(core)) {
    turn_at_random(core, STS_MOVE_NO_THREAD, NULL);
  }
}

// Algorithm 1, lines 1 to 5. Going round threads that all wait is the same as waiting.
static void stall(sts_stream_core *core) {
  sts_stream_enter(core, STS_IN_STALL);
  core->resting = !sts_kernel_has_alternative(core->kernel);
  if (core->resting) return;
  sts_stream_fetch_threads(core); // now, so that it does not hold the line through the switch
  sts_stream_charge(core, core->run->options.costs.thread_switch);
  sts_stream_suspend_thread(core);
  sts_stream_take_thread(core);
}

// Lines 7 to 10. A thread that has had no effect is as good as a new one.
static void leave(sts_stream_core *core) {
  const sts_kernel_thread *thread = core->thread;
  const sts_queue_end *end = thread->block.end;
  bool empty = thread->block.cause == STS_BLOCKED_EMPTY;
  if (empty && !thread->touched && thread->block.span <= end->queue->spec.least)
    sts_stream_delete_thread(core);
  else
    sts_stream_suspend_thread(core);
  if (core->run->options.scheduler.scheme == STS_RANDOM_STEALING)
    turn_at_random(core, STS_MOVE_STEAL, end);
  else
    sts_stream_turn_to(core, sts_kernel_across(core->run, end),
                       empty ? STS_MOVE_EMPTY : STS_MOVE_FULL, end, 1);
}

// Section 3.1.3: a coin picks the direction, and then the move has probability 1 - 2F for the
// emptiest input, or 2F - 1 for the fullest output.
static bool speculate(sts_stream_core *core) {
  const sts_kernel *kernel = core->kernel;
  sts_side side = sts_random_below(&core->random, 2) ? STS_OUTPUT : STS_INPUT;
  const sts_queue_end *worst = NULL;
  double probability = 0;
  for (int i = 0; i < kernel->port_count[side]; i++) {
    const sts_queue *queue = kernel->ports[side][i]->queue;
    double fill = (double)sts_queue_length(queue) / (double)queue->spec.capacity;
    double imbalance = side == STS_INPUT ? 1 - 2 * fill : 2 * fill - 1;
    if (imbalance <= probability) continue;
    probability = imbalance;
    worst = kernel->ports[side][i];
  }
  if (!worst || sts_random_unit(&core->random) >= probability) return false;
  sts_stream_delete_thread(core);
  sts_stream_turn_to(core, sts_kernel_across(core->run, worst),
                     side == STS_INPUT ? STS_MOVE_PSS_BACKWARD : STS_MOVE_PSS_FORWARD, worst,
                     probability / 2);
  return true;
}

// Section 3.1.4: min(T / C, 1).
static bool give_up_waiting(sts_stream_core *core) {
  int64_t waits = core->thread->longest_wait / STS_WAITING_EVENT;
  double probability = (double)waits / (double)core->run->options.scheduler.wait_limit;
  if (!waits || sts_random_unit(&core->random) >= probability) return false;
  sts_stream_delete_thread(core);
  sts_stream_turn_to(core, random_kernel(core), STS_MOVE_PRS, NULL,
                     probability < 1 ? probability : 1);
  return true;
}

static void after_firing(sts_stream_core *core) {
  sts_kernel *kernel = core->kernel;
  sts_stream_scheme scheme = core->run->options.scheduler.scheme;
  if (kernel->spec.kind != STS_SEQUENTIAL) {
    if (scheme >= STS_QES_PSS && speculate(core)) return;
    if (scheme == STS_QES_PSS_PRS && give_up_waiting(core)) return;
  } else if (++kernel->fired == kernel->spec.firings && !kernel->port_count[STS_INPUT]) {
    sts_stream_delete_thread(core);
    return;
  }
  sts_stream_begin_firing(core->thread);
}

void sts_stream_step_dynamic(sts_stream_core *core) {
  if (!core->thread)
    search(core);
  else if (sts_stream_resume(core))
    after_firing(core);
  else if (sts_waits_for_turn(core->thread) && !core->run->options.scheduler.steal_on_stall)
    stall(core);
  else if (core->thread->block.cause != STS_NOT_BLOCKED)
    leave(core);
}
