// Scenarios of the gang model, from their text to their results.
#include "base/json.h"
#include "check.h"
#include "scenario/session.h"

static sts_arena arena;
static sts_error error;

__attribute__((destructor)) static void forget(void) {
  sts_arena_free(&arena);
}

// The JSON here has single quotes, to spare the escapes.
static sts_session *open_jobs(const char *jobs, const char *scheduler) {
  char text[2048];
  (void)snprintf(text, sizeof text,
                 "{'model': 'gang', 'machine': {'cores': 10, 'costs': {'context_switch': '1us'}}, "
                 "'quantum': '20us', 'jobs': [\n%s], 'schedulers': ['%s']}",
                 jobs, scheduler);
  for (char *quote = text; (quote = strchr(quote, '\''));)
    *quote = '"';
  error = (sts_error){0};
  return sts_session_open(text, strlen(text), "{\"series\": true}", &error);
}

static const sts_json *run(const char *jobs, const char *scheduler) {
  sts_session *session = open_jobs(jobs, scheduler);
  CHECK_THAT(session, "%s", error.message);
  while (sts_session_advance(session, STS_SECOND))
    continue;
  char *text = sts_session_result(session, &error);
  CHECK_THAT(text, "%s", error.message);
  const sts_json *result = sts_json_parse(&arena, text, &error);
  free(text);
  sts_session_close(session);
  return sts_json_get(result, "runs")->items;
}

static const char *refusal(const char *jobs) {
  CHECK(!open_jobs(jobs, "runtime"));
  CHECK_EQUAL(error.status, STS_BAD_INPUT);
  CHECK(error.line > 0);
  return error.message;
}

static double number(const sts_json *object, const char *key) {
  const sts_json *value = sts_json_get(object, key);
  CHECK_THAT(sts_json_is(value, STS_JSON_NUMBER), "%s is no number", key);
  return value->number;
}

TEST(the_three_parts_make_up_the_batch) {
  const sts_json *result = run("{'workload': 'grid', 'batches': 3}", "uncoordinated");
  CHECK_NEAR(number(result, "computing_s") + number(result, "busy_waiting_s") +
                 number(result, "switching_s"),
             number(result, "batch_time_s"), 1e-12);
  CHECK_NEAR(number(result, "computing_s"), 2400e-6, 5e-6);
  const sts_json *batches = sts_json_get(result, "batch_times_s");
  CHECK_EQUAL(batches->count, 3);
  CHECK_NEAR((batches->items[1].number + batches->items[2].number) / 2,
             number(result, "batch_time_s"), 1e-12);
}

// The fast one waits 2 µs in every 3, and each slot of 20 µs follows a switch of 1.
TEST(an_uneven_pair_takes_the_time_worked_out_by_hand) {
  const sts_json *result =
      run("{'workload': 'custom', 'variability': 0, 'interactions': 20, 'batches': 1, 'warm_up': "
          "0, 'objects': ['pipe'], 'activities': ["
          " {'name': 'fast', 'think': '1us', 'uses': ['pipe'], 'gang': 'pair'},"
          " {'name': 'slow', 'think': '3us', 'uses': ['pipe'], 'gang': 'pair'}]}",
          "manual");
  CHECK_NEAR(number(result, "batch_time_s"), 63e-6, 1e-12);
  CHECK_NEAR(number(result, "computing_s"), 80e-6 / 10, 1e-12);
  CHECK_NEAR(number(result, "busy_waiting_s"), 40e-6 / 10, 1e-12);
}

TEST(runtime_ignores_the_gangs_that_are_given) {
  const sts_json *result =
      run("{'workload': 'custom', 'objects': ['x', 'y'], 'activities': ["
          " {'name': 'a', 'uses': ['x'], 'gang': 1}, {'name': 'b', 'uses': ['y'], 'gang': 1},"
          " {'name': 'c', 'uses': ['x'], 'gang': 2}, {'name': 'd', 'uses': ['y'], 'gang': 2}]}",
          "runtime");
  CHECK_EQUAL(number(result, "gangs"), 2);
  CHECK_EQUAL(number(result, "gangs_found"), 0);
  const sts_json *sets = sts_json_get(sts_json_get(result, "jobs")->items, "working_set_members");
  CHECK_EQUAL(sets->count, 2);
  CHECK_TEXT(sets->items[0].items[0].text, "a");
  CHECK_TEXT(sets->items[0].items[1].text, "c");
}

