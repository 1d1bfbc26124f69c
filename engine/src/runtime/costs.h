// What the simulated clock charges for the runtime's own actions.
#ifndef STS_RUNTIME_COSTS_H
#define STS_RUNTIME_COSTS_H

#include "base/buffer.h"
#include "stealscope/common.h"

typedef enum { STS_CLOCK_SIMULATED, STS_CLOCK_REAL } sts_clock;

typedef struct {
  sts_ns spawn;
  sts_ns steal; // an attempt; never 0
  sts_ns remote_steal;
  sts_ns resume; // taking up a stolen frame
  sts_ns mug;
  sts_ns move; // of a core, from one job to another
  sts_ns wake; // of a core that had no job
  sts_ns start_job;
  sts_ns exit_job;
  sts_ns context_switch;
  sts_ns queue_operation, cache_line, thread_switch; // of stream programs
} sts_costs;

extern const sts_costs sts_ideal_costs, sts_typical_costs;

// The tables that a scenario can name, ended by NULL; and each by its place there.
extern const char *const sts_cost_table_names[];
sts_costs sts_cost_table(int index);

// The keys of a scenario's table of costs. Each is optional.
extern const sts_param sts_cost_params[];

// A row for a job's table of parameters, whose struct has the double at `offset`.
#define STS_COST_SCALE_PARAM(offset)                                                       \
  {                                                                                        \
    "cost_scale", STS_NUMBER, offset,                                                      \
        .optional = true, .min = 1e-3, .max = 1e4,                                         \
        .help = "Multiplies synthetic work, and a simulated kernel's costs; 1 by default." \
  }

// As a JSON object. Every cost, zero or not, so that it says exactly what was assumed.
void sts_write_costs(sts_buffer *out, const char *key, const sts_costs *costs);

#endif
