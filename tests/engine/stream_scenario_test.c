// Scenarios of the stream model, from their text to their results.
#include "base/array.h"
#include "base/json.h"
#include "check.h"
#include "scenario/session.h"

#define DYNAMIC                                                                              \
  "'random-stealing', 'qes', 'qes-pss', 'qes-pss-prs', {'use': 'qes', 'tickets': 'naive'}, " \
  "{'use': 'random-stealing', 'steal_on_stall': true, 'queue_scale': 0.1}"
#define ALL DYNAMIC ", 'static'"
#define SIMULATED "'cores': 40"
#define ABCD                                                                        \
  "'workload': 'pipeline', 'items': 60, 'kernels': [{'name': 'a', 'work': '1us'}, " \
  "{'name': 'b', 'variability': 0.9}, {'name': 'c', 'variability': 0.5}, {'name': 'd'}]"
#define CHAIN "{'from': 'a', 'to': 'b'}, {'from': 'b', 'to': 'c'}, {'from': 'c', 'to': 'd'}"

static const char *const machines[] = {SIMULATED, "'cores': 1", "'cores': 1, 'clock': 'real'",
                                       "'cores': 2, 'clock': 'real'",
                                       "'cores': 16, 'clock': 'real'"};

static sts_arena arena;
static sts_error error;

__attribute__((destructor)) static void forget(void) {
  sts_arena_free(&arena);
}

// The runs, or NULL with `error` set. The JSON here has single quotes, to spare the escapes.
static const sts_json *attempt(const char *machine, const char *job, const char *schedulers) {
  char text[2048];
  (void)snprintf(text, sizeof text,
                 "{'model': 'stream', 'machine': {%s}, 'jobs': [{%s}], 'schedulers': [%s]}",
                 machine, job, schedulers);
  for (char *quote = text; (quote = strchr(quote, '\''));)
    *quote = '"';
  error = (sts_error){0};
  sts_session *session = sts_session_open(text, strlen(text), "{}", &error);
  if (!session) return NULL;
  while (sts_session_advance(session, STS_SECOND))
    continue;
  char *result = sts_session_result(session, &error);
  const sts_json *runs = result ? sts_json_get(sts_json_parse(&arena, result, &error), "runs") : 0;
  free(result);
  sts_session_close(session);
  return runs;
}

static const sts_json *run(const char *machine, const char *job, const char *schedulers) {
  const sts_json *runs = attempt(machine, job, schedulers);
  CHECK_THAT(runs && !error.status, "%s on %s: %s", job, machine, error.message);
  return runs;
}

static void check_everywhere(const char *job, const char *schedulers) {
  const char *answer = NULL;
  for (size_t m = 0; m < STS_COUNT(machines); m++) {
    const sts_json *runs = run(machines[m], job, schedulers);
    for (const sts_json *one = runs->items; one < runs->items + runs->count; one++) {
      const sts_json *row = sts_json_get(one, "jobs")->items;
      if (!answer) answer = sts_json_text(row, "answer");
      CHECK(sts_json_flag(row, "verified"));
      CHECK_TEXT(sts_json_text(row, "answer"), answer);
      CHECK_NEAR(sts_json_number(one, "application_share") + sts_json_number(one, "queue_share") +
                     sts_json_number(one, "scheduler_share") + sts_json_number(one, "stall_share"),
                 1, 1e-6);
      CHECK(sts_json_number(one, "mean_threads") <= sts_json_number(one, "peak_threads"));
    }
  }
}

TEST(every_benchmark_gives_the_serial_output) {
  check_everywhere("'workload': 'filterbank', 'items': 3000", ALL);
  check_everywhere("'workload': 'fmradio', 'items': 14000", ALL);
  check_everywhere("'workload': 'fft2', 'items': 100000", ALL);
  check_everywhere("'workload': 'tde', 'items': 40000", ALL);
  check_everywhere("'workload': 'gaussian', 'items': 80000", ALL);
  check_everywhere("'workload': 'srad', 'items': 80000", ALL);
  check_everywhere("'workload': 'fmradio', 'items': 20000, 'batch': 3", ALL);
  check_everywhere("'workload': 'fmradio', 'items': 20000, 'batch': 3, 'reserve': 'late'", ALL);
  check_everywhere("'workload': 'moving-average', 'items': 400, 'window': 7", ALL);
  check_everywhere("'workload': 'mergesort', 'items': 5003, 'chunk': 64", DYNAMIC);
}

