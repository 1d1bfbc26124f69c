// The first moments of each run of a scenario that was accepted, and then a stop. It finds values
// that the readers let through and a model cannot bear.
#include "fuzz.h"
#include "json_mutator.h"
#include "scenario/session.h"

#define OPTIONS "{\"clock\": \"simulated\", \"series\": true, \"set\": {\"compute\": false}}"
#define MOST_CORES 64
#define MOST_JOBS 200
#define MOST_ADVANCES 2

static void run_briefly(sts_session *session) {
  sts_error error = {0};
  REQUIRE(sts_session_trace(session, &(sts_trace_options){STS_TRACE_SCHEDULE}, &error), "%s",
          error.message);
  for (int i = 0; i < MOST_ADVANCES && sts_session_advance(session, 0); i++)
    if (sts_session_progress(session).jobs > MOST_JOBS) return;
  sts_session_stop(session);
  while (sts_session_advance(session, 0)) {
  }
  char *result = sts_session_result(session, &error);
  REQUIRE(!result || !error.status, "an answer is wrong: %s", error.message);
  require_json_or_cause(result, &error);
}

static void fuzz(const char *bytes, size_t size) {
  // A job that asks to do its real arithmetic may take any time over one step.
  if (memmem(bytes, size, "ompute", strlen("ompute"))) return;
  sts_session *session = sts_session_open(bytes, size, OPTIONS, &(sts_error){0});
  if (session && sts_session_scenario(session)->cores <= MOST_CORES) run_briefly(session);
  sts_session_close(session);
}
