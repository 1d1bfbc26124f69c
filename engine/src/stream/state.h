// A stream run, as the files of this folder share it.
#ifndef STS_STREAM_STATE_H
#define STS_STREAM_STATE_H

#include "base/random.h"
#include "hardware/hardware.h"
#include "platform/clock.h"
#include "platform/topology.h"
#include "runtime/threads.h"
#include "stream/queue.h"
#include "stream/stream.h"

// A stall of this length counts as one of PRS's waiting events, under both clocks.
#define STS_WAITING_EVENT 100

typedef struct sts_stream_core sts_stream_core;

typedef struct {
  _Alignas(STS_CACHE_LINE) sts_spin_lock lock;
  sts_kernel_thread *first_ready, *last_ready; // these four under the lock
  int ready, threads;
  sts_ns last_fired;
  atomic_bool ended;
  int64_t fired; // sequential: by its one thread. Static: before this round
  _Alignas(STS_CACHE_LINE) sts_kernel_spec spec;
  sts_queue_end *ports[2][STS_MAX_PORTS]; // by sts_side
  int port_count[2];
  int index;
  double cost_scale;
  int64_t quota, planned; // static: firings in a full round, and in this one
  sts_shared_line line;   // its lock's, under a model of the memory
} sts_kernel;

// It belongs to the core that runs it, or else to whoever holds its kernel's lock.
struct sts_kernel_thread {
  sts_kernel *kernel;
  sts_stream_core *core;
  sts_kernel_thread *next_ready;
  int point;
  bool fired;
  bool touched;      // this firing has had an effect on a queue
  uint32_t ticketed; // the ports at which it has used its ticket, a bit each
  int uncommitted;
  int64_t firing, ticket;
  sts_ns last_fired;
  sts_ns waiting_since, longest_wait; // for its turn; the first is -1 when it is not waiting
  struct {
    sts_stream_block cause;
    sts_queue_end *end;
    int64_t span;
    const sts_access *access;
  } block;
  _Alignas(16) char frame[];
};

typedef struct {
  int64_t first, count;
} sts_firing_range;

struct sts_stream_core {
  _Alignas(STS_CACHE_LINE) sts_stream *run;
  int index;
  sts_kernel *kernel; // that it runs, or will ask for a thread
  sts_kernel_thread *thread, *spare;
  int fruitless; // moves since it last had an effect
  bool resting;  // it takes no step until sts_stream_can_wake

  // Simulated, a core runs ahead of the run by what it has been charged, and lets the others catch
  // up before it touches anything shared.
  sts_ns now, since;
  sts_stream_state state;
  sts_trace_event shown; // its last STS_EV_STREAM_STATE
  sts_stream_tally tally;
  sts_random random;
  bool delivery_due; // it has reserved items, which have yet to reach it
  sts_delivery delivery;

  sts_firing_range *shares; // static: by kernel, counted from the round's first firing
  double load;              // estimated, of those shares
  int next_kernel;
  int64_t done, round; // of that kernel's share; the round that it is in or waits for

  sts_quick_clock quick;
  sts_parker parker;
  sts_trace_ring *ring;
};

// A job's queues, as the model of the memory sees them.
typedef struct {
  sts_tenant *tenant;
  double bytes;
} sts_stream_data;

struct sts_stream {
  sts_stream_options options;
  sts_kernel *kernels;
  sts_queue *queues;
  sts_stream_core *cores;
  int kernel_count, queue_count;
  size_t frame_size;

  _Atomic sts_ns end; // STS_NEVER until it is over
  atomic_bool failed;
  sts_error failure; // written by whoever set `failed`

  sts_event_queue events; // simulated: the cores, and then the hardware's actors
  sts_ns now;
  uint64_t resting_cores[STS_MAX_CORES / 64 + 1]; // a bit for each, and a word to spare
  sts_hardware *hardware;                         // or NULL
  sts_stream_data *data;                          // by job
  int job_count;

  sts_ns origin; // real
  atomic_bool started;
  sts_threads host_threads;
  bool oversubscribed;
  sts_parker driver;

  _Alignas(STS_CACHE_LINE) pthread_mutex_t rest_lock;
  int resting;
  atomic_int kernels_ended, threads, peak_threads;
  atomic_int arrived; // at the barrier
  _Atomic int64_t round;
};

static inline bool sts_stream_is_real(const sts_stream *run) {
  return run->options.clock == STS_CLOCK_REAL;
}

static inline bool sts_stream_is_static(const sts_stream *run) {
  return run->options.scheduler.scheme == STS_STATIC;
}

static inline bool sts_stream_is_over(const sts_stream *run) {
  return atomic_load(&run->end) != STS_NEVER;
}

static inline bool sts_stream_is_ahead(const sts_stream_core *core) {
  return !sts_stream_is_real(core->run) && (core->now > core->run->now || core->delivery_due);
}

static inline void sts_stream_charge(sts_stream_core *core, sts_ns cost) {
  if (!sts_stream_is_real(core->run)) core->now += cost;
}

