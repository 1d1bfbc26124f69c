// N-queens on bit masks, a row at a time.
#ifndef STS_WORKLOADS_KERNELS_NQUEENS_H
#define STS_WORKLOADS_KERNELS_NQUEENS_H

#include <stdint.h>

// `vacant` has a bit for each column without a queen, so it is 0 for a solution. `left` and `right`
// are the squares of the next row that are attacked along a diagonal.
static inline uint32_t sts_queens_safe(uint32_t vacant, uint32_t left, uint32_t right) {
  return vacant & ~(left | right);
}

typedef struct {
  int64_t solutions, placements;
} sts_queens_count;

static inline void sts_queens_serial(uint32_t vacant, uint32_t left, uint32_t right,
                                     sts_queens_count *count) {
  count->placements++;
  count->solutions += !vacant;
  for (uint32_t safe = sts_queens_safe(vacant, left, right); safe; safe &= safe - 1) {
    uint32_t queen = safe & -safe;
    sts_queens_serial(vacant ^ queen, (left | queen) << 1, (right | queen) >> 1, count);
  }
}

#endif
