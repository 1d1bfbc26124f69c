// Everything that a scenario can say, from the tables that read it.
#ifndef STS_SCENARIO_CATALOG_H
#define STS_SCENARIO_CATALOG_H

#include "stealscope/common.h"

// JSON, for the caller to free: "version", "engine", the parameters of the parts that every model
// shares ("scenario_params", "machine_params", "cost_params", "moment_params", "sweep_params",
// "axis_params"), and "models". A model has "name", "help", "default_schedulers", "metrics", and
// what its `list` writes.
char *sts_catalog(sts_error *error);

// The JSON Schema of a scenario, made from the catalog, for the caller to free.
char *sts_schema(sts_error *error);

#endif
