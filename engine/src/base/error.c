#include "base/error.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

static void drop_broken_characters(char *text) {
  char *kept = text;
  while (*text) {
    size_t size = sts_character_size(text);
    memmove(kept, text, size);
    kept += size;
    text += size ? size : 1;
  }
  *kept = '\0';
}

sts_error sts_error_of(sts_status status, int line, int column, const char *format,
                       va_list arguments) {
  sts_error error = {status, line, column};
  (void)vsnprintf(error.message, sizeof error.message, format, arguments);
  drop_broken_characters(error.message);
  return error;
}

bool sts_fail(sts_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  *error = sts_error_of(STS_RUN_FAILED, 0, 0, format, arguments);
  va_end(arguments);
  return false;
}

bool sts_refuse(sts_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  *error = sts_error_of(STS_BAD_INPUT, 0, 0, format, arguments);
  va_end(arguments);
  return false;
}

bool sts_out_of_memory(sts_error *error) {
  return sts_fail(error, "out of memory");
}
