// Edits a scenario's JSON at paths such as "jobs.0.n" or "schedulers.saws.beta". In a list, a step
// is an index, "*", or an entry's name. `where` is the place to blame for a path that is wrong.
#ifndef STS_SCENARIO_PATHS_H
#define STS_SCENARIO_PATHS_H

#include "base/json.h"

// Adds the objects and the member that are missing. The value keeps its own place.
bool sts_path_set(sts_arena *arena, sts_json *root, const char *path, const sts_json *value,
                  const sts_json *where, sts_error *error);

// Sets one member of an object, whose key may have dots in it.
bool sts_member_set(sts_arena *arena, sts_json *object, const char *key, const sts_json *value,
                    sts_error *error);

// Multiplies the numbers there by `ratio`, to the nearest whole number; only 0 gives 0. With no
// `where`, it is no error if there are none.
bool sts_path_scale(sts_arena *arena, sts_json *root, const char *path, double ratio,
                    const sts_json *where, sts_error *error);

// What is at a path of keys alone, or NULL.
const sts_json *sts_path_get(const sts_json *root, const char *path);

// What an entry of "jobs" or "schedulers" is called, or NULL.
const char *sts_entry_name(const sts_json *entry);

// A copy that shares no list or object with the original. NULL when memory runs out.
sts_json *sts_json_copy(sts_arena *arena, const sts_json *value);

#endif
