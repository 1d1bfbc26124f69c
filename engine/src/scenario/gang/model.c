// The gang model's row in the table of models.
#include <stdlib.h>

#include "base/array.h"
#include "base/json_write.h"
#include "base/params.h"
#include "base/text.h"
#include "scenario/gang/plan.h"

typedef struct {
  const sts_gang_scenario *plan;
  sts_gang *gang;
} gang_run;

#define ENTRY(field) .name = #field, .type = STS_TEXT, .offset = offsetof(sts_gang_entry, field)

static const sts_param entry_params[] = {
    {ENTRY(use), .help = "Which scheduler it is."},
    {ENTRY(name), .optional = true, .help = "What results call it. By default, its `use`."},
    {ENTRY(title), .optional = true, .help = "What pictures call it."},
    {0},
};

static void list(sts_buffer *out) {
  sts_gang_list_workloads(out);
  sts_write_list(out, "schedulers");
  for (int i = 0; i < STS_GANG_SCHEME_COUNT; i++) {
    sts_write_object(out, NULL);
    sts_write_text(out, "name", sts_gang_presets[i].name);
    sts_write_text(out, "title", sts_gang_presets[i].title);
    sts_write_text(out, "help", sts_gang_presets[i].help);
    sts_params_describe(out, "params", sts_gang_presets[i].params);
    sts_write_object_end(out);
  }
  sts_write_list_end(out);
  sts_params_describe(out, "scheduler_params", entry_params);
}

static bool find_scheme(const sts_json *use, sts_gang_scheme *scheme, sts_error *error) {
  sts_suggestion suggestion = {0};
  if (!sts_json_to_text(use, &suggestion.typed, error)) return false;
  for (*scheme = 0; *scheme < STS_GANG_SCHEME_COUNT; ++*scheme) {
    if (sts_same_name(suggestion.typed, sts_gang_presets[*scheme].name)) return true;
    sts_suggestion_offer(&suggestion, sts_gang_presets[*scheme].name);
  }
  return sts_refuse_at(error, use, "the gang model has no scheduler \"%s\"; %s", suggestion.typed,
                       sts_suggestion_advice(&suggestion));
}

static bool describe(sts_gang_entry *entry, sts_arena *arena, sts_error *error) {
  const sts_gang_preset *preset = &sts_gang_presets[entry->config.scheme];
  if (!entry->title) entry->title = entry->name ? entry->name : preset->title;
  if (!entry->name) entry->name = preset->name;
  entry->use = preset->name;
  sts_buffer out = {0};
  sts_write_object(&out, NULL);
  sts_params_write(&out, entry_params, entry);
  sts_params_write(&out, preset->params, &entry->config);
  sts_write_object_end(&out);
  if (!out.failed) entry->description = sts_arena_copy(arena, out.text, out.length);
  sts_buffer_free(&out);
  return entry->description || sts_out_of_memory(error);
}

static bool read_scheduler(sts_gang_entry *entry, const sts_json *value, sts_arena *arena,
                           sts_error *error) {
  const sts_json *object = sts_json_is(value, STS_JSON_OBJECT) ? value : NULL;
  const sts_json *use = object ? sts_json_get(object, "use") : value;
  if (!use)
    return sts_refuse_at(error, value,
                         "this scheduler needs a \"use\": uncoordinated, manual or runtime");
  if (!find_scheme(use, &entry->config.scheme, error)) return false;
  sts_binding tables[] = {{sts_gang_presets[entry->config.scheme].params, &entry->config},
                          {object ? entry_params : NULL, entry}};
  return sts_params_read(object, tables, STS_COUNT(tables), "this scheduler", error) &&
         describe(entry, arena, error);
}

static void release(void *plan) {
  if (plan) sts_gang_program_destroy(&((sts_gang_scenario *)plan)->program);
}

