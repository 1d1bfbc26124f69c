// The gang model's trace events. Those about one activity name its job. Each slot also begins with
// an STS_EV_QUANTUM.
#ifndef STS_GANG_EVENTS_H
#define STS_GANG_EVENTS_H

typedef enum {
  // The program, at time 0. A name is STS_NONE where there is only a number.
  STS_EV_GANG_ACTIVITY = 64, // a = an activity, b = its name
  STS_EV_GANG_OBJECT = 65,   // a = an object, b = its name, c = the stage that uses it
  STS_EV_GANG_MEMBER = 66,   // a = an object, b = one of its members

  // Activity a begins stage c, at position d of its pattern; b = its given gang, or STS_NONE.
  STS_EV_GANG_PART = 67,

  // Decisions, which are never dropped.
  STS_EV_GANG_ROUND = 68, // a = its number, from 1; b = working sets; c = slots; detail = 1 if aged
  STS_EV_GANG_RATE = 69,  // of object a by activity b, if not 0: value; detail = sts_gang_verdict
  STS_EV_GANG_SET = 70,   // activity a is now in the working set led by b, or STS_NONE
  STS_EV_GANG_SLOT = 71,  // a = its place in the round, b = its activities; detail = 1: alternative
  STS_EV_GANG_BATCH = 72, // batch a, from 1, has ended; detail = 1 if it was warm-up

  // detail = sts_gang_core_state, a = the activity, b = the object at which it busy waits
  STS_EV_GANG_STATE = 80,
} sts_gang_trace_kind;

typedef enum {
  STS_GANG_IDLE,
  STS_GANG_COMPUTING,
  STS_GANG_BUSY_WAITING,
  STS_GANG_SWITCHING,
  STS_GANG_STATE_COUNT,
} sts_gang_core_state;

#endif
