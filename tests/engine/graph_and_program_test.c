#include "base/array.h"
#include "base/random.h"
#include "workload_rig.h"

static const conditions cores_to_spare = {STS_CLOCK_SIMULATED, 1024, "\"greedy\""};

static void write_random_steps(sts_buffer *out, sts_random *random, int depth) {
  static const char *const blocks[] = {"\"spawn\":", "\"spawn\":", "\"call\":",
                                       "\"repeat\": %u, \"do\":", "\"parallel\": %u, \"do\":"};
  sts_buffer_char(out, '[');
  for (uint32_t steps = sts_random_below(random, 5); steps > 0; steps--) {
    uint32_t kind = sts_random_below(random, depth ? 8 : 3);
    if (kind < 2) {
      sts_buffer_format(out, "\"%ums\",", 1 + sts_random_below(random, 9));
    } else if (kind == 2) {
      sts_buffer_text(out, "\"sync\",");
    } else {
      sts_buffer_char(out, '{');
      sts_buffer_format(out, blocks[kind - 3], sts_random_below(random, 4));
      write_random_steps(out, random, depth - 1);
      sts_buffer_text(out, "},");
    }
  }
  sts_buffer_char(out, ']');
}

TEST(a_random_program_takes_its_span_when_cores_are_to_spare) {
  for (uint64_t seed = 0; seed < 200; seed++) {
    sts_random random = {seed};
    sts_buffer text = {0};
    sts_buffer_text(&text, "{\"program\":");
    write_random_steps(&text, &random, 4);
    sts_buffer_char(&text, '}');
    prepared_workload job;
    CHECK_OK(&job, workload_open(&job, "program", text.text));
    sts_job_result result = workload_run(&job, cores_to_spare);
    sts_shape shape = workload_shape(&job);
    CHECK_THAT(result.verdict == STS_RIGHT && result.time[STS_WORKING] == shape.work &&
                   result.finish == shape.span,
               "%s", text.text);
    workload_close(&job);
    sts_buffer_free(&text);
  }
}

TEST(a_worked_program_has_its_work_and_span) {
  prepared_workload job;
  CHECK_OK(&job, workload_open(&job, "program",
                               "{\"program\": [\"2ms\", {\"repeat\": 3, \"do\": [{\"spawn\": "
                               "\"5ms\"}, {\"work\": \"1ms\"}]}, \"sync\", \"1ms\"]}"));
  CHECK_EQUAL(workload_shape(&job).work, 21 * MS);
  CHECK_EQUAL(workload_shape(&job).span, 10 * MS);
  workload_close(&job);
}

TEST(a_chain_of_100000_nodes_runs_and_has_nothing_to_steal) {
  sts_buffer text = {0};
  sts_buffer_text(&text, "{\"work\": \"100ns\", \"nodes\": [{\"name\": 0}");
  for (int node = 1; node < 100000; node++)
    sts_buffer_format(&text, ",{\"name\": %d, \"after\": %d}", node, node - 1);
  sts_buffer_text(&text, "]}");
  prepared_workload job;
  CHECK_OK(&job, workload_open(&job, "graph", text.text));
  for (sts_clock clock = STS_CLOCK_SIMULATED; clock <= STS_CLOCK_REAL; clock++) {
    sts_job_result result = workload_run(&job, (conditions){clock, 2, "\"ws-equi\""});
    CHECK_TEXT(result.answer, "100000");
    CHECK_EQUAL(result.span, 10 * MS);
    CHECK_EQUAL(result.steals, 0);
  }
  workload_close(&job);
  sts_buffer_free(&text);
}

TEST(mistakes_are_refused_at_their_place) {
  static const struct {
    const char *name, *parameters, *message;
    int line;
  } mistakes[] = {
      {"graph",
       "{\"nodes\": [{\"name\": \"tail\", \"after\": \"b\"}, {\"name\": \"a\", \"after\": \"c\"},\n"
       "{\"name\": \"b\", \"after\": \"a\"}, {\"name\": \"c\", \"after\": \"b\"}]}",
       "b -> c -> a -> b", 2},
      {"graph", "{\"nodes\": [{\"name\": \"a\", \"after\": \"a\"}]}", ": a -> a", 1},
      {"graph", "{\"nodes\": [{\"name\": \"load\"},\n{\"name\": \"b\", \"after\": [\"laod\"]}]}",
       "did you mean \"load\"", 2},
      {"graph", "{\"nodes\": [{\"name\": \"a\"},\n{\"name\": \"a\"}]}", "already a node \"a\"", 2},
      {"graph", "{\"nodes\": []}", "at least one", 1},
      {"program", "{\"program\": [\"1ms\",\n\"snyc\"]}", "is not a step", 2},
      {"program", "{\"program\": [\n{\"spwan\": \"1ms\"}]}", "\"spawn\"", 2},
      {"program", "{\"program\": [\n{\"repeat\": 3}]}", "\"do\"", 2},
      {"program", "{\"program\": [\n{\"repeat\": -1, \"do\": []}]}", "repeat", 2},
      {"program", "{\"program\": [\n{\"work\": \"1ms\", \"spawn\": []}]}", "one thing", 2},
      {"program", "{\"program\": [\n5]}", "unit", 2},
      {"program", "{\"program\": {\"repeat\": 1e9, \"do\":\n{\"repeat\": 1e9, \"do\": []}}}",
       "too long", 2},
  };
  for (size_t i = 0; i < STS_COUNT(mistakes); i++) {
    prepared_workload job;
    CHECK_THAT(!workload_open(&job, mistakes[i].name, mistakes[i].parameters), "%s was accepted",
               mistakes[i].parameters);
    CHECK_CONTAINS(job.error.message, mistakes[i].message);
    CHECK_EQUAL(job.error.line, mistakes[i].line);
    workload_close(&job);
  }
}
