#include "calls.h"

#include <string.h>

static char *version(const sts_call *call, sts_error *error) {
  (void)call;
  char *json = strdup("\"" STS_VERSION "\"");
  if (!json) sts_out_of_memory(error);
  return json;
}

const sts_call_entry sts_calls[] = {
    {"version", version},
    {0},
};
