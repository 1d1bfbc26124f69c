// What the thread that drives a run does with a budget of host time, under each clock.
#ifndef STS_RUNTIME_DRIVE_H
#define STS_RUNTIME_DRIVE_H

#include "platform/thread.h"
#include "trace/trace.h"

typedef struct {
  void *run;
  bool (*is_over)(const void *run);
  sts_trace *trace;    // may be NULL
  sts_ns drain_period; // on the real clock: shorter than its threads take to fill their rings
} sts_driven;

// `take_event` handles the next event, moves `*now` to it, and returns how many steps that took.
void sts_drive_simulated(sts_driven driven, int (*take_event)(void *run), const sts_ns *now,
                         sts_ns budget);

// Sleeps, and drains the trace now and then; once even with no budget. Whoever ends the run unparks
// `driver`.
void sts_drive_real(sts_driven driven, sts_parker *driver, sts_ns origin, sts_ns budget);

#endif
