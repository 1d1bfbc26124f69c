// Jobs that wait are left out of each quantum's work, unless a series is wanted. Nothing may show
// it.
#include "base/text.h"
#include "rig.h"

static uint64_t seen_by_policy;

static void note(double value) {
  seen_by_policy = sts_hash_bytes(seen_by_policy, &value, sizeof value);
}

// Now and then gives a core to any job. It reads every job's measurements, but not after every
// quantum, so that some are read only after something else has changed.
static void spy(sts_machine *machine, const sts_event *event, const void *config, void *state) {
  (void)config, (void)state;
  bool reads = event->kind != STS_TIMER || event->time % (20 * MS) == 0;
  for (const sts_job *job = sts_oldest_job(machine); reads && job; job = sts_next_job(job)) {
    const sts_measurements *last = sts_job_measurements(job);
    const double values[] = {(double)last->quantum, (double)last->length, last->desire,
                             last->request,         last->allotment,      last->busy,
                             last->ready,           last->utilization,    last->steals,
                             last->frames,          last->cores};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
      note(values[i]);
  }
  for (int core = 0; core < sts_core_count(machine); core++)
    if (!sts_core_owner(machine, core) || sts_draw(machine) < 0.3)
      sts_give_core(machine, core, sts_random_job(machine));
}

static const sts_policy spying = {.name = "spy", .decide = spy};

// A digest of what the policy saw and of how the jobs fared.
static uint64_t digest_of(const char *scheduler, const sts_policy *allocator, bool series) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 3, scheduler);
  sts_scheduler chosen = *test.scheduler;
  if (allocator) chosen.allocator = allocator;
  test.options.scheduler = &chosen;
  test.options.series = series;
  for (int i = 0; i < RIG_JOBS; i++)
    rig_add(&test, "loop", "{\"tasks\": 9, \"work\": \"13ms\"}", i * 7 * MS);
  rig_post(&test, (sts_action){.kind = STS_KILL, .time = 333 * MS, .job = &test.jobs[20]});
  rig_post(&test, (sts_action){.kind = STS_SET_CORES, .time = 255 * MS, .cores = 2});
  seen_by_policy = STS_HASH_START;
  rig_run(&test);
  for (int i = 0; i < RIG_JOBS; i++) {
    note((double)test.jobs[i].result.finish);
    note((double)test.jobs[i].result.attempts);
  }
  rig_close(&test);
  return seen_by_policy;
}

TEST(a_policy_sees_the_same_measurements_of_waiting_jobs) {
  CHECK(digest_of("\"saws\"", &spying, false) == digest_of("\"saws\"", &spying, true));
  CHECK(digest_of("\"a-steal\"", &spying, false) == digest_of("\"a-steal\"", &spying, true));
  CHECK(digest_of("\"fcfs\"", &spying, false) == digest_of("\"fcfs\"", &spying, true));
}

TEST(every_job_fares_the_same) {
  static const char *const schedulers[] = {"\"saws\"", "\"a-steal\"", "\"drep\"",
                                           "\"fcfs\"", "\"greedy\"",  "\"ws\""};
  for (size_t i = 0; i < sizeof schedulers / sizeof *schedulers; i++)
    CHECK_THAT(digest_of(schedulers[i], NULL, false) == digest_of(schedulers[i], NULL, true), "%s",
               schedulers[i]);
}
