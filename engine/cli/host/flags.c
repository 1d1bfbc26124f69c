#include "flags.h"

#include "base/number.h"

const char *sts_socket_path(const sts_arguments *arguments, sts_error *error) {
  const char *path = sts_flag_value(arguments, "--socket");
  if (!path) sts_refuse(error, "this needs --socket PATH, the place of the server's socket");
  return path;
}

bool sts_flag_period(const sts_arguments *arguments, const char *name, sts_ns *period,
                     sts_error *error) {
  const char *text = sts_flag_value(arguments, name);
  sts_error cause;
  if (!text) return true;
  if (!sts_duration_parse(text, period, &cause))
    return sts_refuse(error, "%s: %s", name, cause.message);
  return (*period >= 100 * STS_MICROSECOND && *period <= 86400 * STS_SECOND) ||
         sts_refuse(error, "%s must be from 100us to 86400s", name);
}
