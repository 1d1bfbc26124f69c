// stealscope merge
#include <limits.h>
#include <stdlib.h>

#include "../io.h"
#include "results.h"

static const sts_flag flags[] = {
    STS_RESULTS_FLAGS,
    {"--incomplete", NULL, "Go on although some trials are missing"},
    {0},
};

static bool check_complete(const sts_sweep *sweep, sts_error *error) {
  size_t missing = 0;
  while (missing < sweep->trial_count && sweep->trials[missing].rows)
    missing++;
  return missing == sweep->trial_count ||
         sts_refuse(error,
                    "%zu of %zu trials are missing, the first being point %zu with seed %lld; "
                    "give every shard, or add --incomplete",
                    sweep->trial_count - sweep->trials_done, sweep->trial_count,
                    missing % sweep->points,
                    (long long)sweep->first_seed + (long long)(missing / sweep->points));
}

static int merge_into(sts_sweep *sweep, const sts_arguments *arguments) {
  sts_error error = {0};
  if (!sts_check_results_flags(arguments, false, &error)) return sts_report(NULL, &error);
  for (int i = 0; i < arguments->operand_count; i++) {
    size_t size = 0;
    char *bytes = sts_read_file(arguments->operands[i], &size, &error);
    bool ok = bytes && sts_sweep_read(sweep, bytes, size, &error);
    free(bytes);
    if (!ok) return sts_report(arguments->operands[i], &error);
  }
  bool ok = (sts_flag_value(arguments, "--incomplete") || check_complete(sweep, &error)) &&
            sts_put_results(sweep, arguments, false, &error) && sts_check_trials(sweep, &error);
  return ok ? STS_OK : sts_report(NULL, &error);
}

static int merge(const sts_arguments *arguments) {
  sts_sweep sweep = {0};
  int status = merge_into(&sweep, arguments);
  sts_sweep_free(&sweep);
  return status;
}

const sts_command sts_merge_command = {
    .name = "merge",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = INT_MAX,
    .summary = "Joins the shards of a sweep; or shows or converts one file of results.",
    .flags = flags,
    .run = merge,
};
