#include "stealscope/run.h"

#include "base/json.h"
#include "forkjoin/forkjoin.h"
#include "host/registry.h"
#include "platform/topology.h"

static bool run_job(const sts_forkjoin_options *options, sts_submission *job, sts_error *error) {
  sts_forkjoin *run = sts_forkjoin_create(options, error);
  bool ok = run && sts_forkjoin_post(run, &(sts_action){.kind = STS_ARRIVE, .job = job}, error) &&
            sts_forkjoin_start(run, error);
  while (ok && sts_forkjoin_advance(run, STS_SECOND)) {
  }
  ok = ok && sts_forkjoin_finish(run, error);
  sts_forkjoin_destroy(run);
  return ok;
}

bool sts_run(const sts_workload *workload, const void *config, const sts_run_options *options,
             sts_run_report *report, sts_error *error) {
  if (options->cores < 0 || options->cores > STS_MAX_CORES || options->quantum < 0)
    return sts_refuse(error, "a run takes up to %d cores, and a positive quantum", STS_MAX_CORES);
  sts_arena arena = {0};
  const sts_json *entry =
      sts_json_parse(&arena, options->scheduler ? options->scheduler : "\"saws\"", error);
  sts_scheduler *scheduler = entry ? sts_scheduler_read(entry, error) : NULL;
  sts_registry *registry =
      scheduler && options->share ? sts_registry_open(options->share, 0, error) : NULL;
  bool ok =
      registry ? sts_registry_join(registry, workload->name, error) : scheduler && !options->share;
  sts_forkjoin_options settings = {
      .clock = STS_CLOCK_REAL,
      .cores = options->cores ? options->cores : sts_host_topology()->cores,
      .seed = options->seed,
      .quantum = options->quantum ? options->quantum : 10 * STS_MILLISECOND,
      .costs = sts_typical_costs,
      .scheduler = scheduler,
      .share = {registry ? sts_registry_exchange : NULL, registry}};
  sts_submission job = {
      .name = workload->name, .workload = workload, .config = config, .setup.seed = options->seed};
  ok = ok && run_job(&settings, &job, error);
  sts_submission_release(&job);

  *report = (sts_run_report){.verdict = job.result.verdict,
                             .response = job.result.finish - job.result.arrival,
                             .work = job.result.time[STS_WORKING]};
  memcpy(report->answer, job.result.answer, sizeof report->answer);
  sts_registry_close(registry);
  if (scheduler) sts_scheduler_destroy(scheduler);
  sts_arena_free(&arena);
  return ok;
}
