// One run of fork-join jobs under one scheduler, on either clock.
//
// Create it, post what will happen, start it, advance it until it is over, finish it. More can be
// posted while it runs. One thread makes these calls, except that with `retired` any may post.
#ifndef STS_FORKJOIN_FORKJOIN_H
#define STS_FORKJOIN_FORKJOIN_H

#include "forkjoin/submission.h"
#include "policy/scheduler.h"
#include "runtime/costs.h"
#include "runtime/share.h"
#include "trace/trace.h"

// With `ws` on the real clock, cores times simultaneous jobs may not pass this.
#define STS_MAX_THREADS 4096

typedef struct {
  sts_clock clock;
  int cores;   // the most that will ever be available, and how many are at first
  int sockets; // simulated; 0 is 1
  uint64_t seed;
  sts_ns quantum;
  sts_costs costs; // on the real clock only `steal` is used, to credit parked thieves
  const sts_scheduler *scheduler;
  sts_trace *trace; // or NULL
  bool series;
  bool pin;
  bool checking;       // resume every task at every spawn, so that a lost local shows at once
  size_t frame_memory; // the most bytes that frames may take; 0 for the default
  sts_share share;     // on the real clock

  // If set, the run goes on with no jobs until it is stopped, and hands each job back here, from
  // any thread, for the submitter to conclude. It must not call into the run.
  void (*retired)(void *context, sts_submission *submission);
  void *context;
} sts_forkjoin_options;

typedef enum {
  STS_ARRIVE,
  STS_KILL,
  STS_SET_CORES,
  STS_SET_DEMAND,
  STS_RETUNE,
  STS_RELEASE, // of a periodic task; the run posts these itself
} sts_action_kind;

// Actions at one time happen in the order posted, after a quantum boundary at that time. One
// whose time has passed happens at once. What it points to must last until the run is destroyed,
// or until the job has been handed back.
typedef struct {
  sts_action_kind kind;
  sts_ns time;
  sts_submission *job;            // to arrive, kill or set the demand of
  int cores;                      // to set, from 0 up to the options' cores
  sts_demand demand;              // to set; its work and span are ignored
  const sts_scheduler *scheduler; // to retune to; of the same sharing
} sts_action;

typedef struct {
  sts_ns now;
  size_t jobs_ended;
  int64_t steals, mugs; // of the jobs that have ended
  int64_t moves;        // times that a core went to serve another job than its last
  int64_t quanta;       // whole ones
  sts_ns quanta_length; // their total, as really achieved
  int threads;          // workers started on the real clock
} sts_forkjoin_totals;

typedef struct sts_forkjoin sts_forkjoin;

sts_forkjoin *sts_forkjoin_create(const sts_forkjoin_options *options, sts_error *error);
bool sts_forkjoin_post(sts_forkjoin *run, const sts_action *action, sts_error *error);
bool sts_forkjoin_start(sts_forkjoin *run, sts_error *error);
// Simulates, or waits and drains the trace, for about `budget` of host time. False once it is over.
bool sts_forkjoin_advance(sts_forkjoin *run, sts_ns budget);
// Bounds the cache and the bandwidth of all its jobs together, before it returns.
bool sts_forkjoin_cap(sts_forkjoin *run, sts_partition ceiling, sts_error *error);
// Kills every job, and drops what was still to happen.
void sts_forkjoin_stop(sts_forkjoin *run);
sts_forkjoin_totals sts_forkjoin_progress(sts_forkjoin *run);
// Ends the threads and verifies the answers. False if the run failed; a wrong answer is a verdict.
bool sts_forkjoin_finish(sts_forkjoin *run, sts_error *error);
// After finishing: where one core's time went, by state, while it served jobs.
void sts_forkjoin_core_time(const sts_forkjoin *run, int core, sts_ns time[STS_STATE_COUNT]);
void sts_forkjoin_destroy(sts_forkjoin *run);

#endif
