// An entry of a scenario's "schedulers", for models whose schedulers are a name and a table of
// parameters.
#ifndef STS_SCENARIO_ENTRY_H
#define STS_SCENARIO_ENTRY_H

#include "base/params.h"

typedef struct {
  const char *name, *title, *help;
  const sts_param *params;
} sts_scheduler_kind;

typedef struct {
  const char *use, *name, *title;
  const char *description; // for sts_scheduler_label
} sts_scheduler_entry;

typedef struct {
  const char *model;
  int count;
  sts_scheduler_kind (*at)(int index);
} sts_scheduler_kinds;

// Writes the model's "schedulers" and "scheduler_params".
void sts_list_scheduler_kinds(const sts_scheduler_kinds *kinds, sts_buffer *out);

// Reads `value`, and its parameters into `config`. Returns the index of its kind, or -1.
int sts_read_scheduler_entry(const sts_scheduler_kinds *kinds, const sts_json *value,
                             sts_scheduler_entry *entry, void *config, sts_arena *arena,
                             sts_error *error);

#endif
