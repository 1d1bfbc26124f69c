// The runtime against hand-worked schedules, under the simulated clock.
#include "rig.h"

static void check_series(const sts_submission *job, bool desires, const int *expected, int count) {
  CHECK(job->result.series_count >= (size_t)count);
  for (int i = 0; i < count; i++) {
    const sts_series_point *point = &job->result.series[i];
    int found = desires ? point->desire : point->allotment;
    CHECK_THAT(found == expected[i], "quantum %d has %d, not %d", i + 1, found, expected[i]);
  }
}

#define CHECK_SERIES(job, desires, ...)                  \
  check_series(job, desires, (const int[]){__VA_ARGS__}, \
               (int)(sizeof((const int[]){__VA_ARGS__}) / sizeof(int)))

TEST(orphans_count_as_ready_and_are_mugged) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 12, "\"saws\"");
  sts_submission *first = rig_add(&test, "loop", "{\"tasks\": 40, \"work\": \"300ms\"}", 0);
  rig_add(&test, "loop", "{\"tasks\": 3, \"work\": \"300ms\"}", 80 * MS);
  rig_run(&test);
  CHECK_SERIES(first, true, 1, 3, 5, 7, 9, 11, 13, 14, 14, 15, 17, 19, 17, 17);
  CHECK_SERIES(first, false, 1, 3, 5, 7, 9, 11, 12, 12, 11, 9, 7, 9, 9, 9);
  CHECK_EQUAL(first->result.time[STS_WORKING], 12000 * MS);
  CHECK_EQUAL(first->result.span, 300 * MS);
  CHECK(first->result.mugs >= 5);
  CHECK_EQUAL(first->result.time[STS_MUGGING], first->result.mugs * STS_MICROSECOND);
  rig_close(&test);
}

// Three cores are busy with four 100 ms tasks when two of them are promised to jobs that arrive at
// 10 ms. At least one of those two runs out of work at 100 ms. Returns milliseconds.
static sts_ns second_job_starts(const char *scheduler) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 3, scheduler);
  rig_add(&test, "loop", "{\"tasks\": 4, \"work\": \"100ms\"}", 0);
  for (int i = 0; i < 2; i++)
    rig_add(&test, "loop", "{\"tasks\": 1, \"work\": \"1ms\"}", 10 * MS);
  rig_run(&test);
  sts_ns one = test.jobs[1].result.finish, other = test.jobs[2].result.finish;
  sts_ns start = (one < other ? one : other) - MS;
  rig_close(&test);
  return (start + MS / 2) / MS;
}

TEST(each_preemption_point_waits_as_long_as_it_should) {
  CHECK_EQUAL(second_job_starts("{\"use\": \"ws-equi\", \"preempt\": \"frame\"}"), 10);
  CHECK_EQUAL(second_job_starts("{\"use\": \"ws-equi\", \"preempt\": \"steal\"}"), 100);
  CHECK_EQUAL(second_job_starts("{\"use\": \"ws-equi\", \"preempt\": \"job\"}"), 200);
}

TEST(a_thief_with_nothing_to_steal_is_charged_in_bulk) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 4, "\"ws-equi\"");
  sts_submission *job = rig_add(&test, "loop", "{\"tasks\": 1, \"work\": \"100s\"}", 0);
  rig_run(&test);
  CHECK_NEAR(job->result.time[STS_STEALING], 300e9, 1e4);
  CHECK_NEAR(job->result.attempts, 300e6, 10);
  rig_close(&test);
}

TEST(time_sharing_pays_for_each_context_switch) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 1, "{\"use\": \"ws\", \"time_slice\": \"1ms\"}");
  test.options.costs.context_switch = 100 * STS_MICROSECOND;
  for (int i = 0; i < 2; i++)
    rig_add(&test, "loop", "{\"tasks\": 1, \"work\": \"50ms\"}", 0);
  rig_run(&test);
  for (int i = 0; i < 2; i++) {
    CHECK_EQUAL(test.jobs[i].result.time[STS_WORKING], 50 * MS);
    CHECK_NEAR(test.jobs[i].result.finish, 110 * MS, 2 * MS);
  }
  rig_close(&test);
}

TEST(greedy_leaves_no_core_idle) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 4, "\"greedy\"");
  rig_add(&test, "loop", "{\"tasks\": 5, \"work\": \"1ms\"}", 0);
  rig_add(&test, "loop", "{\"tasks\": 7, \"work\": \"1ms\"}", 0);
  rig_run(&test);
  CHECK_EQUAL(sts_forkjoin_progress(test.run).now, 3 * MS);
  rig_close(&test);
}

TEST(a_periodic_task_misses_only_when_it_has_too_few_cores) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 4, "\"ws-equi\"");
  sts_submission *task = rig_built_in(&test, "loop", "{\"tasks\": 4, \"work\": \"6ms\"}");
  task->releases = 10;
  task->demand = (sts_demand){.period = 10 * MS, .max_period = 10 * MS};
  rig_submit(&test, task, 0);
  rig_post(&test, (sts_action){.kind = STS_SET_CORES, .time = 69 * MS, .cores = 2});
  rig_run(&test);
  CHECK_EQUAL(task->result.releases, 10);
  CHECK_EQUAL(task->result.misses, 3);
  CHECK_NEAR(task->result.finish, 70 * MS + 36 * MS, 0.1 * MS);
  rig_close(&test);
}

TEST(a_job_with_no_core_for_ever_fails_the_run) {
  const char *schedulers[] = {"\"saws\"", "\"ws\"", "\"greedy\""};
  for (int i = 0; i < 3; i++) {
    rig test;
    rig_open(&test, STS_CLOCK_SIMULATED, 2, schedulers[i]);
    rig_add(&test, "loop", "{\"tasks\": 4, \"work\": \"6ms\"}", 0);
    rig_post(&test, (sts_action){.kind = STS_SET_CORES, .time = MS, .cores = 0});
    CHECK(!rig_try(&test));
    CHECK_CONTAINS(test.error.message, "no core is available");
    rig_close(&test);
  }
}

TEST(time_shared_threads_leave_even_with_no_core) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 2, "\"ws\"");
  sts_submission *job = rig_add(&test, "loop", "{\"tasks\": 4, \"work\": \"6ms\"}", 0);
  rig_post(&test, (sts_action){.kind = STS_SET_CORES, .time = MS, .cores = 0});
  rig_post(&test, (sts_action){.kind = STS_KILL, .time = 2 * MS, .job = job});
  rig_run(&test);
  CHECK_EQUAL(job->result.finish, 2 * MS);
  rig_close(&test);
}

TEST(a_run_too_long_to_count_fails) {
  rig test;
  rig_open(&test, STS_CLOCK_SIMULATED, 1, "\"ws-equi\"");
  test.options.quantum = 1000 * STS_SECOND;
  sts_submission *job = rig_add(&test, "fib", "{\"n\": 80, \"cutoff\": 45}", 0);
  job->setup.compute = false;
  job->cost_scale = 1000;
  CHECK(!rig_try(&test));
  CHECK_CONTAINS(test.error.message, "46 days");
  rig_close(&test);
}
