// The events of a trace. docs/formats.md describes the file that holds them.
#ifndef STS_TRACE_EVENTS_H
#define STS_TRACE_EVENTS_H

#include "stealscope/policy.h"

#define STS_NO_CORE UINT16_MAX
#define STS_NONE UINT32_MAX // no job, deque, frame or name
#define STS_NO_ARGUMENT INT32_MIN

// 32 bytes, little-endian. `value` shares its bytes with `c` and `d`.
typedef struct {
  sts_ns time;
  uint8_t kind;
  uint8_t detail;
  uint16_t core;
  uint32_t job; // its index in the run's result
  uint32_t a, b;
  union {
    struct {
      uint32_t c, d;
    };
    double value;
  };
} sts_trace_event;

// Where an event names a frame: a = its id, b = its argument (signed), c = its task's name.
// Deque ids are unique within their job. Numbers are never reused: 64 to 95 belong to the gang
// model, and 96 to 127 to streams.
typedef enum {
  // Decisions, which are never dropped.
  STS_EV_QUANTUM = 1,     // a quantum begins; a = its number, from 1. Those with no job are skipped
  STS_EV_JOB_ARRIVES = 2, // a = its name, b = its workload's name, value = parallelism or 0
  STS_EV_JOB_ENDS = 3,    // detail = 1 if it was killed
  STS_EV_INPUT = 4,       // a measurement of the quantum just ended; detail = sts_input, value
  STS_EV_DESIRE = 5,      // value = the new desire, a = the request, b = the reason's name
  STS_EV_DECISION = 6,    // the policy is asked; detail = sts_event_kind, a = cores available
  STS_EV_ROUND = 7,       // of DEQ; a = cores left, b = jobs left, value = the share of weight 1
  STS_EV_DEAL = 8,        // in that round a job gets a cores; detail = sts_deal
  STS_EV_ALLOTMENT = 9,   // a job's allotment changed; a = new, b = old
  STS_EV_GRANT = 10,      // a core is promised to a job, or to none; it moves when it can
  STS_EV_CORES = 11,      // a = cores available from now on
  STS_EV_RELEASE = 12,    // of a periodic task; a = which time, value = its deadline as of now
  STS_EV_RELEASE_ENDS = 13, // a = which time, detail = 1 if it missed its deadline
  STS_EV_RETUNE = 14,       // the scheduler changes; a = the name that holds its JSON description
  STS_EV_GAP = 15,          // a events of this core were dropped before this one
  STS_EV_DETAIL = 16,       // frame events start (detail = 1) or stop (0)

  // Workers, at the `schedule` level. With `ws` on the real clock, `core` numbers threads.
  STS_EV_STATE = 20,  // detail = sts_worker_state; job and a = deque that the core now has
  STS_EV_STEAL = 21,  // a frame; d = the victim's core << 16 | the victim's deque
  STS_EV_PROBE = 22,  // a failed attempt; a = the victim's core. Only a thief's first few are kept
  STS_EV_ORPHAN = 23, // the suspended frame; d = the deque left behind
  STS_EV_MUG = 24,    // the suspended frame; d = the deque taken
  // A deque as it stands: the running or suspended frame (a = STS_NONE without one), and
  // d = its length. Its frames follow, top first; of a long one, only both ends.
  STS_EV_SNAPSHOT = 25,       // it is the deque of `core`; with no core, greedy's queue for the job
  STS_EV_SNAPSHOT_FRAME = 26, // a frame; d = its position from the top
  STS_EV_RUN = 27,            // a frame starts or resumes on this core; detail = sts_run_cause

  // At the `frames` level. Pushes and pops are on the core's deque (greedy: the job's queue).
  STS_EV_FRAME = 40,  // a frame is created and runs; d = its parent, detail = 1 if spawned
  STS_EV_PUSH = 41,   // a frame
  STS_EV_POP = 42,    // a frame, which then runs
  STS_EV_RETURN = 43, // a frame
  STS_EV_SYNC = 44,   // a frame; detail = 1 if it must wait, and leaves the core
  STS_EV_COST = 45,   // a = a frame, value = nanoseconds of work, declared or else just measured
} sts_trace_kind;

typedef enum {
  STS_INPUT_DESIRE,
  STS_INPUT_ALLOTMENT,
  STS_INPUT_BUSY,
  STS_INPUT_READY,
  STS_INPUT_UTILIZATION,
  STS_INPUT_STEALS,
  STS_INPUT_FRAMES,
} sts_input;

// The papers' four states are the first four. A parked thief counts as stealing.
typedef enum {
  STS_SLEEPING,
  STS_WORKING,
  STS_STEALING,
  STS_MUGGING,
  STS_PARKED,
  STS_OVERHEAD, // moving to a job, starting or ending one, or switching context
  STS_STATE_COUNT,
} sts_worker_state;

typedef enum {
  STS_RUN_ROOT,
  STS_RUN_JOINED, // its last child finished while it waited at a sync
  STS_RUN_CALLER, // its callee returned; `frames` level only
  STS_RUN_TAKEN,  // from greedy's queue
} sts_run_cause;

#endif
