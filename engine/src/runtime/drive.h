// What the thread that drives a run does with a budget of host time, under each clock.
#ifndef STS_RUNTIME_DRIVE_H
#define STS_RUNTIME_DRIVE_H

#include "platform/thread.h"
#include "trace/trace.h"

typedef struct {
  void *run;
  bool (*is_over)(const void *run);
  sts_trace *trace; // may be NULL
} sts_driven;

// `step` handles the next event, and returns its time.
void sts_drive_simulated(sts_driven driven, sts_ns (*step)(void *run), sts_ns budget);

// Sleeps, and drains the trace now and then. Whoever ends the run unparks `driver`.
void sts_drive_real(sts_driven driven, sts_parker *driver, sts_ns origin, sts_ns budget);

#endif
