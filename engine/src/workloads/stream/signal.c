#include "workloads/stream/signal.h"

#define TURN 6.283185307179586

double sts_sine(double turns) {
  double angle = (turns - (double)(int64_t)turns) * TURN, term = angle, sum = 0;
  for (int power = 1; power < 45; power += 2) {
    sum += term;
    term *= -angle * angle / ((power + 1) * (power + 2));
  }
  return sum;
}

// Four sums at once, so that one addition need not wait for the last.
static void convolve(const sts_filter *filter, sts_firing *firing) {
  const float *weights = filter->data;
  for (int i = 0; i < filter->size; i++) {
    const float *window = firing->in[0] + i * filter->stride;
    float sums[4] = {0};
    for (int tap = 0; tap < filter->taps; tap += 4)
      for (int lane = 0; lane < 4; lane++)
        sums[lane] += weights[tap + lane] * window[tap + lane];
    firing->out[0][i] = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  }
}

// A difference of two sincs under a Hamming window. `taps` is a multiple of four.
sts_filter sts_band_filter(sts_stream_job *job, const char *name, double low, double high, int size,
                           int taps, int stride) {
  float *weights = sts_stream_job_allocate(job, (size_t)taps, sizeof *weights);
  for (int i = 0; weights && i < taps; i++) {
    double offset = i - (taps - 1) / 2.0;
    double ideal = (sts_sine(high * offset) - sts_sine(low * offset)) / (TURN / 2 * offset);
    weights[i] = (float)(ideal * (0.54 - 0.46 * sts_sine(0.25 + (double)i / (taps - 1))));
  }
  return (sts_filter){name, convolve, weights, size, taps, stride, .operations = 2.0 * size * taps};
}

int sts_chain_window(sts_stream_job *job, int from, int block, sts_filter filter) {
  int to = sts_add_filter(job, filter), pop = filter.size * filter.stride;
  sts_connect_filters(job, (sts_queue_spec){.from = from,
                                            .to = to,
                                            .push = block,
                                            .pop = pop,
                                            .peek = pop - filter.stride + filter.taps});
  return to;
}

void sts_transpose(const float *in, float *out, int rows, int columns, int width) {
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      for (int part = 0; part < width; part++)
        out[(column * rows + row) * width + part] = in[(row * columns + column) * width + part];
}