// Simulated: waits for the line, and keeps it for that long.
static inline void sts_stream_take_turn(sts_stream_core *core, sts_shared_line *line,
                                        sts_ns length) {
  if (line->free_at > core->now) core->now = line->free_at;
  core->now += length;
  *line = (sts_shared_line){core->now, core->index};
}

// Simulated: the first resting core from this one on, or the number of cores.
static inline int sts_stream_next_resting(const sts_stream *run, int from) {
  uint64_t bits = run->resting_cores[from / 64] >> from % 64;
  while (!bits) {
    from += 64 - from % 64;
    if (from >= run->options.cores) return run->options.cores;
    bits = run->resting_cores[from / 64];
  }
  return from + __builtin_ctzll(bits);
}

// The kernel at the far end of the queue.
static inline sts_kernel *sts_kernel_across(const sts_stream *run, const sts_queue_end *end) {
  return &run->kernels[end->side == STS_INPUT ? end->queue->spec.from : end->queue->spec.to];
}

// Whether a new thread would get past its first reserve. Only for a sequential kernel with no
// thread, or a parallel one.
static inline bool sts_kernel_can_fire(const sts_kernel *kernel) {
  const sts_queue_end *input = kernel->ports[STS_INPUT][0];
  return input ? sts_queue_available(input) >= input->queue->spec.least
               : kernel->fired < kernel->spec.firings;
}

static inline bool sts_waits_for_turn(const sts_kernel_thread *thread) {
  return thread->block.cause == STS_BLOCKED_TICKET || thread->block.cause == STS_BLOCKED_COMMIT;
}

// Each file uses only those that come before it here; calls.c and stream.c come last.

// account.c
double sts_stream_slowdown(const sts_stream_core *core);
// Real: spins for that long, or until the run is over.
void sts_stream_burn(const sts_stream *run, sts_ns duration);
void sts_stream_read_clock(sts_stream_core *core);
void sts_stream_enter(sts_stream_core *core, sts_stream_state state);
void sts_stream_record(sts_stream_core *core, int kernel, sts_trace_event event);
void sts_stream_record_length(sts_stream_core *core, const sts_queue *queue);
void sts_stream_record_program(sts_stream *run);
void sts_stream_turn_to(sts_stream_core *core, sts_kernel *kernel, sts_stream_move reason,
                        const sts_queue_end *cause, double probability);

// readiness.c
bool sts_kernel_allows_thread(const sts_kernel *kernel);
bool sts_thread_can_go(const sts_kernel_thread *thread);
// Some suspended thread of the kernel is not just waiting for its turn.
bool sts_kernel_has_alternative(sts_kernel *kernel);
bool sts_stream_has_work(sts_stream *run);
bool sts_stream_can_wake(sts_stream_core *core);
void sts_stream_wake(sts_stream_core *core);
// Wakes the cores for which something that `core` did may have made work.
void sts_stream_rouse(sts_stream_core *core);

// ending.c
void sts_stream_end(sts_stream *run, sts_ns time);
// Ends the run because the core's kernel broke a rule. Returns false.
bool sts_stream_fault(sts_stream_core *core, const char *what);
// Ends it if it has a token from every input, and nothing left to do.
void sts_stream_try_ending(sts_stream_core *core, sts_kernel *kernel);
// Nothing can fire any more: ends the cycles, or reports a deadlock. No other core may be active.
void sts_stream_conclude(sts_stream_core *core);

// traffic.c. All but the first three need a model of the memory.
bool sts_stream_traffic_init(sts_stream *run);
void sts_stream_traffic_destroy(sts_stream *run);
// Charges for taking the cache line with its kernel's threads from the core that had it last.
void sts_stream_fetch_threads(sts_stream_core *core);
// The core has reserved these items, to write or to read.
void sts_stream_note_items(sts_stream_core *core, const sts_access *access);
// Starts the delivery that is due. If true, the hardware will say when to stop it.
bool sts_stream_traffic_start(sts_stream_core *core);
void sts_stream_traffic_stop(sts_stream_core *core);
// Of moving the cache lines that an operation at `end` needs, from their last owner and their
// pollers.
sts_ns sts_stream_lines_time(const sts_stream_core *core, const sts_queue_end *end,
                             bool served_ticket, bool committed);

// threads.c
// Gives the core a suspended or a new thread of its kernel, if the kernel allows one.
bool sts_stream_take_thread(sts_stream_core *core);
void sts_stream_begin_firing(sts_kernel_thread *thread);
// Runs the core's thread. True once it has fired, and the other cores have caught up.
bool sts_stream_resume(sts_stream_core *core);
void sts_stream_suspend_thread(sts_stream_core *core);
void sts_stream_delete_thread(sts_stream_core *core);

// dynamic.c and static.c
void sts_stream_place(sts_stream_core *core);
void sts_stream_step_dynamic(sts_stream_core *core);
void sts_stream_step_static(sts_stream_core *core);

// simulated.c
int sts_stream_simulate_event(void *opaque);
// Charges a successful operation at `end`.
void sts_stream_charge_operation(sts_stream_core *core, sts_queue_end *end, bool served_ticket,
                                 bool committed);

// real.c
bool sts_stream_start_threads(sts_stream *run, sts_error *error);

#endif