TEST(a_batch_changes_the_grain_and_not_the_output) {
  static const char *const workloads[] = {"filterbank", "fmradio",  "fft2",
                                          "tde",        "gaussian", "srad"};
  // Shorter than a window, shorter than a batch, and no multiple of one.
  static const int lengths[] = {1, 4500, 17000};
  for (size_t w = 0; w < STS_COUNT(workloads); w++) {
    for (size_t n = 0; n < STS_COUNT(lengths); n++) {
      char job[100];
      (void)snprintf(job, sizeof job, "'workload': '%s', 'items': %d", workloads[w], lengths[n]);
      const sts_json *single = run("'cores': 3", job, "'qes'")->items;
      (void)snprintf(job + strlen(job), 20, ", 'batch': %d", 3 + (int)n);
      const sts_json *runs = run("'cores': 3", job, "'qes-pss-prs', 'static'");
      for (const sts_json *one = runs->items; one < runs->items + runs->count; one++) {
        CHECK_TEXT(sts_json_text(sts_json_get(one, "jobs")->items, "answer"),
                   sts_json_text(sts_json_get(single, "jobs")->items, "answer"));
        CHECK(sts_json_number(one, "work_s") == sts_json_number(single, "work_s"));
        if (n == 2) CHECK(sts_json_number(one, "firings") < sts_json_number(single, "firings"));
      }
    }
  }
}

static double batch_of(const char *machine, const char *job) {
  return sts_json_number(sts_json_get(run(machine, job, "'qes'")->items, "jobs")->items, "batch");
}

TEST(only_long_real_runs_are_batched_unasked) {
  CHECK(batch_of("'cores': 2", "'workload': 'fft2', 'items': 600000") == 1);
  CHECK(batch_of("'cores': 2, 'clock': 'real'", "'workload': 'fft2', 'items': 600000") == 16);
  CHECK(batch_of("'cores': 2, 'clock': 'real'", "'workload': 'fft2', 'items': 20000") == 1);
  CHECK(batch_of("'cores': 2, 'clock': 'real'", "'workload': 'fft2', 'batch': 1") == 1);
}

// The pipeline's queues leave 400 KB of the limit, and it hardly touches them.
TEST(a_run_is_not_batched_unasked_if_its_queues_would_then_be_too_large) {
  char jobs[1024] = "'workload': 'fft2', 'items': 600000}, {'workload': 'pipeline', 'items': 1, "
                    "'kernels': [{'name': 'a'}, {'name': 'b'}], 'queues': [";
  for (int i = 0; i < 13; i++)
    (void)snprintf(jobs + strlen(jobs), 50, "{'from': 'a', 'to': 'b', 'size': %s",
                   i < 12 ? "1e7}, " : "4.9e6}]");
  CHECK(batch_of("'cores': 2, 'clock': 'real'", jobs) == 1);
}

TEST(a_pipeline_has_no_serial_time_since_its_check_skips_the_work) {
  const sts_json *real = run("'cores': 1, 'clock': 'real'", ABCD "}, {'workload': 'fft2'", "'qes'");
  const sts_json *rows = sts_json_get(real->items, "jobs")->items;
  CHECK_EQUAL(sts_json_get(&rows[0], "serial_s")->type, STS_JSON_NULL);
  CHECK(sts_json_number(&rows[1], "serial_s") > 0);
}

TEST(mergesort_takes_any_length) {
  for (int items = 2; items < 300; items += 1 + items / 8) {
    char job[80];
    (void)snprintf(job, sizeof job, "'workload': 'mergesort', 'items': %d, 'chunk': 16", items);
    run("'cores': 3", job, DYNAMIC);
  }
}

TEST(pipelines_may_fan_out_and_in_feed_back_and_vary) {
  check_everywhere(ABCD ", 'queues': [{'from': 'a', 'to': 'b', 'push': 3, 'pop': 2, 'peek': 5}, "
                        "{'from': 'a', 'to': 'c', 'size': 9}, {'from': 'b', 'to': 'd', 'pop': 3}, "
                        "{'from': 'c', 'to': 'd', 'pop': 2}]",
                   ALL);
  check_everywhere(ABCD ", 'queues': [{'from': 'c', 'to': 'b', 'initial': 3}, " CHAIN "]", ALL);
  check_everywhere(ABCD ", 'queues': [{'from': 'a', 'to': 'b'}, {'from': 'c', 'to': 'd'}, "
                        "{'from': 'b', 'to': 'c', 'chance': 0.4, 'push': 2}]",
                   DYNAMIC);
  check_everywhere(ABCD "}, {'workload': 'fft2', 'items': 9000", ALL);
}

static void check_deadlock(const char *job, const char *first, const char *second) {
  static const char *const schedulers[] = {"'random-stealing'", "'qes'", "'qes-pss-prs'",
                                           "'static'"};
  for (size_t m = 0; m < STS_COUNT(machines); m++) {
    for (size_t s = 0; s < STS_COUNT(schedulers); s++) {
      CHECK(!attempt(machines[m], job, schedulers[s]));
      CHECK_EQUAL(error.status, STS_RUN_FAILED);
      CHECK_CONTAINS(error.message, "deadlock");
      CHECK_CONTAINS(error.message, first);
      CHECK_CONTAINS(error.message, second);
    }
  }
}

TEST(a_queue_too_small_is_reported) {
  check_deadlock(ABCD ", 'queues': [{'from': 'a', 'to': 'b'}, {'from': 'c', 'to': 'd'}, "
                      "{'from': 'b', 'to': 'c', 'push': 2, 'pop': 3, 'size': 3}]",
                 "\"b\" needs room for 2 in the queue b → c (2 of 3 full)",
                 "\"c\" needs 3 from the queue b → c");
}

