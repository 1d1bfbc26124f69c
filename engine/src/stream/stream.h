// Runs a stream program under one scheduler, on either clock.
#ifndef STS_STREAM_STREAM_H
#define STS_STREAM_STREAM_H

#include "hardware/memory.h"
#include "runtime/costs.h"
#include "stealscope/stream.h"
#include "stream/events.h"
#include "trace/trace.h"

typedef enum {
  STS_RANDOM_STEALING,
  STS_QES,
  STS_QES_PSS,
  STS_QES_PSS_PRS,
  STS_STATIC,
  STS_STREAM_SCHEME_COUNT,
} sts_stream_scheme;

typedef enum { STS_TICKETS_SCALABLE, STS_TICKETS_NAIVE } sts_ticket_design;

typedef struct {
  sts_stream_scheme scheme;
  int tickets;         // an sts_ticket_design
  double queue_scale;  // of the queues that have no capacity of their own
  int64_t wait_limit;  // PRS's C
  bool steal_on_stall; // random stealing also leaves a thread that waits for its turn
} sts_stream_scheduler;

typedef struct {
  const char *name, *title, *help;
  const sts_param *params; // of an sts_stream_scheduler
} sts_stream_preset;

extern const sts_stream_preset sts_stream_presets[STS_STREAM_SCHEME_COUNT];

typedef struct {
  const sts_stream_program *program;
  sts_stream_scheduler scheduler;
  sts_clock clock;
  sts_costs costs;
  const sts_memory *memory; // NULL for no model of it
  int cores, sockets;
  double slowdown;           // of core 0's kernels; 0 or 1 for none
  const double *cost_scales; // by job, of its declared costs and synthetic work; NULL for all 1
  uint64_t seed;
  sts_trace *trace; // may be NULL
  bool pin;
  bool whole_pops; // a promise that pops are as declared unless they vary, which spares copying
} sts_stream_options;

typedef struct {
  sts_ns time[STS_STREAM_STATE_COUNT];
  sts_ns work;        // the application's time, less what a slowed core added
  sts_ns stalled;     // the part of that which waited for items to come
  sts_ns thread_time; // the lifetimes of threads; only the sum over all cores has a meaning
  int64_t moves[STS_MOVE_COUNT];
  int64_t firings;
} sts_stream_tally;

typedef struct sts_stream sts_stream;

// Refuses a malformed program, queues too large, and an irregular graph for a static schedule.
bool sts_stream_check(const sts_stream_options *options, sts_error *error);

// The program outlasts the run.
sts_stream *sts_stream_start(const sts_stream_options *options, sts_error *error);
// False once the run is over.
bool sts_stream_advance(sts_stream *run, sts_ns budget);
sts_ns sts_stream_now(const sts_stream *run);
void sts_stream_stop(sts_stream *run);
// When the kernel last fired, or -1 if it has not ended.
sts_ns sts_stream_kernel_end(const sts_stream *run, int kernel);
// Closes the accounts. False, with the report, if the run deadlocked or a kernel broke a rule.
bool sts_stream_finish(sts_stream *run, sts_error *error);
const sts_stream_tally *sts_stream_tally_of(const sts_stream *run, int core);
int sts_stream_peak_threads(const sts_stream *run);
void sts_stream_destroy(sts_stream *run);

#endif
