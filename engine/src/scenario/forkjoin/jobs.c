// Reads an entry of "jobs": its workload or its mix, and what makes it a periodic task.
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "base/params.h"
#include "base/text.h"
#include "scenario/forkjoin/plan.h"
#include "workloads/registry.h"

enum { MOST_RELEASES = 1000000 };

typedef struct {
  const char *workload, *name;
  double weight, cost_scale, share;
  bool compute;
  sts_partition partition;
  sts_traffic_keys traffic;
  sts_ns arrival;
  int64_t copies;
  const sts_json *arrivals, *mix, *periodic;
} job_keys;

#define JOB(field, type, ...) \
  { #field, type, offsetof(job_keys, field), __VA_ARGS__ }

// These have no defaults here, because they are inherited: by a mix's entries from their job.
const sts_param sts_kind_params[] = {
    JOB(workload, STS_TEXT, .optional = true, .help = "What the job computes."),
    JOB(name, STS_TEXT, .optional = true, .help = "What results call it; by default its workload."),
    JOB(weight, STS_NUMBER, .optional = true, .min = 1e-6, .max = 1e6,
        .help = "Its share of the cores under DEQ, against the other jobs'; 1 by default."),
    JOB(compute, STS_FLAG, .optional = true,
        .help = "If false, a simulated data-oblivious kernel skips its arithmetic."),
    STS_COST_SCALE_PARAM(offsetof(job_keys, cost_scale)),
    STS_PARTITION_PARAMS(offsetof(job_keys, partition)),
    STS_TRAFFIC_PARAMS(offsetof(job_keys, traffic)),
    {0},
};

const sts_param sts_job_params[] = {
    JOB(arrival, STS_DURATION, "\"0s\"", .help = "When it arrives, or when its arrivals begin."),
    JOB(copies, STS_INTEGER, "1", .min = 1, .max = STS_MAX_JOBS,
        .help = "How many such jobs arrive together."),
    JOB(arrivals, STS_DATA, .optional = true, .help = "Makes the job arrive again and again."),
    JOB(mix, STS_DATA, .optional = true, .help = "In place of a workload: a list to draw from."),
    JOB(periodic, STS_DATA, .optional = true, .help = "Makes it a periodic task with deadlines."),
    {0},
};

const sts_param sts_mix_params[] = {
    JOB(share, STS_NUMBER, "1", .max = 1e12, .help = "How often it is drawn, against the others."),
    {0},
};

typedef struct {
  sts_demand demand;
  int64_t releases;
  const sts_json *changes;
  sts_ns at;
} periodic_keys;

#define DEMAND(field, type, ...) \
  { #field, type, offsetof(periodic_keys, demand.field), __VA_ARGS__ }
#define PERIODS .min = STS_MICROSECOND, .max = 1e12

const sts_param sts_periodic_params[] = {
    DEMAND(period, STS_DURATION, PERIODS, .symbol = "T",
           .help = "The shortest period, which the task would like."),
    DEMAND(max_period, STS_DURATION, .optional = true, PERIODS,
           .help = "The longest period that it can bear; by default the shortest."),
    DEMAND(elasticity, STS_NUMBER, "1", .max = 1e9, .symbol = "E",
           .help = "How readily its period is stretched; 0 is never."),
    {"releases", STS_INTEGER, offsetof(periodic_keys, releases), "10", .min = 1,
     .max = MOST_RELEASES, .help = "How many times it runs."},
    {"changes", STS_DATA, offsetof(periodic_keys, changes), .optional = true,
     .help = "New periods or elasticities, from given times on."},
    {0},
};

const sts_param sts_demand_change_params[] = {
    {"at", STS_DURATION, offsetof(periodic_keys, at), .help = "When the demand changes."},
    DEMAND(period, STS_DURATION, .optional = true, PERIODS, .help = "The new shortest period."),
    DEMAND(max_period, STS_DURATION, .optional = true, PERIODS, .help = "The new longest period."),
    DEMAND(elasticity, STS_NUMBER, .optional = true, .max = 1e9, .help = "The new elasticity."),
    {0},
};

const sts_workload *sts_workload_of(const sts_json *entry, sts_error *error) {
  const sts_json *name = sts_json_get(entry, "workload");
  sts_suggestion suggestion = {.typed = "workload"};
  if (!name) {
    for (uint32_t i = 0; i < entry->count; i++)
      sts_suggestion_offer(&suggestion, entry->items[i].key);
    if (suggestion.nearest && suggestion.distance <= 2)
      sts_refuse_key(error, sts_json_get(entry, suggestion.nearest),
                     "unknown key \"%.60s\" in a job; did you mean \"workload\"?",
                     suggestion.nearest);
    else
      sts_refuse_at(error, entry, "a job needs a \"workload\", such as \"fib\", or a \"mix\"");
    return NULL;
  }
  if (!sts_json_to_text(name, &suggestion.typed, error)) return NULL;
  const sts_workload *workload = sts_workload_find(suggestion.typed);
  if (workload) return workload;
  for (size_t i = 0; sts_workload_at(i); i++)
    sts_suggestion_offer(&suggestion, sts_workload_at(i)->name);
  sts_refuse_at(error, name, "unknown workload \"%.60s\"; %s", suggestion.typed,
                sts_suggestion_advice(&suggestion));
  return NULL;
}

// `keys` comes with what is inherited, and `more` are the other keys that the entry may have.
static bool read_kind(sts_plan *plan, const sts_json *entry, const sts_param *more, job_keys *keys,
                      sts_job_kind *kind, sts_error *error) {
  if (entry->type != STS_JSON_OBJECT)
    return sts_refuse_at(error, entry, "a job is an object, such as { \"workload\": \"%.60s\" }",
                         entry->type == STS_JSON_TEXT ? entry->text : "fib");
  const sts_workload *own = plan->scenario->own_workload;
  const sts_workload *workload = own ? own : sts_workload_of(entry, error);
  if (!workload) return false;
  bool real = plan->scenario->clock == STS_CLOCK_REAL;
  if (!real && !workload->declares_costs)
    return sts_refuse_at(error, sts_json_get(entry, "workload"),
                         "%s declares no costs, so it cannot be simulated; use the real clock, or "
                         "give its tasks STS_COST, or measure them with `stealscope record`",
                         workload->name);
  void *config = own ? plan->scenario->own_config
                     : sts_arena_allocate(&plan->scenario->arena, 1, workload->config_size);
  if (!config) return sts_out_of_memory(error);
  const sts_binding bindings[] = {
      {workload->params, config}, {sts_kind_params, keys}, {more, keys}};
  char what[96];
  (void)snprintf(what, sizeof what, "a %.60s job", workload->name);
  if (!sts_params_read(entry, bindings, STS_COUNT(bindings), what, error)) return false;
  if (keys->name && (!*keys->name || strlen(keys->name) > STS_MAX_JOB_NAME))
    return sts_refuse_at(error, entry, "a job's name must be 1 to %d bytes long", STS_MAX_JOB_NAME);
  if (!real && sts_partition_limits(keys->partition) &&
      !sts_memory_allows(plan->scenario->memory, keys->partition, error))
    return sts_error_place(error, entry);
  sts_traffic traffic;
  if (!sts_traffic_from(keys->traffic, entry, &traffic, error)) return false;

  *kind = (sts_job_kind){.name = keys->name ? keys->name : workload->name,
                         .workload = workload,
                         .config = config,
                         .weight = keys->weight,
                         .cost_scale = keys->cost_scale,
                         .share = keys->share,
                         .compute = keys->compute || real,
                         .partition = keys->partition,
                         .traffic = traffic};
  *plan->last_kind = kind;
  plan->last_kind = &kind->next;
  return !workload->prepare || workload->prepare(config, error) || sts_error_place(error, entry);
}

static bool read_mix(sts_plan *plan, const sts_json *entry, job_keys *keys, sts_job_kind *kinds,
                     sts_error *error) {
  const sts_binding bindings[] = {{sts_kind_params, keys}, {sts_job_params, keys}};
  if (!sts_params_read(entry, bindings, STS_COUNT(bindings), "a job with a mix", error))
    return false;
  double shares = 0;
  for (uint32_t i = 0; i < keys->mix->count; i++) {
    job_keys own = *keys;
    if (!read_kind(plan, &keys->mix->items[i], sts_mix_params, &own, &kinds[i], error))
      return false;
    shares += own.share;
  }
  return shares > 0 ||
         sts_refuse_at(error, keys->mix, "a mix needs an entry whose \"share\" is above 0");
}

static bool resolve_demand(const periodic_keys *keys, const sts_json *object, sts_demand *demand,
                           sts_error *error) {
  *demand = keys->demand;
  if (demand->max_period == 0) demand->max_period = demand->period;
  return demand->max_period >= demand->period ||
         sts_refuse_at(error, object, "\"max_period\", %s, must be at least \"period\", %s",
                       sts_duration_text(demand->max_period).text,
                       sts_duration_text(demand->period).text);
}

static bool add_demand_changes(sts_plan *plan, periodic_keys *keys, size_t first_job, sts_ns origin,
                               sts_error *error) {
  const sts_json *changes = keys->changes;
  if (!sts_json_expect(changes, STS_JSON_LIST, error)) return false;
  if ((double)changes->count * (double)(plan->job_count - first_job) + (double)plan->event_count >
      STS_MAX_JOBS)
    return sts_refuse_at(error, changes, "these pass the limit of %d changes", STS_MAX_JOBS);
  for (uint32_t i = 0; i < changes->count; i++) {
    const sts_json *change = &changes->items[i];
    sts_ns previous = keys->at;
    sts_planned_event event = {.kind = STS_SET_DEMAND};
    if (!sts_params_read_one(change, sts_demand_change_params, keys, "a change of demand", error) ||
        !resolve_demand(keys, change, &event.demand, error))
      return false;
    if (keys->at < previous)
      return sts_refuse_at(error, change,
                           "this change is earlier than the last; put them in order");
    for (event.job = first_job; event.job < plan->job_count; event.job++) {
      sts_ns arrival = plan->jobs[event.job].arrival;
      event.time = origin + keys->at > arrival ? origin + keys->at : arrival;
      if (!sts_plan_add_event(plan, &event, error)) return false;
    }
  }
  return true;
}

bool sts_plan_add_entry(sts_plan *plan, const sts_json *entry, sts_ns origin, sts_error *error) {
  const sts_json *mix = sts_json_get(entry, "workload") ? NULL : sts_json_get(entry, "mix");
  if (mix && !sts_json_expect(mix, STS_JSON_LIST, error)) return false;
  size_t count = mix ? mix->count : 1;
  sts_job_kind *kinds = sts_arena_allocate(&plan->scenario->arena, count, sizeof *kinds);
  if (!kinds) return sts_out_of_memory(error);
  job_keys keys = {.weight = 1, .cost_scale = 1, .share = 1, .compute = plan->scenario->compute};
  if (!(mix ? read_mix(plan, entry, &keys, kinds, error)
            : read_kind(plan, entry, sts_job_params, &keys, kinds, error)))
    return false;
  if (keys.mix && !mix)
    return sts_refuse_key(error, keys.mix, "a job has a \"workload\" or a \"mix\", not both");

  periodic_keys periodic = {0};
  if (keys.periodic &&
      !sts_params_read_one(keys.periodic, sts_periodic_params, &periodic, "\"periodic\"", error))
    return false;
  for (size_t i = 0; i < count; i++) {
    kinds[i].releases = (int)periodic.releases;
    if (!resolve_demand(&periodic, keys.periodic, &kinds[i].demand, error)) return false;
  }
  size_t first_job = plan->job_count;
  if (!sts_plan_add_arrivals(plan, kinds, count, keys.copies, origin + keys.arrival, keys.arrivals,
                             error))
    return sts_error_place(error, entry);
  return !periodic.changes || add_demand_changes(plan, &periodic, first_job, origin, error);
}