// The queue from a is full too, but only because of the others.
TEST(a_split_and_join_is_told_which_queue_to_enlarge) {
#define SPLIT_JOIN(size)                                                                         \
  ABCD ", 'queues': [{'from': 'a', 'to': 'b', 'size': 1}, {'from': 'b', 'to': 'c', 'peek': 6}, " \
       "{'from': 'c', 'to': 'd'}, {'from': 'b', 'to': 'd', 'size': " #size "}]"
  check_deadlock(SPLIT_JOIN(2), "\"c\" needs 6", "enlarge the queue b → d with a \"size\" above 2");
  CHECK(attempt(SIMULATED, SPLIT_JOIN(8), "'qes'"));
}

TEST(a_starved_loop_is_reported) {
  check_deadlock(ABCD ", 'queues': [{'from': 'c', 'to': 'b'}, " CHAIN "]",
                 "\"b\" needs 1 from the queue c → b", "\"c\" needs 1 from the queue b → c");
  CHECK(!strstr(error.message, "enlarge"));
}

static const char *refusal(const char *job, const char *scheduler) {
  CHECK(!attempt(SIMULATED, job, scheduler));
  CHECK_EQUAL(error.status, STS_BAD_INPUT);
  CHECK(error.line > 0);
  return error.message;
}

TEST(static_says_why_a_graph_is_irregular) {
  CHECK_CONTAINS(refusal("'workload': 'mergesort'", "'static'"), "depend on the data");
  CHECK_CONTAINS(
      refusal(ABCD ", 'queues': [{'from': 'a', 'to': 'd', 'push': 2}, " CHAIN "]", "'static'"),
      "do not balance");
}

TEST(mistakes_are_refused_at_their_place) {
  CHECK_CONTAINS(refusal("'workload': 'fmradoi'", "'qes'"), "did you mean \"fmradio\"");
  CHECK_CONTAINS(refusal(ABCD, "'saws'"), "no scheduler \"saws\"");
  CHECK_CONTAINS(refusal(ABCD ", 'queues': [{'from': 'a', 'to': 'e'}]", "'qes'"),
                 "no kernel \"e\"");
  CHECK_CONTAINS(refusal(ABCD ", 'queues': [{'from': 'a', 'to': 'b'}]", "'qes'"),
                 "no queue reaches");
  CHECK_CONTAINS(refusal(ABCD ", 'queues': [{'from': 'b', 'to': 'a'}, " CHAIN "]", "'qes'"),
                 "only feedback");
}

#define FREE "'costs': 'ideal', 'cores': "
#define THREE_STAGES(parallel)                                                      \
  "'workload': 'pipeline', 'items': 400, 'kernels': [{'name': 'a', 'work': '0s'}, " \
  "{'name': 'b', 'work': '1ms', 'parallel': " parallel "}, {'name': 'c', 'work': '0s'}]"

static double makespan(const char *machine, const char *job, const char *scheduler) {
  return sts_json_number(run(machine, job, scheduler)->items, "makespan_s");
}

TEST(times_are_those_worked_out_by_hand) {
  CHECK_NEAR(makespan(FREE "8", THREE_STAGES("false"), "'qes'"), 0.4, 1e-9);
  CHECK_NEAR(makespan(FREE "8", THREE_STAGES("true"), "'qes'"), 0.05, 1e-9);
  CHECK_NEAR(makespan(FREE "8", THREE_STAGES("true"), "'static'"), 0.05, 1e-9);
  CHECK_NEAR(makespan(FREE "1, 'slowdown': 10", THREE_STAGES("true"), "'qes'"), 4, 1e-9);
  // Every round waits for the slowed core.
  CHECK_NEAR(makespan(FREE "8, 'slowdown': 10", THREE_STAGES("true"), "'static'"), 0.5, 1e-9);
}

TEST(a_cost_scale_multiplies_one_jobs_work) {
  CHECK_NEAR(makespan(FREE "8", THREE_STAGES("true") ", 'cost_scale': 2.5", "'qes'"), 0.125, 1e-9);
  const char *two_jobs =
      "'name': 'slow', 'cost_scale': 3, " THREE_STAGES("false") "}, {" THREE_STAGES("false");
  CHECK_NEAR(makespan(FREE "1", two_jobs, "'qes'"), 1.6, 1e-9);
  CHECK_NEAR(makespan(FREE "2", two_jobs, "'static'"), 1.2, 1e-9);
}

TEST(a_run_too_long_for_its_accounts_fails) {
  const char *job = "'workload': 'pipeline', 'items': 1000, 'cost_scale': 10000, 'kernels': "
                    "[{'name': 'a', 'work': '10s'}, {'name': 'b'}]";
  CHECK(attempt(FREE "1", job, "'qes'"));
  CHECK(!attempt(FREE "1, 'slowdown': 100", job, "'qes'"));
  CHECK_CONTAINS(error.message, "scale its costs down");
}

TEST(a_simulation_repeats_itself) {
  CHECK(makespan(SIMULATED, ABCD, "'qes-pss-prs'") == makespan(SIMULATED, ABCD, "'qes-pss-prs'"));
}
