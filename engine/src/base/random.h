// Random numbers and a logarithm that give the same bits on every platform.
#ifndef STS_BASE_RANDOM_H
#define STS_BASE_RANDOM_H

#include <stdint.h>

// Each use has its own stream, so that a scheduler's draws cannot change the jobs it meets.
// Saved runs depend on these values.
typedef enum {
  STS_STREAM_ARRIVALS = 1,
  STS_STREAM_JOBS = 2,
  STS_STREAM_VICTIMS = 3,
  STS_STREAM_POLICY = 4,
  STS_STREAM_TIME_SLICES = 5,
  STS_STREAM_EXERCISES = 6,
} sts_random_stream;

typedef struct {
  uint64_t state;
} sts_random;

// `index` tells apart the members of a stream: its cores, its jobs.
sts_random sts_random_for(uint64_t seed, sts_random_stream stream, uint64_t index);

// SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint64_t sts_random_next(sts_random *random) {
  uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

// In [0, bound).
static inline uint32_t sts_random_below(sts_random *random, uint32_t bound) {
  return (uint32_t)(((sts_random_next(random) >> 32) * bound) >> 32);
}

// In [0, 1).
static inline double sts_random_unit(sts_random *random) {
  return (double)(sts_random_next(random) >> 11) * 0x1p-53;
}

double sts_random_exponential(sts_random *random, double mean);

// The natural logarithm of a positive normal number. libm's differs between platforms.
double sts_log(double x);

#endif
