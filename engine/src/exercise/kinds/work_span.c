// The work, span and parallelism of a task graph.
#include <math.h>

#include "base/array.h"
#include "exercise/graph.h"

typedef struct {
  sts_paper_graph graph;
  double work, span;
  sts_task_set critical_path;
} work_span;

static void generate(sts_random *random, sts_buffer *problem) {
  int widths[] = {1, 0, 0, 2, 1};
  widths[1] = sts_draw_between(random, 2, 3);
  widths[2] = sts_draw_between(random, 3, 4);
  sts_paper_graph_generate(random, widths, STS_COUNT(widths), 9, true, problem);
}

static void measure(work_span *model) {
  int64_t finish[STS_MAX_PAPER_TASKS] = {0};
  sts_task_set path[STS_MAX_PAPER_TASKS] = {0};
  for (int i = 0; i < model->graph.count; i++) {
    const sts_paper_task *task = &model->graph.tasks[i];
    for (int before = 0; before < i; before++) {
      if (!(task->after & sts_task_bit(before)) || finish[before] <= finish[i]) continue;
      finish[i] = finish[before];
      path[i] = path[before];
    }
    finish[i] += task->time;
    path[i] |= sts_task_bit(i);
    model->work += (double)task->time;
    if ((double)finish[i] > model->span) {
      model->span = (double)finish[i];
      model->critical_path = path[i];
    }
  }
}

static bool read_problem(const sts_json *problem, void *model, sts_arena *arena, sts_error *error) {
  (void)arena;
  static const sts_param params[] = {{"tasks", STS_DATA, 0}, {0}};
  const sts_json *tasks = NULL;
  work_span *self = model;
  if (!sts_problem_read(problem, params, (void *)&tasks, error) ||
      !sts_paper_graph_read(tasks, &self->graph, error))
    return false;
  measure(self);
  return true;
}

static void pose(const void *model, sts_buffer *question, sts_buffer *givens) {
  const work_span *self = model;
  sts_buffer_text(question, "Find the work, the span and the parallelism of this task graph. Give "
                            "the parallelism to at least one decimal place.");
  sts_paper_graph_describe(&self->graph, true, givens);
}

static void solve(const void *model, sts_buffer *answer, sts_buffer *working) {
  const work_span *self = model;
  sts_write_number(answer, "work", self->work);
  sts_write_number(answer, "span", self->span);
  sts_write_raw(answer, "parallelism", sts_rounded_text(self->work / self->span).text);
  sts_buffer_format(working, "The work is the sum of all the times: %d.\nA critical path is ",
                    (int)self->work);
  sts_paper_graph_list(&self->graph, self->critical_path, " → ", working);
  sts_buffer_format(working, ", so the span is %d.\nThe parallelism is %d / %d = %s.\n",
                    (int)self->span, (int)self->work, (int)self->span,
                    sts_rounded_text(self->work / self->span).text);
}

static void judge(const void *model, const sts_json *answer, sts_marking *marking) {
  const work_span *self = model;
  double work = sts_answer_number(sts_json_get(answer, "work"));
  double span = sts_answer_number(sts_json_get(answer, "span"));
  double parallelism = sts_answer_number(sts_json_get(answer, "parallelism"));
  sts_mark_number(marking, "The work", work, self->work, 0, "add up the times of all the tasks");
  sts_mark_number(marking, "The span", span, self->span, 0,
                  "take the path whose times add up to the most");

  // One slip is not punished twice.
  bool follows = marking->right == 1 && fabs(parallelism - work / span) <= STS_ROUNDING_TOLERANCE;
  sts_mark_number(marking, "The parallelism", parallelism,
                  follows ? work / span : self->work / self->span, STS_ROUNDING_TOLERANCE,
                  "divide the work by the span");
}

const sts_exercise_kind sts_work_span_exercise = {
    "work-span", "Work and span", sizeof(work_span), generate, read_problem, pose, solve, judge,
};