static void *read_plan(sts_scenario *scenario, sts_error *error) {
  const sts_json *schedulers = scenario->schedulers;
  sts_gang_scenario *plan = sts_arena_allocate(&scenario->arena, 1, sizeof *plan);
  if (plan)
    plan->schedulers =
        sts_arena_allocate(&scenario->arena, schedulers->count, sizeof *plan->schedulers);
  if (!plan || !plan->schedulers) {
    sts_out_of_memory(error);
    return NULL;
  }
  plan->scenario = scenario;
  bool ok = sts_gang_read_jobs(plan, error);
  for (uint32_t i = 0; ok && i < schedulers->count; i++)
    ok = read_scheduler(&plan->schedulers[i], &schedulers->items[i], &scenario->arena, error);
  if (ok) return plan;
  release(plan);
  return NULL;
}

static sts_scheduler_label label(const void *plan, int scheduler) {
  const sts_gang_entry *entry = &((const sts_gang_scenario *)plan)->schedulers[scheduler];
  return (sts_scheduler_label){entry->name, entry->description};
}

static void describe_jobs(const void *opaque, sts_buffer *out) {
  const sts_gang_scenario *plan = opaque;
  for (uint32_t i = 0; i < plan->program.job_count; i++)
    sts_gang_describe_job(&plan->jobs[i], out);
}

static int threads(const void *plan) {
  return ((const sts_gang_scenario *)plan)->scenario->cores;
}

static void destroy(void *opaque) {
  gang_run *run = opaque;
  if (run) sts_gang_destroy(run->gang);
  free(run);
}

static void *start(void *opaque, int scheduler, sts_trace *trace, sts_error *error) {
  const sts_gang_scenario *plan = opaque;
  const sts_scenario *scenario = plan->scenario;
  sts_gang_options options = {.clock = scenario->clock,
                              .cores = scenario->cores,
                              .seed = scenario->seed,
                              .quantum = scenario->quantum,
                              .context_switch = scenario->costs.context_switch,
                              .batches = plan->batches,
                              .warm_up = plan->warm_up,
                              .program = &plan->program,
                              .scheduler = plan->schedulers[scheduler].config,
                              .trace = trace,
                              .pin = scenario->pin};
  gang_run *run = calloc(1, sizeof *run);
  if (!run) {
    sts_out_of_memory(error);
    return NULL;
  }
  *run = (gang_run){plan, sts_gang_create(&options, error)};
  if (run->gang && sts_gang_start(run->gang, error)) return run;
  destroy(run);
  return NULL;
}

static bool advance(void *run, sts_ns budget) {
  return sts_gang_advance(((gang_run *)run)->gang, budget);
}

// The jobs end together, more or less, so progress is counted in batches.
static void progress(void *opaque, sts_progress *out) {
  const gang_run *run = opaque;
  sts_gang_progress so_far = sts_gang_progress_of(run->gang);
  out->now = so_far.now;
  out->jobs_ended = so_far.batches;
  out->jobs = run->plan->batches;
}

static void stop(void *run) {
  sts_gang_stop(((gang_run *)run)->gang);
}

static bool result(void *opaque, sts_buffer *out, sts_error *error) {
  const gang_run *run = opaque;
  sts_gang_totals totals = sts_gang_finish(run->gang);
  return sts_gang_write_result(run->plan, &totals, out, error);
}

static const sts_column columns[] = {
    {"batch_time_s", "batch time", STS_SHOW_SECONDS},
    {"computing_s", "computing", STS_SHOW_SECONDS},
    {"busy_waiting_s", "busy waiting", STS_SHOW_SECONDS},
    {"switching_s", "switching or idle", STS_SHOW_SECONDS},
    {"spin_success", "spin success", STS_SHOW_SHARE},
    {"utilization", "utilization", STS_SHOW_SHARE},
    {"speedup", "speedup", STS_SHOW_NUMBER, .summary_only = true},
    {"working_sets", "working sets", STS_SHOW_NUMBER},
    {0},
};

const sts_model sts_gang_model = {
    .name = "gang",
    .help = "Activities that interact often, and schedulers that run them at the same time.",
    .default_schedulers = "[\"uncoordinated\", \"manual\", \"runtime\"]",
    .columns = columns,
    .list = list,
    .read = read_plan,
    .release = release,
    .label = label,
    .describe_jobs = describe_jobs,
    .threads = threads,
    .start = start,
    .advance = advance,
    .progress = progress,
    .stop = stop,
    .result = result,
    .destroy = destroy,
};
