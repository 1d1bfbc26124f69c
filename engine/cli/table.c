#include "table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io.h"

enum { MOST_COLUMNS = 64 };

void sts_table_cell(sts_table *table, const char *format, ...) {
  char cell[400];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cell, sizeof cell, format, arguments);
  va_end(arguments);
  sts_make_printable(cell);
  sts_buffer_format(&table->cells, "%s\t", cell);
}

void sts_table_end_row(sts_table *table) {
  sts_buffer_char(&table->cells, '\n');
}

static void measure(const char *cells, int widths[MOST_COLUMNS]) {
  for (int column = 0; *cells; cells++) {
    size_t size = strcspn(cells, "\t\n");
    int length = (int)sts_text_length(cells, size);
    if (length > widths[column]) widths[column] = length;
    cells += size;
    column = *cells == '\n' ? 0 : (column + 1) % MOST_COLUMNS;
  }
}

bool sts_table_print(sts_table *table, sts_error *error) {
  char *cells = sts_buffer_take(&table->cells, error);
  if (!cells) return false;
  int widths[MOST_COLUMNS] = {0};
  measure(cells, widths);
  int column = 0, spaces_owed = 0;
  for (const char *at = cells; *at; at++) {
    if (*at == '\n') {
      putchar('\n');
      column = spaces_owed = 0;
      continue;
    }
    size_t size = strcspn(at, "\t");
    int padding = widths[column] - (int)sts_text_length(at, size);
    bool left = column < table->text_columns;
    spaces_owed += left ? 0 : padding;
    if (size) printf("%*s%.*s", spaces_owed, "", (int)size, at);
    spaces_owed = (size ? 0 : spaces_owed) + (left ? padding : 0) + 2;
    at += size;
    column = (column + 1) % MOST_COLUMNS;
  }
  free(cells);
  return true;
}
