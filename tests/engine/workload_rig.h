// Runs one job of any built-in workload.
#ifndef TESTS_WORKLOAD_RIG_H
#define TESTS_WORKLOAD_RIG_H

#include "rig.h"

typedef struct {
  const sts_workload *workload;
  void *config;
  sts_arena arena;
  sts_error error;
} prepared_workload;

// False, with the error, if the parameters are refused. Close it either way.
static inline bool workload_open(prepared_workload *job, const char *name, const char *parameters) {
  *job = (prepared_workload){sts_workload_find(name)};
  CHECK_THAT(job->workload, "there is no workload %s", name);
  job->config = sts_arena_allocate(&job->arena, 1, job->workload->config_size);
  const sts_json *json = sts_json_parse(&job->arena, parameters, &job->error);
  CHECK_OK(job, json);
  return sts_params_read_one(json, job->workload->params, job->config, name, &job->error) &&
         (!job->workload->prepare || job->workload->prepare(job->config, &job->error));
}

static inline void workload_close(prepared_workload *job) {
  if (job->workload->release) job->workload->release(job->config);
  sts_arena_free(&job->arena);
}

typedef struct {
  sts_clock clock;
  int cores;
  const char *scheduler; // JSON
  bool checking, no_compute;
} conditions;

static inline sts_job_result workload_run(const prepared_workload *job, conditions under) {
  rig test;
  rig_open(&test, under.clock, under.cores, under.scheduler);
  test.options.checking = under.checking;
  test.options.series = false;
  test.options.quantum = MS;
  sts_submission *submission = rig_new_job(&test, job->workload, job->config);
  submission->setup.compute = !under.no_compute;
  rig_submit(&test, submission, 0);
  rig_run(&test);
  sts_job_result result = submission->result;
  rig_close(&test);
  return result;
}

static inline sts_shape workload_shape(const prepared_workload *job) {
  return job->workload->shape(job->config, &(sts_setup){.seed = 1, .compute = true});
}

#endif
