// What work and span say about the running time on P cores.
#include <math.h>

#include "exercise/kind.h"

typedef struct {
  double work, span;
  int64_t cores;
  double lower, upper, speedup;
} bounds;

static void generate(sts_random *random, sts_buffer *problem) {
  int cores = 4 * sts_draw_between(random, 1, 8);
  int span = cores * sts_draw_between(random, 2, 9);
  // Either term of the lower bound may be the larger.
  int parallelism = sts_draw_between(random, cores / 2, 2 * cores);
  sts_write_integer(problem, "work", span * parallelism);
  sts_write_integer(problem, "span", span);
  sts_write_integer(problem, "cores", cores);
}

static const sts_param params[] = {
    {"work", STS_NUMBER, offsetof(bounds, work), .min = 1, .max = 1e9},
    {"span", STS_NUMBER, offsetof(bounds, span), .min = 1, .max = 1e9},
    {"cores", STS_INTEGER, offsetof(bounds, cores), .min = 1, .max = 1e6},
    {0},
};

static bool read_problem(const sts_json *problem, void *model, sts_arena *arena, sts_error *error) {
  (void)arena;
  bounds *self = model;
  if (!sts_problem_read(problem, params, self, error)) return false;
  if (self->span > self->work)
    return sts_refuse_at(error, sts_json_get(problem, "span"), "the span cannot exceed the work");
  self->lower = fmax(self->work / (double)self->cores, self->span);
  self->upper = (self->work - self->span) / (double)self->cores + self->span;
  self->speedup = self->work / self->lower;
  return true;
}

static void pose(const void *model, sts_buffer *question, sts_buffer *givens) {
  const bounds *self = model;
  sts_buffer_text(question,
                  "From work and span alone, find the lower bound on the time of any schedule, the "
                  "upper bound (T₁ − T∞)/P + T∞ on that of a greedy one, and the most that the "
                  "speedup could be on these cores.");
  sts_buffer_format(
      givens, "The work T₁ is %s ms.\nThe span T∞ is %s ms.\nThe machine has P = %d core%s.\n",
      sts_number_text(self->work).text, sts_number_text(self->span).text, (int)self->cores,
      sts_plural(self->cores));
}

static void solve(const void *model, sts_buffer *answer, sts_buffer *working) {
  const bounds *self = model;
  sts_short_text work = sts_number_text(self->work), span = sts_number_text(self->span);
  sts_short_text lower = sts_rounded_text(self->lower), upper = sts_rounded_text(self->upper);
  sts_short_text speedup = sts_rounded_text(self->speedup);
  sts_write_raw(answer, "lower", lower.text);
  sts_write_raw(answer, "upper", upper.text);
  sts_write_raw(answer, "speedup", speedup.text);
  sts_buffer_format(working, "Any schedule takes at least max(%s / %d, %s) = %s ms.\n", work.text,
                    (int)self->cores, span.text, lower.text);
  sts_buffer_format(working, "A greedy one takes at most (%s − %s) / %d + %s = %s ms.\n", work.text,
                    span.text, (int)self->cores, span.text, upper.text);
  sts_buffer_format(working, "The speedup is at most %s / %s = %s.\n", work.text, lower.text,
                    speedup.text);
}

static void judge(const void *model, const sts_json *answer, sts_marking *marking) {
  const bounds *self = model;
  sts_mark_number(marking, "The lower bound", sts_answer_number(sts_json_get(answer, "lower")),
                  self->lower, STS_ROUNDING_TOLERANCE, "take the larger of T₁/P and T∞");
  sts_mark_number(marking, "The upper bound", sts_answer_number(sts_json_get(answer, "upper")),
                  self->upper, STS_ROUNDING_TOLERANCE, "work out (T₁ − T∞)/P + T∞");
  sts_mark_number(marking, "The greatest speedup",
                  sts_answer_number(sts_json_get(answer, "speedup")), self->speedup,
                  STS_ROUNDING_TOLERANCE, "take the smaller of P and the parallelism T₁/T∞");
}

const sts_exercise_kind sts_bounds_exercise = {
    "bounds", "The bounds", sizeof(bounds), generate, read_problem, pose, solve, judge,
};
