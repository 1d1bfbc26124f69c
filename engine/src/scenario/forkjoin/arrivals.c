// Turns an entry's batches and arrival process into jobs with times.
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/number.h"
#include "base/params.h"
#include "base/random.h"
#include "scenario/forkjoin/plan.h"

typedef struct {
  int64_t count;
  sts_ns every;
  double rate, load;
} arrival_keys;

const sts_param sts_arrival_params[] = {
    {"count", STS_INTEGER, offsetof(arrival_keys, count), .min = 1, .max = STS_MAX_JOBS,
     .help = "How many times the job, or its batch of copies, arrives."},
    {"every", STS_DURATION, offsetof(arrival_keys, every), .optional = true, .min = 1,
     .help = "They arrive at this interval."},
    {"rate", STS_NUMBER, offsetof(arrival_keys, rate), .optional = true, .min = 1e-9, .max = 1e9,
     .symbol = "λ", .help = "They arrive as a Poisson process, this many a second."},
    {"load", STS_NUMBER, offsetof(arrival_keys, load), .optional = true, .min = 1e-6, .max = 1000,
     .help = "They arrive as a Poisson process that offers this share of the cores."},
    {0},
};

static bool read_process(const sts_json *arrivals, arrival_keys *keys, sts_error *error) {
  if (!sts_params_read_one(arrivals, sts_arrival_params, keys, "\"arrivals\"", error)) return false;
  return (keys->every > 0) + (keys->rate > 0) + (keys->load > 0) == 1 ||
         sts_refuse_at(error, arrivals,
                       "\"arrivals\" needs exactly one of \"every\", \"rate\" and \"load\"");
}

// `totals` are the running sums of the kinds' shares.
static size_t draw(sts_random *random, const double *totals, size_t count) {
  double point = sts_random_unit(random) * totals[count - 1];
  size_t low = 0, high = count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (point < totals[middle])
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static bool draw_jobs(sts_plan *plan, sts_job_kind *kinds, size_t count, size_t jobs,
                      sts_random random) {
  if (!STS_RESERVE(plan->jobs, plan->job_capacity, plan->job_count + jobs)) return false;
  double *totals = calloc(count, sizeof *totals);
  bool ok = totals != NULL;
  for (size_t i = 0; ok && i < count; i++)
    totals[i] = kinds[i].share + (i ? totals[i - 1] : 0);
  for (size_t i = 0; ok && i < jobs; i++) {
    sts_job_kind *kind = &kinds[draw(&random, totals, count)];
    const char *name = sts_plan_name_job(plan, kind->name);
    plan->jobs[plan->job_count++] = (sts_planned_job){kind, name};
    kind->count++;
    ok = name != NULL;
  }
  free(totals);
  return ok;
}

// The mean gap at which the jobs from `first` on offer the load.
static bool gap_for_load(const sts_plan *plan, size_t first, const arrival_keys *keys,
                         const sts_json *where, double *gap, sts_error *error) {
  double work = 0;
  for (size_t job = first; job < plan->job_count; job++) {
    const sts_job_kind *kind = plan->jobs[job].kind;
    sts_ns own = sts_plan_shape(plan, job).work;
    if (own < 0)
      return sts_refuse_key(error, where,
                            "\"load\" needs each job's work, which %s cannot tell without running; "
                            "give a \"rate\" instead",
                            kind->workload->name);
    work += (double)own * (kind->releases ? kind->releases : 1);
  }
  *gap = work / (double)keys->count / (keys->load * plan->scenario->cores);
  return true;
}

bool sts_plan_add_arrivals(sts_plan *plan, sts_job_kind *kinds, size_t count, int64_t copies,
                           sts_ns start, const sts_json *arrivals, sts_error *error) {
  arrival_keys keys = {.count = 1};
  if (arrivals && !read_process(arrivals, &keys, error)) return false;
  if (keys.count * copies + (int64_t)plan->job_count > STS_MAX_JOBS)
    return sts_refuse(error, "this makes more than the limit of %d jobs", STS_MAX_JOBS);

  // Two streams, so that a change to the mix or the rate leaves the other's draws as they were.
  uint64_t seed = plan->scenario->seed, stream = 2 * (uint64_t)plan->entries++;
  sts_random times = sts_random_for(seed, STS_STREAM_ARRIVALS, stream);
  size_t first = plan->job_count;
  if (!draw_jobs(plan, kinds, count, (size_t)(keys.count * copies),
                 sts_random_for(seed, STS_STREAM_ARRIVALS, stream + 1)))
    return sts_out_of_memory(error);

  double mean_gap = keys.rate > 0 ? STS_SECOND / keys.rate : 0;
  if (keys.load > 0 &&
      !gap_for_load(plan, first, &keys, sts_json_get(arrivals, "load"), &mean_gap, error))
    return false;
  sts_ns time = start;
  for (size_t job = first; job < plan->job_count; time += keys.every) {
    if (mean_gap > 0)
      time += llround(fmin(sts_random_exponential(&times, mean_gap), 2.0 * STS_MAX_DURATION));
    if (time > STS_MAX_DURATION)
      return sts_refuse_at(error, arrivals, "these jobs would arrive after the limit of 1e9 s");
    for (int64_t copy = 0; copy < copies; copy++)
      plan->jobs[job++].arrival = time;
  }
  return true;
}
