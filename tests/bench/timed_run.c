// Runs the scenario given as text, and prints the CPU seconds that took and then the result. With
// a second argument it also traces, at the `schedule` level, into a temporary file.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/burn.h"
#include "scenario/session.h"

static bool write_trace(void *file, const void *bytes, size_t size) {
  return file && fwrite(bytes, 1, size, file) == size;
}

int main(int count, char **arguments) {
  if (count < 2) return 2;
  sts_error error;
  sts_burn_calibrate();
  sts_session *session = sts_session_open(arguments[1], strlen(arguments[1]), NULL, &error);
  sts_trace_options tracing = {
      .level = STS_TRACE_SCHEDULE, .write = write_trace, .context = count > 2 ? tmpfile() : NULL};
  char *result = NULL;
  if (session && (count == 2 || sts_session_trace(session, &tracing, &error))) {
    clock_t start = clock();
    while (sts_session_advance(session, STS_SECOND / 10)) {
    }
    printf("%.6f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    result = sts_session_result(session, &error);
  }
  if (!result) {
    (void)fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  puts(result);
  free(result);
  sts_session_close(session);
  return 0;
}
