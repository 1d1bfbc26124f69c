// Reads JSON as people write it: with comments and trailing commas. Every value keeps its place.
#ifndef STS_BASE_JSON_H
#define STS_BASE_JSON_H

#include "base/arena.h"
#include "stealscope/common.h"

#define STS_MAX_JSON_DEPTH 200
#define STS_MAX_JSON_VALUES 6000000

typedef enum {
  STS_JSON_NULL,
  STS_JSON_FLAG,
  STS_JSON_NUMBER,
  STS_JSON_TEXT,
  STS_JSON_LIST,
  STS_JSON_OBJECT,
} sts_json_type;

struct sts_json {
  sts_json_type type;
  uint32_t count; // of the items of a list, or the members of an object; otherwise 0
  int line, column;
  int key_line, key_column;
  const char *key;  // of an object's member; otherwise NULL
  const char *text; // a text's content, or a number as it was written; otherwise NULL
  union {
    bool flag;
    double number;
    const sts_json *items; // in the order written
    const char *escaped;   // a text as it was written, if it has an escape; otherwise NULL
  };
};

// The tree lasts as long as the arena, and does not point into the input. NULL if it is wrong.
// `text` is UTF-8; a file's bytes go through sts_json_read, which decodes them first.
const sts_json *sts_json_parse(sts_arena *arena, const char *text, sts_error *error);
const sts_json *sts_json_read(sts_arena *arena, const char *bytes, size_t size, sts_error *error);

// The member with that key, failing that in another letter case. NULL if there is none, or if
// `object` is NULL or no object. It looks through them all.
const sts_json *sts_json_get(const sts_json *object, const char *key);

static inline bool sts_json_is(const sts_json *value, sts_json_type type) {
  return value && value->type == type;
}

// For JSON that needs no checking: a member's number or NaN, its text or "", its flag or false.
double sts_json_number(const sts_json *object, const char *key);
const char *sts_json_text(const sts_json *object, const char *key);
bool sts_json_flag(const sts_json *object, const char *key);

// As sts_refuse, at the place of a value or of its key. `value` may be NULL.
bool sts_refuse_at(sts_error *error, const sts_json *value, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool sts_refuse_key(sts_error *error, const sts_json *member, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Gives an input error that has no place yet the place of `value`. Returns false.
bool sts_error_place(sts_error *error, const sts_json *value);

// Each refuses a value of another type, at its place. Numbers and flags may be in quotes.
bool sts_json_expect(const sts_json *value, sts_json_type type, sts_error *error);
bool sts_json_to_integer(const sts_json *value, int64_t *integer, sts_error *error);
bool sts_json_to_number(const sts_json *value, double *number, sts_error *error);
bool sts_json_to_duration(const sts_json *value, sts_ns *duration, sts_error *error);
bool sts_json_to_flag(const sts_json *value, bool *flag, sts_error *error);
// A number counts as the text that spells it.
bool sts_json_to_text(const sts_json *value, const char **text, sts_error *error);
// `choices` ends with NULL. Any letter case matches.
bool sts_json_to_choice(const sts_json *value, const char *const *choices, int *index,
                        sts_error *error);

#endif
