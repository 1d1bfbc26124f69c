// Numbers and durations as text, the same in every locale.
#ifndef STS_BASE_NUMBER_H
#define STS_BASE_NUMBER_H

#include "stealscope/common.h"

// About 31 years; a few of them add up without overflow.
#define STS_MAX_DURATION ((sts_ns)1000000000000000000)

// Reads a decimal number such as -1, +.5 or 1e3, and returns its end; NULL if there is none.
// One that is too large becomes infinite.
const char *sts_number_scan(const char *text, double *number);

// Reads all of `text`: a number and a unit, such as "10ms" or "1e3 µs". The error has no place.
bool sts_duration_parse(const char *text, sts_ns *duration, sts_error *error);

// Returned by value, so that `sts_number_text(x).text` can be an argument.
typedef struct {
  char text[40];
} sts_short_text;

// The fewest digits that read back as the same number.
sts_short_text sts_number_text(double number);
// Exact, in the largest unit up to seconds that it fills: "1.5ms".
sts_short_text sts_duration_text(sts_ns duration);
// Exact, with no unit: "0.0015".
sts_short_text sts_seconds_text(sts_ns duration);

#endif
