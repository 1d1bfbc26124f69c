#include "base/csv.h"

#include <string.h>

void sts_csv_text(sts_buffer *out, const char *text) {
  bool quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
  char first = text[strspn(text, " \t\r\n")];
  if (quoted) sts_buffer_char(out, '"');
  if (first && strchr("=+-@", first)) sts_buffer_char(out, '\'');
  for (; *text; text++) {
    if (*text == '"') sts_buffer_char(out, '"');
    sts_buffer_char(out, *text);
  }
  if (quoted) sts_buffer_char(out, '"');
}
