// A table for the terminal, filled cell by cell.
#ifndef STS_CLI_TABLE_H
#define STS_CLI_TABLE_H

#include "base/buffer.h"

// Starts zeroed. The first `text_columns` are aligned left, and the rest right.
typedef struct {
  int text_columns;
  sts_buffer cells; // each ends with a tab, and each row with a line end
} sts_table;

void sts_table_cell(sts_table *table, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void sts_table_end_row(sts_table *table);
// Prints it to standard output, and frees it.
bool sts_table_print(sts_table *table, sts_error *error);

#endif
