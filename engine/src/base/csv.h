// Writes CSV that a spreadsheet can open safely.
#ifndef STS_BASE_CSV_H
#define STS_BASE_CSV_H

#include "base/buffer.h"

// One cell, quoted if need be. Text that a spreadsheet would run as a formula gets an apostrophe in
// front, so do not write numbers with this.
void sts_csv_text(sts_buffer *out, const char *text);

#endif
