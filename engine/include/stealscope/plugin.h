// A plug-in is a shared library that defines `sts_plugin_exports`; `--plugin FILE` loads it.
#ifndef STEALSCOPE_PLUGIN_H
#define STEALSCOPE_PLUGIN_H

#include "policy.h"
#include "workload.h"

#define STS_PLUGIN_VERSION 1

// Each list ends with NULL, and may itself be NULL.
typedef struct {
  int version; // STS_PLUGIN_VERSION
  const sts_workload *const *workloads;
  const sts_desire_rule *const *desire_rules;
  const sts_policy *const *policies;
} sts_plugin;

extern const sts_plugin sts_plugin_exports;

#endif
