// Policies. A desire rule maps one job's measurements to a number of cores; a policy (an
// allocator) answers events by giving cores to jobs. The engine makes one call at a time.
#ifndef STEALSCOPE_POLICY_H
#define STEALSCOPE_POLICY_H

#include "common.h"

typedef struct sts_machine sts_machine;
typedef struct sts_job sts_job;

// One job over the quantum that has just ended, or over the part of it since the job arrived.
typedef struct {
  int64_t quantum;    // machine-wide, from 1
  sts_ns length;      // the time that really passed
  double desire;      // as the rule last returned it; 1 at first
  int request;        // the whole cores that were asked for
  double allotment;   // mean cores granted
  double busy;        // mean cores working or mugging
  double ready;       // mean ready frames
  double utilization; // the busy share of the cores held
  double steals;      // steal attempts, failed ones too
  double frames;      // ready and running frames at the end
  int cores;          // available on the machine
} sts_measurements;

typedef struct {
  double cores;
  const char *reason; // a constant word for the branch taken, such as "inefficient"; or NULL
} sts_desire;

typedef enum { STS_ROUND_NEAREST, STS_ROUND_UP } sts_rounding;

typedef struct {
  const char *name;
  const char *help;
  const sts_param *params;
  size_t config_size;
  size_t state_size;     // zeroed memory kept for each job
  sts_rounding rounding; // from the desire to the request, which is at least 1
  sts_desire (*next)(const void *config, void *state, const sts_measurements *last);
} sts_desire_rule;

typedef enum { STS_JOB_STARTS, STS_JOB_EXITS, STS_TIMER, STS_REQUEST } sts_event_kind;

typedef struct {
  sts_event_kind kind;
  sts_job *job; // NULL for the timer, and for a request that concerns the whole machine
  sts_ns time;
} sts_event;

typedef struct {
  const char *name;
  const char *help;
  const sts_param *params;
  size_t config_size;
  size_t state_size; // zeroed memory kept for the run
  void (*decide)(sts_machine *machine, const sts_event *event, const void *config, void *state);
} sts_policy;

// What a periodic task needs. Each release must finish within the period then in force.
typedef struct {
  sts_ns work, span; // of one release; 0 if the workload does not know them
  sts_ns period;     // the shortest, which it would like
  sts_ns max_period; // the longest that it can bear
  double elasticity;
} sts_demand;

#endif
