// The flags of every command that reads a scenario.
#ifndef STS_CLI_SCENARIO_FLAGS_H
#define STS_CLI_SCENARIO_FLAGS_H

#include "base/buffer.h"
#include "command.h"

extern const sts_flag sts_scenario_flags[];

#define STS_PLUGIN_FLAG \
  { "--plugin", "FILE", "Load workloads and policies from a shared library", .repeats = true }

// Loads each --plugin, for good. Unless it is NULL, `*hash` goes on to cover their bytes.
bool sts_load_plugins(const sts_arguments *arguments, uint64_t *hash, sts_error *error);

// Writes nothing for NULL. What is not JSON is text, so that `--set quantum=5ms` needs no quotes.
void sts_write_typed(sts_buffer *out, const char *key, const char *text);
// Writes what the flags ask for into an open object, as options of sts_session_open.
void sts_write_options(sts_buffer *out, const sts_arguments *arguments);
// The same as a whole object, for the caller to free.
char *sts_options_from_flags(const sts_arguments *arguments, sts_error *error);

#endif
