// The mean of a sample, and how far to trust it.
#ifndef STS_BASE_STATISTICS_H
#define STS_BASE_STATISTICS_H

#include <stddef.h>

// Starts zeroed.
typedef struct {
  size_t count;
  double mean;
  double squares; // the sum of the squared deviations from the mean
} sts_sample;

void sts_sample_add(sts_sample *sample, double value);

// Half the width of the mean's 95% confidence interval, by Student's t. NaN with under two values.
double sts_sample_margin(const sts_sample *sample);

#endif
