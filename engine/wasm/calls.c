#include "calls.h"

#include <string.h>

#include "exercises.h"
#include "scenario/catalog.h"
#include "sweeps.h"

static char *version(const sts_call *call, sts_error *error) {
  (void)call;
  char *json = strdup("\"" STS_VERSION "\"");
  if (!json) sts_out_of_memory(error);
  return json;
}

static char *list(const sts_call *call, sts_error *error) {
  (void)call;
  return sts_catalog(error);
}

static char *schema(const sts_call *call, sts_error *error) {
  (void)call;
  return sts_schema(error);
}

const sts_call_entry sts_calls[] = {
    {"schema", schema},
    {"list", list},
    {"version", version},
    {"exercise-kinds", sts_call_exercise_kinds},
    {"exercise", sts_call_exercise},
    {"judge", sts_call_judge},
    {"play", sts_call_play},
    {"problem-set", sts_call_problem_set},
    {"sweep-open", sts_call_sweep_open},
    {"sweep-scenario", sts_call_sweep_scenario},
    {"sweep-rows", sts_call_sweep_rows},
    {"sweep-summary", sts_call_sweep_summary},
    {"sweep-csv", sts_call_sweep_csv},
    {0},
};
