#include "policy/dry_run.h"

#include <stdlib.h>

#include "policy/machine_state.h"

static void ignore_grant(void *context, int core, sts_job *job) {
  (void)context, (void)core, (void)job;
}

static bool never_busy(void *context, int core) {
  (void)context, (void)core;
  return false;
}

// `config` is the dry run.
static void restore(sts_machine *machine, const sts_event *event, const void *config, void *state) {
  (void)event, (void)state;
  for (sts_job *job = sts_oldest_job(machine); job; job = sts_next_job(job))
    sts_set_allotment(machine, job, ((const sts_dry_run *)config)->standing[job->id]);
}

bool sts_allocate_once(const sts_dry_run *run, int allotments[], sts_error *error) {
  // The jobs gather with no allocator, and their requests stand when it takes over. No quantum
  // ends, so the rule is never asked.
  static const sts_desire_rule standing_requests = {0};
  const sts_scheduler gathering = {.desire = &standing_requests};
  static const sts_policy restorer = {.name = "standing", .decide = restore};
  const sts_scheduler restoring = {
      .desire = &standing_requests, .allocator = &restorer, .allocator_config = (void *)run};
  const sts_scheduler allocating = {.desire = &standing_requests, .allocator = run->allocator};
  const sts_machine_driver driver = {
      .cores = run->cores, .context = run->context, .is_busy = never_busy, .grant = ignore_grant};

  sts_job *jobs = calloc((size_t)run->jobs + 1, sizeof *jobs);
  if (!jobs) return sts_out_of_memory(error);
  sts_machine *machine = sts_machine_create(&gathering, &driver, error);
  bool ok = machine != NULL;
  for (int i = 0; ok && i < run->jobs; i++) {
    jobs[i] = (sts_job){.id = (uint32_t)i, .weight = run->weights ? run->weights[i] : 1};
    ok = sts_machine_start_job(machine, &jobs[i], 0, error);
    jobs[i].request = run->requests[i];
  }
  if (run->standing) ok = ok && sts_machine_retune(machine, &restoring, 0, error);
  if (ok) machine->driver.observe = run->observe;
  ok = ok && sts_machine_retune(machine, &allocating, 0, error);
  for (int i = 0; ok && i < run->jobs; i++)
    allotments[i] = jobs[i].allotment;
  sts_machine_destroy(machine);
  free(jobs);
  return ok;
}
