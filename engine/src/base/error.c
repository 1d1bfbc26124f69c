#include <stdarg.h>
#include <stdio.h>

#include "stealscope/common.h"

__attribute__((format(printf, 3, 0))) static void describe(sts_error *error, sts_status status,
                                                           const char *format, va_list arguments) {
  error->status = status;
  error->line = error->column = 0;
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
}

bool sts_fail(sts_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  describe(error, STS_RUN_FAILED, format, arguments);
  va_end(arguments);
  return false;
}

bool sts_refuse(sts_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  describe(error, STS_BAD_INPUT, format, arguments);
  va_end(arguments);
  return false;
}

bool sts_out_of_memory(sts_error *error) {
  return sts_fail(error, "out of memory");
}
