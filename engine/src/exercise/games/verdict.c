#include <stdarg.h>
#include <stdio.h>

#include "exercise/games/games.h"

sts_move_verdict sts_move_is(bool right, const char *format, ...) {
  sts_move_verdict verdict = {right};
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(verdict.reason, sizeof verdict.reason, format, arguments);
  va_end(arguments);
  return verdict;
}

void sts_move_verdict_write(sts_buffer *out, const sts_move_verdict *verdict) {
  if (!verdict->reason[0]) {
    sts_write_null(out, "verdict");
    return;
  }
  sts_write_object(out, "verdict");
  sts_write_flag(out, "right", verdict->right);
  sts_write_text(out, "reason", verdict->reason);
  sts_write_object_end(out);
}
