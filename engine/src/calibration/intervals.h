// Reads latencies off a run's trace, as the time between two of its events. Each therefore includes
// the cost of tracing, a few tens of nanoseconds an event.
#ifndef STS_CALIBRATION_INTERVALS_H
#define STS_CALIBRATION_INTERVALS_H

#include "calibration/latencies.h"
#include "platform/topology.h"
#include "trace/events.h"

// Starts zeroed, but for the first two fields.
typedef struct {
  sts_latencies *latencies;
  unsigned wanted; // a bit for each sts_latency

  sts_ns arrival, orphaning; // the latest
  struct sts_core_history {
    sts_worker_state state, state_at_grant;
    sts_ns since, granted_at;
    bool grant_pending;
    uint32_t granted_job;
    bool was_working; // just before its present state
    uint8_t found;    // the kind of event by which it has found work in this state, or 0
    int victim;
  } cores[STS_MAX_CORES];
} sts_intervals;

// For a trace's `observe`; the context is an sts_intervals.
void sts_intervals_observe(void *context, const sts_trace_event *event);

#endif
