// Short real runs, each arranged so that one action of the runtime happens again and again.
#ifndef STS_CALIBRATION_EXPERIMENTS_H
#define STS_CALIBRATION_EXPERIMENTS_H

#include "calibration/latencies.h"

bool sts_run_experiments(sts_latencies *latencies, sts_error *error);

#endif
