// The three costs that the simulated clock charges a stream program. Each is far too short to time
// alone, so a sample is the mean of a trial.
#ifndef STS_CALIBRATION_STREAMS_H
#define STS_CALIBRATION_STREAMS_H

#include "calibration/latencies.h"

bool sts_measure_stream_costs(sts_latencies *latencies, sts_error *error);

#endif
