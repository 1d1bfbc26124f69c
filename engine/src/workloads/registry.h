// The fork-join workloads that a scenario can name. To add one, write its file in this folder and
// give it a row in registry.c. Other models keep tables of their own, in subfolders.
#ifndef STS_WORKLOADS_REGISTRY_H
#define STS_WORKLOADS_REGISTRY_H

#include "stealscope/workload.h"

// In any letter case. NULL if there is none.
const sts_workload *sts_workload_find(const char *name);

// The built-in ones, then those registered, then NULL.
const sts_workload *sts_workload_at(size_t index);

// Adds a plug-in's workload, which must outlast every run. Refuses one that is incomplete or whose
// name is taken. Call it before any scenario is read: it takes no lock.
bool sts_workload_register(const sts_workload *workload, sts_error *error);

#endif