TEST(a_change_inherits_what_it_does_not_give) {
  const sts_json *result = run(
      "{'workload': 'rings', 'think': '2us', 'batches': 4, 'changes': [{'after': 1, 'size': 5}]}",
      "runtime");
  CHECK_EQUAL(number(result, "gangs_found"), 20);
  CHECK_NEAR(number(result, "work_s"), 100 * 4 * 240 * 2e-6, 1e-3);
}

TEST(an_activity_stops_when_its_partner_has_finished) {
  const sts_json *result =
      run("{'workload': 'custom', 'interactions': 10, 'batches': 2, 'objects': ['x', 'y'], "
          "'activities': [{'name': 'first', 'uses': ['x']},"
          " {'name': 'middle', 'uses': ['x', 'y']}, {'name': 'last', 'uses': ['y']}]}",
          "uncoordinated");
  CHECK_EQUAL(number(result, "interactions"), 10 + 20 + 10);
}

TEST(a_deadlock_names_the_activities_in_its_cycle) {
  const char *message = refusal(
      "{'workload': 'custom', 'objects': ['x', 'y', 'z', 'fine'], 'activities': [\n"
      " {'name': 'well', 'uses': ['fine'], 'copies': 2}, {'name': 'bystander', 'uses': ['z']},\n"
      " {'name': 'left', 'uses': ['x', 'y', 'z']},\n"
      " {'name': 'right', 'uses': ['y', 'x']}]}");
  CHECK_CONTAINS(message, "deadlock of 3 activities");
  CHECK_CONTAINS(message, "\"left\" waits at \"x\" for \"right\"");
  CHECK_CONTAINS(message, "\"right\" waits at \"y\" for \"left\"");
  CHECK_EQUAL(error.line, 4);
}

TEST(a_deadlock_is_found_after_many_good_interactions) {
  CHECK_CONTAINS(
      refusal("{'workload': 'gangs', 'activities': 2, 'changes': [{'after': 9, 'workload': "
              "'custom', 'objects': ['x', 'y'], 'activities': ["
              " {'name': 'a', 'uses': ['x', 'y']}, {'name': 'b', 'uses': ['x', 'y', 'x']}]}]}"),
      "\"a\" waits at \"y\" for \"b\"");
}

TEST(mistakes_are_refused_with_their_cause) {
  CHECK_CONTAINS(refusal("{'workload': 'gang'}"), "\"gangs\"");
  CHECK_CONTAINS(refusal("{'workload': 'ring-same', 'thinc': '1us'}"), "\"think\"");
  CHECK_CONTAINS(refusal("{'workload': 'ring-pairs', 'activities': 7}"), "even");
  CHECK_CONTAINS(refusal("{'workload': 'gangs', 'batches': 1}"), "warm_up");
  CHECK_CONTAINS(refusal("{'workload': 'gangs', 'batches': 3}, {'workload': 'grid', 'batches': 4}"),
                 "earlier job has 3");
  CHECK_CONTAINS(refusal("{'workload': 'gangs', 'changes': [{'after': 11}]}"), "11 batches");
  CHECK_CONTAINS(refusal("{'workload': 'gangs', 'changes': [{'after': 2, 'activities': 5}]}"),
                 "100 activities");
  CHECK_CONTAINS(refusal("{'workload': 'gangs', 'interactions': 1e9}"), "too long");
  CHECK_CONTAINS(refusal("{'workload': 'custom', 'objects': ['pipe'], 'activities': [{'name': 'a', "
                         "'uses': ['pip']}]}"),
                 "did you mean \"pipe\"");
  CHECK_CONTAINS(refusal("{'workload': 'custom', 'activities': [{'name': 'a'}, {'name': 'a'}]}"),
                 "twice");
}

TEST(ten_thousand_activities_find_their_thousand_gangs) {
  const sts_json *result = run(
      "{'workload': 'rings', 'activities': 10000, 'interactions': 30, 'batches': 2}", "runtime");
  CHECK_EQUAL(number(result, "gangs_found"), 1000);
}
