// Naive Fibonacci. The headers in this folder compile as C and as C++, so that the benchmark's
// peers run the same serial code.
#ifndef STS_WORKLOADS_KERNELS_FIB_H
#define STS_WORKLOADS_KERNELS_FIB_H

#include <stdint.h>

// GCC would otherwise merge equal calls, and the time would no longer be in proportion to them.
#ifdef __clang__
#define STS_KEEP_CALLS __attribute__((noinline, disable_tail_calls, unused))
#else
#define STS_KEEP_CALLS __attribute__((noipa, optimize("no-optimize-sibling-calls"), unused))
#endif

STS_KEEP_CALLS static int64_t sts_fib_serial(int n) {
  return n < 2 ? n : sts_fib_serial(n - 1) + sts_fib_serial(n - 2);
}

#endif
