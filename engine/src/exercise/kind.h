// What the kinds of exercise share.
#ifndef STS_EXERCISE_KIND_H
#define STS_EXERCISE_KIND_H

#include "base/json_write.h"
#include "base/number.h"
#include "base/params.h"
#include "exercise/exercise.h"

// From `low` to `high`, both included. Draw once in a statement: C leaves the order of operands
// open, and a seed must give the same problem under every compiler.
static inline int sts_draw_between(sts_random *random, int low, int high) {
  return low + (int)sts_random_below(random, (uint32_t)(high - low + 1));
}

// To two decimal places, for a sentence.
sts_short_text sts_rounded_text(double number);
static inline const char *sts_plural(int64_t count) {
  return count == 1 ? "" : "s";
}

// Reads a problem's keys, other than "kind", by a table.
bool sts_problem_read(const sts_json *problem, const sts_param *params, void *config,
                      sts_error *error);
// Refuses anything but a list of 1 to `most` items.
bool sts_problem_list(const sts_json *list, uint32_t most, sts_error *error);

// These forgive a missing value, or one of the wrong type.
const sts_json *sts_answer_item(const sts_json *list, int index); // or NULL
int sts_answer_count(const sts_json *list);
double sts_answer_number(const sts_json *value);    // or NaN
const char *sts_answer_name(const sts_json *value); // or ""

// Keeps the sentence if it is the first mistake.
void sts_note_mistake(sts_marking *marking, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
// Counts one part, which is right if `given` is within `tolerance` of `wanted`. `what` starts a
// sentence, such as "The span"; `why` ends it.
void sts_mark_number(sts_marking *marking, const char *what, double given, double wanted,
                     double tolerance, const char *why);

// A quotient may be given to one decimal place.
#define STS_ROUNDING_TOLERANCE 0.0500001

#endif
