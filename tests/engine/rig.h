// Runs fork-join jobs straight on the runtime, with no scenario in between.
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "base/params.h"
#include "check.h"
#include "forkjoin/forkjoin.h"
#include "workloads/registry.h"

#define MS STS_MILLISECOND

enum { RIG_JOBS = 32 };

typedef struct {
  sts_arena arena;
  sts_scheduler *scheduler;
  sts_forkjoin_options options;
  sts_forkjoin *run;
  sts_submission jobs[RIG_JOBS];
  int job_count;
  sts_error error;
} rig;

#define CHECK_OK(rig, call) CHECK_THAT(call, "%s", (rig)->error.message)

static inline const sts_json *rig_json(rig *test, const char *text) {
  const sts_json *json = sts_json_parse(&test->arena, text, &test->error);
  CHECK_OK(test, json);
  return json;
}

// The options can be changed until the first job or action.
static inline void rig_open(rig *test, sts_clock clock, int cores, const char *scheduler) {
  *test = (rig){0};
  test->scheduler = sts_scheduler_read(rig_json(test, scheduler), &test->error);
  CHECK_OK(test, test->scheduler);
  test->options = (sts_forkjoin_options){.clock = clock,
                                         .cores = cores,
                                         .seed = 1,
                                         .quantum = 10 * MS,
                                         .costs = sts_ideal_costs,
                                         .scheduler = test->scheduler,
                                         .series = true};
}

static inline void rig_post(rig *test, sts_action action) {
  if (!test->run) test->run = sts_forkjoin_create(&test->options, &test->error);
  CHECK_OK(test, test->run && sts_forkjoin_post(test->run, &action, &test->error));
}

static inline sts_submission *rig_new_job(rig *test, const sts_workload *workload,
                                          const void *config) {
  CHECK(test->job_count < RIG_JOBS);
  sts_submission *job = &test->jobs[test->job_count];
  *job = (sts_submission){.id = (uint32_t)test->job_count++,
                          .name = workload->name,
                          .workload = workload,
                          .config = config,
                          .setup = {.seed = 1, .compute = true}};
  return job;
}

static inline sts_submission *rig_submit(rig *test, sts_submission *job, sts_ns arrival) {
  rig_post(test, (sts_action){.kind = STS_ARRIVE, .time = arrival, .job = job});
  return job;
}

// For a built-in workload that needs no preparing.
static inline sts_submission *rig_built_in(rig *test, const char *name, const char *parameters) {
  const sts_workload *workload = sts_workload_find(name);
  CHECK(workload && !workload->release);
  void *config = sts_arena_allocate(&test->arena, 1, workload->config_size);
  CHECK_OK(test, sts_params_read_one(rig_json(test, parameters), workload->params, config, name,
                                     &test->error));
  CHECK_OK(test, !workload->prepare || workload->prepare(config, &test->error));
  return rig_new_job(test, workload, config);
}

static inline sts_submission *rig_add(rig *test, const char *name, const char *parameters,
                                      sts_ns arrival) {
  return rig_submit(test, rig_built_in(test, name, parameters), arrival);
}

// False if the run failed.
static inline bool rig_try(rig *test) {
  CHECK_OK(test, sts_forkjoin_start(test->run, &test->error));
  while (sts_forkjoin_advance(test->run, STS_SECOND)) {
  }
  return sts_forkjoin_finish(test->run, &test->error);
}

static inline void rig_run(rig *test) {
  CHECK_OK(test, rig_try(test));
}

static inline void rig_close(rig *test) {
  sts_forkjoin_destroy(test->run);
  for (int i = 0; i < test->job_count; i++)
    sts_submission_release(&test->jobs[i]);
  sts_scheduler_destroy(test->scheduler);
  sts_arena_free(&test->arena);
}

#endif
