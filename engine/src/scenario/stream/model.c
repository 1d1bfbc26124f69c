// The stream model's row in the table of models.
#include "scenario/stream/plan.h"

static sts_scheduler_kind kind_at(int index) {
  const sts_stream_preset *preset = &sts_stream_presets[index];
  return (sts_scheduler_kind){preset->name, preset->title, preset->help, preset->params};
}

static const sts_scheduler_kinds kinds = {"stream", STS_STREAM_SCHEME_COUNT, kind_at};

static void list(sts_buffer *out) {
  sts_stream_list_workloads(out);
  sts_list_scheduler_kinds(&kinds, out);
}

static sts_stream_options options_for(const sts_stream_instance *instance, int scheduler) {
  const sts_scenario *scenario = instance->plan->scenario;
  return (sts_stream_options){.program = &instance->program,
                              .scheduler = instance->plan->schedulers[scheduler].config,
                              .clock = scenario->clock,
                              .costs = scenario->costs,
                              .memory = scenario->memory,
                              .cores = scenario->cores,
                              .sockets = scenario->sockets,
                              .slowdown = scenario->slowdown,
                              .cost_scales = instance->cost_scales,
                              .seed = scenario->seed,
                              .pin = scenario->pin,
                              .whole_pops = true};
}

static bool read_scheduler(const sts_stream_instance *instance, int index, sts_error *error) {
  sts_scenario *scenario = instance->plan->scenario;
  const sts_json *value = &scenario->schedulers->items[index];
  sts_stream_entry *entry = &instance->plan->schedulers[index];
  int kind = sts_read_scheduler_entry(&kinds, value, &entry->names, &entry->config,
                                      &scenario->arena, error);
  if (kind < 0) return false;
  entry->config.scheme = (sts_stream_scheme)kind;
  sts_stream_options options = options_for(instance, index);
  return sts_stream_check(&options, error) || sts_error_place(error, value);
}

// The program is built here too, so that whatever is wrong with it is refused before any run.
static bool read_schedulers(const sts_stream_plan *plan, sts_error *error) {
  sts_stream_instance *instance = sts_stream_instantiate(plan, error);
  if (!instance) return false;
  bool ok = true;
  for (int i = 0; ok && i < (int)plan->scenario->schedulers->count; i++)
    ok = read_scheduler(instance, i, error);
  sts_stream_instance_destroy(instance);
  return ok;
}

static void *read_plan(sts_scenario *scenario, sts_error *error) {
  uint32_t count = scenario->schedulers->count;
  sts_stream_plan *plan = sts_arena_allocate(&scenario->arena, 1, sizeof *plan);
  sts_stream_entry *entries = sts_arena_allocate(&scenario->arena, count, sizeof *entries);
  if (!plan || !entries) {
    sts_out_of_memory(error);
    return NULL;
  }
  *plan = (sts_stream_plan){.scenario = scenario, .schedulers = entries};
  if (!sts_stream_read_jobs(plan, error)) return NULL;
  // Batches enlarge the queues, and one that nobody asked for must not get a scenario refused.
  plan->chooses_batches = scenario->clock == STS_CLOCK_REAL;
  if (plan->chooses_batches && read_schedulers(plan, &(sts_error){0})) return plan;
  plan->chooses_batches = false;
  return read_schedulers(plan, error) ? plan : NULL;
}

static sts_scheduler_label label(const void *plan, int scheduler) {
  const sts_scheduler_entry *names = &((const sts_stream_plan *)plan)->schedulers[scheduler].names;
  return (sts_scheduler_label){names->name, names->description};
}

static int threads(const void *plan) {
  return ((const sts_stream_plan *)plan)->scenario->cores;
}

static void *start(void *plan, int scheduler, sts_trace *trace, sts_error *error) {
  sts_stream_instance *instance = sts_stream_instantiate(plan, error);
  if (!instance) return NULL;
  sts_stream_options options = options_for(instance, scheduler);
  options.trace = trace;
  instance->stream = sts_stream_start(&options, error);
  if (instance->stream) return instance;
  sts_stream_instance_destroy(instance);
  return NULL;
}

static bool advance(void *run, sts_ns budget) {
  return sts_stream_advance(((sts_stream_instance *)run)->stream, budget);
}

static void progress(void *run, sts_progress *out) {
  const sts_stream_instance *instance = run;
  out->now = sts_stream_now(instance->stream);
  out->jobs = instance->plan->job_count;
  out->jobs_ended = 0;
  for (int i = 0; i < instance->plan->job_count; i++)
    out->jobs_ended += sts_stream_job_end(instance, i) >= 0;
}

static void stop(void *run) {
  sts_stream_stop(((sts_stream_instance *)run)->stream);
}

static size_t job_count(const void *run) {
  return (size_t)((const sts_stream_instance *)run)->plan->job_count;
}

static const sts_column columns[] = {
    {"makespan_s", "makespan", STS_SHOW_SECONDS},
    {"speedup", "speedup", STS_SHOW_NUMBER},
    {"throughput", "items a second", STS_SHOW_NUMBER, .summary_only = true},
    {"application_share", "application", STS_SHOW_SHARE},
    {"queue_share", "queues", STS_SHOW_SHARE},
    {"scheduler_share", "scheduler", STS_SHOW_SHARE},
    {"stall_share", "stall", STS_SHOW_SHARE},
    {"mean_threads", "mean threads", STS_SHOW_NUMBER},
    {"peak_threads", "peak threads", STS_SHOW_NUMBER},
    {"prs_on_core_0", "PRS moves of core 0", STS_SHOW_NUMBER, .summary_only = true},
    {"prs_on_other_cores", "PRS moves of each other core", STS_SHOW_NUMBER, .summary_only = true},
    {"stalled_s", "stalled on memory", STS_SHOW_SECONDS, .needs_memory = true},
    {0},
};

const sts_model sts_stream_model = {
    .name = "stream",
    .help = "Kernels joined by bounded queues, and schedulers that follow the data.",
    .default_schedulers = "[\"random-stealing\", \"qes\", \"qes-pss\", \"qes-pss-prs\"]",
    .columns = columns,
    .most_jobs = STS_MAX_STREAM_JOBS,
    .slows_a_core = true,
    .list = list,
    .read = read_plan,
    .label = label,
    .describe_jobs = sts_stream_describe_jobs,
    .threads = threads,
    .start = start,
    .advance = advance,
    .progress = progress,
    .stop = stop,
    .result = sts_stream_write_result,
    .job_count = job_count,
    .write_job = sts_stream_write_job,
    .destroy = sts_stream_instance_destroy,
};
