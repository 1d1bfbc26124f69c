// A parallel for loop.
//
//   STS_FOR(0, rows, 8, 2 * STS_MICROSECOND, scale_rows, matrix);
//
// halves [0, rows) down to ranges of at most 8, and calls scale_rows(matrix, begin, end) on each,
// declaring 2 microseconds an iteration. With a NULL body it only declares the costs. The context
// must not point into the caller's frame.
#ifndef STEALSCOPE_LOOP_H
#define STEALSCOPE_LOOP_H

#include "task.h"

typedef void (*sts_loop_body)(void *context, int64_t begin, int64_t end);

#define STS_FOR(begin, end, grain, cost_each, body, context) \
  STS_CALL_VOID(sts_range, begin, end, grain, cost_each, body, context)

STS_VOID_TASK(sts_range,
              (int64_t begin, int64_t end, int64_t grain, double cost_each, sts_loop_body body,
               void *context),
              (int64_t middle)) {
  STS_BEGIN;
  while (f->end - f->begin > f->grain && f->end - f->begin > 1) {
    f->middle = f->begin + (f->end - f->begin) / 2;
    STS_SPAWN_VOID(sts_range, f->begin, f->middle, f->grain, f->cost_each, f->body, f->context);
    f->begin = f->middle;
  }
  if (f->begin >= f->end) STS_RETURN_VOID();
  STS_COST((sts_ns)((double)(f->end - f->begin) * f->cost_each));
  if (f->body) f->body(f->context, f->begin, f->end);
  STS_END;
}

#endif
