// Reads the stream model's jobs, and builds them into a program.
#include <stdlib.h>

#include "base/array.h"
#include "base/json_write.h"
#include "base/random.h"
#include "base/text.h"
#include "scenario/stream/plan.h"
#include "workloads/stream/batch.h"
#include "workloads/stream/filter.h"

static const sts_param job_params[] = {
    {"workload", STS_TEXT, offsetof(sts_stream_job_entry, workload_name),
     .help = "Which stream program it is."},
    {"name", STS_TEXT, offsetof(sts_stream_job_entry, name), .optional = true,
     .help = "What results and pictures call it. By default, its workload."},
    {"compute", STS_FLAG, offsetof(sts_stream_job_entry, compute), "true",
     .help = "Whether a simulated benchmark does its arithmetic, and has its answer checked."},
    STS_COST_SCALE_PARAM(offsetof(sts_stream_job_entry, cost_scale)),
    {0},
};

void sts_stream_list_workloads(sts_buffer *out) {
  sts_write_list(out, "workloads");
  for (const sts_stream_workload *const *workload = sts_stream_workloads; *workload; workload++) {
    sts_write_object(out, NULL);
    sts_write_text(out, "name", (*workload)->name);
    sts_write_text(out, "help", (*workload)->help);
    sts_params_describe(out, "params", (*workload)->params);
    sts_write_object_end(out);
  }
  sts_write_list_end(out);
  sts_params_describe(out, "job_params", job_params);
}

static const sts_stream_workload *find_workload(const sts_json *entry, sts_error *error) {
  const sts_json *name = sts_json_get(entry, "workload");
  sts_suggestion suggestion = {.typed = ""};
  if (name && !sts_json_to_text(name, &suggestion.typed, error)) return NULL;
  for (const sts_stream_workload *const *workload = sts_stream_workloads; *workload; workload++) {
    if (sts_same_name((*workload)->name, suggestion.typed)) return *workload;
    sts_suggestion_offer(&suggestion, (*workload)->name);
  }
  if (name)
    sts_refuse_at(error, name, "the stream model has no workload \"%.60s\"; %s", suggestion.typed,
                  sts_suggestion_advice(&suggestion));
  else
    sts_refuse_at(error, entry, "this job needs a \"workload\": %s", suggestion.names);
  return NULL;
}

static bool read_job(const sts_scenario *scenario, const sts_json *entry, sts_stream_job_entry *job,
                     sts_error *error) {
  if (!sts_json_expect(entry, STS_JSON_OBJECT, error)) return false;
  job->workload = find_workload(entry, error);
  if (!job->workload) return false;
  job->cost_scale = 1;
  sts_binding tables[] = {{job->workload->params, &job->config}, {job_params, job}};
  if (!sts_params_read(entry, tables, STS_COUNT(tables), "this job", error)) return false;
  if (!job->name) job->name = job->workload->name;
  if (!sts_json_get(entry, "compute")) job->compute = scenario->compute;
  job->compute |= scenario->clock == STS_CLOCK_REAL || !job->workload->plain_filters;
  return true;
}

bool sts_stream_read_jobs(sts_stream_plan *plan, sts_error *error) {
  const sts_json *jobs = plan->scenario->jobs;
  plan->job_count = (int)jobs->count;
  plan->jobs = sts_arena_allocate(&plan->scenario->arena, jobs->count, sizeof *plan->jobs);
  if (!plan->jobs) return sts_out_of_memory(error);
  for (int i = 0; i < plan->job_count; i++)
    if (!read_job(plan->scenario, &jobs->items[i], &plan->jobs[i], error)) return false;
  return true;
}

void sts_stream_describe_jobs(const void *opaque, sts_buffer *out) {
  const sts_stream_plan *plan = opaque;
  for (const sts_stream_job_entry *job = plan->jobs; job < plan->jobs + plan->job_count; job++) {
    sts_write_object(out, NULL);
    sts_write_text(out, "name", job->name);
    sts_write_text(out, "workload", job->workload->name);
    sts_write_integer(out, "count", 1);
    sts_params_write(out, job->workload->params, &job->config);
    sts_write_object_end(out);
  }
}

// A static schedule and a forecast go by the estimates. Real arithmetic cannot be scaled.
static void scale_costs(sts_stream_instance *instance, int index) {
  const sts_stream_job_entry *entry = &instance->plan->jobs[index];
  const sts_stream_job *job = &instance->jobs[index];
  instance->cost_scales[index] = entry->cost_scale;
  if (instance->plan->scenario->clock == STS_CLOCK_REAL && !entry->workload->serial_skips_work)
    return;
  for (int i = 0; i < job->kernel_count; i++) {
    sts_kernel_spec *kernel = &instance->program.kernels[job->first_kernel + i];
    kernel->estimate = (sts_ns)((double)kernel->estimate * entry->cost_scale);
  }
}

static bool build_job(sts_stream_instance *instance, int index, sts_error *error) {
  const sts_scenario *scenario = instance->plan->scenario;
  const sts_stream_job_entry *entry = &instance->plan->jobs[index];
  sts_random random = sts_random_for(scenario->seed, STS_STREAM_JOBS, (uint64_t)index);
  sts_setup setup = {sts_random_next(&random), entry->compute};
  sts_stream_job *job = &instance->jobs[index];
  *job = (sts_stream_job){&entry->config, setup, &instance->program, index};
  if (!sts_stream_job_build(job, entry->workload, error)) return false;
  int batch = (int)entry->config.batch;
  if (!batch && entry->workload->plain_filters && instance->plan->chooses_batches)
    batch = sts_suitable_batch(job, scenario->cores, instance->plan->job_count);
  if (batch > 1 && !sts_batch_filters(job, batch, error)) return false;
  scale_costs(instance, index);
  return entry->config.reserve != STS_RESERVE_LATE || sts_reserve_outputs_late(job, error);
}

sts_stream_instance *sts_stream_instantiate(const sts_stream_plan *plan, sts_error *error) {
  sts_stream_instance *instance =
      calloc(1, sizeof *instance + (size_t)plan->job_count * sizeof *instance->jobs);
  if (!instance) {
    sts_out_of_memory(error);
    return NULL;
  }
  instance->plan = plan;
  for (int i = 0; i < plan->job_count; i++) {
    if (build_job(instance, i, error)) continue;
    sts_error_place(error, &plan->scenario->jobs->items[i]);
    sts_stream_instance_destroy(instance);
    return NULL;
  }
  return instance;
}

void sts_stream_instance_destroy(void *opaque) {
  sts_stream_instance *instance = opaque;
  sts_stream_destroy(instance->stream);
  for (int i = 0; i < instance->plan->job_count; i++)
    sts_arena_free(&instance->jobs[i].arena);
  free(instance);
}

sts_ns sts_stream_job_end(const sts_stream_instance *instance, int job) {
  sts_ns last = 0;
  for (int i = 0; i < instance->jobs[job].kernel_count; i++) {
    sts_ns end = sts_stream_kernel_end(instance->stream, instance->jobs[job].first_kernel + i);
    if (end < 0) return -1;
    if (end > last) last = end;
  }
  return last;
}
