// The five interaction patterns of Feitelson and Rudolph (1995), section 3.1.2.
#ifndef STS_GANG_PATTERNS_H
#define STS_GANG_PATTERNS_H

#include "gang/program.h"

typedef enum {
  STS_PATTERN_GANGS,
  STS_PATTERN_GRID,
  STS_PATTERN_RINGS,
  STS_PATTERN_RING_SAME,
  STS_PATTERN_RING_PAIRS,
} sts_gang_pattern;

typedef struct {
  sts_gang_pattern pattern;
  uint32_t size; // of a gang, a row or a ring; the last takes what is left
  int64_t interactions;
  sts_ns think;
  double variability;
  uint64_t seed;
} sts_gang_pattern_options;

// Adds a whole stage, with its activities and objects numbered at random.
bool sts_gang_add_pattern(sts_gang_program *program, sts_gang_stage *stage,
                          const sts_gang_pattern_options *options, sts_error *error);

#endif
