// Signal processing that several benchmarks share. None of it calls libm, so answers are the same
// on every platform.
#ifndef STS_WORKLOADS_STREAM_SIGNAL_H
#define STS_WORKLOADS_STREAM_SIGNAL_H

#include "workloads/stream/filter.h"

// Of an angle in whole turns.
double sts_sine(double turns);

// A finite impulse response filter that passes the band from `low` to `high`, in cycles an item.
// It makes `size` items, one for every `stride` of its input.
sts_filter sts_band_filter(sts_stream_job *job, const char *name, double low, double high, int size,
                           int taps, int stride);
// Adds it after `from`, which pushes `block` items at a time, with the peek that it needs.
int sts_chain_window(sts_stream_job *job, int from, int block, sts_filter filter);

// Writes the transpose of a matrix whose cells are `width` floats each.
void sts_transpose(const float *in, float *out, int rows, int columns, int width);

#endif
