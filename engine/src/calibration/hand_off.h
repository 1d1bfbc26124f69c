// What the operating system takes to pass control from one thread to another: the cost that a
// runtime with a thread for each job and core pays whenever a core moves. Linux only.
#ifndef STS_CALIBRATION_HAND_OFF_H
#define STS_CALIBRATION_HAND_OFF_H

#include "calibration/latencies.h"

bool sts_measure_hand_offs(sts_latencies *latencies, sts_error *error);

#endif
