// Reads JSON objects into structs by their tables of parameters, and writes both out again.
//
// In a table, `min` always holds and a `max` of 0 means none. Keys match in any letter case. Texts
// and data point into the JSON, so they last as long as its arena.
#ifndef STS_BASE_PARAMS_H
#define STS_BASE_PARAMS_H

#include "base/buffer.h"
#include "base/json.h"

typedef struct {
  const sts_param *params; // NULL is an empty table
  void *config;            // NULL: the keys are known, and someone else reads them
} sts_binding;

// Reads one object by several tables: refuses an unknown key with the nearest known one, then a
// missing or wrong value. Where two tables share a name, the earlier gets the key and the later its
// default. `what` names the object in messages, such as "the workload fib". NULL reads as {}.
bool sts_params_read(const sts_json *object, const sts_binding *bindings, size_t count,
                     const char *what, sts_error *error);
// The same with one table.
bool sts_params_read_one(const sts_json *object, const sts_param *params, void *config,
                         const char *what, sts_error *error);

// Sets only the fields whose keys `object` has, and ignores its other keys.
bool sts_params_override(const sts_json *object, const sts_param *params, void *config,
                         sts_error *error);
// Reads one value into its field, and checks its range.
bool sts_param_set(const sts_param *param, const sts_json *value, void *config, sts_error *error);
const sts_param *sts_param_find(const sts_param *params, const char *name);

// Writes each field as a member of the object that is open, as a scenario would give it. An
// optional field that is zero is left out.
void sts_params_write(sts_buffer *out, const sts_param *params, const void *config);

// Writes a list with an object for each parameter: "name", "type" (integer, number, duration, flag,
// choice, text or data), "required", "help", and where it has them "default" (as a scenario would
// give it), "min" and "max" (seconds for a duration), "choices" and "symbol".
void sts_params_describe(sts_buffer *out, const char *key, const sts_param *params);

#endif
