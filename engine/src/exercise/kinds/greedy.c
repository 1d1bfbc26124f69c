// A greedy schedule of tasks that take one step each. There are many, and each is right.
#include "base/array.h"
#include "exercise/graph.h"

typedef struct {
  int64_t cores;
  const sts_json *tasks;
  sts_paper_graph graph;
} greedy;

static void generate(sts_random *random, sts_buffer *problem) {
  int cores = sts_draw_between(random, 2, 3);
  int widths[] = {1, cores + 1, 0, 0, 1};
  widths[2] = sts_draw_between(random, 3, 4);
  widths[3] = sts_draw_between(random, 2, 3);
  sts_write_integer(problem, "cores", cores);
  sts_paper_graph_generate(random, widths, STS_COUNT(widths), 1, false, problem);
}

static const sts_param params[] = {
    {"cores", STS_INTEGER, offsetof(greedy, cores), .min = 1, .max = STS_MAX_PAPER_TASKS},
    {"tasks", STS_DATA, offsetof(greedy, tasks)},
    {0},
};

static bool read_problem(const sts_json *problem, void *model, sts_arena *arena, sts_error *error) {
  (void)arena;
  greedy *self = model;
  if (!sts_problem_read(problem, params, self, error) ||
      !sts_paper_graph_read(self->tasks, &self->graph, error))
    return false;
  for (int i = 0; i < self->graph.count; i++)
    if (self->graph.tasks[i].time != 1)
      return sts_refuse_at(error, &self->tasks->items[i],
                           "each task takes one step in this kind; leave out \"time\"");
  return true;
}

static void pose(const void *model, sts_buffer *question, sts_buffer *givens) {
  const greedy *self = model;
  sts_buffer_format(question,
                    "Each task takes one step. Give a greedy schedule on %d core%s: the tasks that "
                    "run in each step. Any greedy schedule earns full marks.",
                    (int)self->cores, sts_plural(self->cores));
  sts_paper_graph_describe(&self->graph, false, givens);
}

static sts_task_set ready_after(const sts_paper_graph *graph, sts_task_set done) {
  sts_task_set ready = 0;
  for (int i = 0; i < graph->count; i++)
    if (!(graph->tasks[i].after & ~done)) ready |= sts_task_bit(i);
  return ready & ~done;
}

static void solve(const void *model, sts_buffer *answer, sts_buffer *working) {
  const greedy *self = model;
  sts_task_set done = 0, ready;
  sts_write_list(answer, "steps");
  for (int step = 1; (ready = ready_after(&self->graph, done)); step++) {
    sts_task_set chosen = 0;
    sts_write_list(answer, NULL);
    for (int core = 0; core < self->cores && chosen != ready; core++) {
      int task = __builtin_ctz(ready & ~chosen);
      chosen |= sts_task_bit(task);
      sts_write_text(answer, NULL, self->graph.tasks[task].name);
    }
    sts_write_list_end(answer);
    sts_buffer_format(working, "Step %d: run ", step);
    sts_paper_graph_list(&self->graph, chosen, ", ", working);
    if (chosen != ready) sts_buffer_text(working, "; ready too, but with no core: ");
    sts_paper_graph_list(&self->graph, ready & ~chosen, ", ", working);
    sts_buffer_text(working, ".\n");
    done |= chosen;
  }
  sts_write_list_end(answer);
}

static const char *first_of(const greedy *self, sts_task_set set) {
  return self->graph.tasks[__builtin_ctz(set)].name;
}

// The tasks that the step runs. If it breaks a rule, the marking gets a mistake.
static sts_task_set judge_step(const greedy *self, const sts_json *names, int step,
                               sts_task_set done, sts_marking *marking) {
  sts_task_set chosen = 0;
  int count = sts_answer_count(names);
  for (int i = 0; i < count; i++) {
    const char *name = sts_answer_name(sts_answer_item(names, i));
    int task = sts_paper_graph_find(&self->graph, name);
    if (task < 0) {
      sts_note_mistake(marking, "Step %d names a task that is not in the graph.", step);
      continue;
    }
    sts_task_set awaited = self->graph.tasks[task].after & ~done;
    if ((done | chosen) & sts_task_bit(task))
      sts_note_mistake(marking, "Step %d runs %s a second time.", step, name);
    if (awaited)
      sts_note_mistake(marking, "Step %d runs %s before %s has finished.", step, name,
                       first_of(self, awaited));
    chosen |= sts_task_bit(task);
  }
  sts_task_set passed_over = ready_after(&self->graph, done) & ~chosen;
  if (count > self->cores)
    sts_note_mistake(marking, "Step %d runs %d tasks on %d core%s.", step, count, (int)self->cores,
                     sts_plural(self->cores));
  if (count < self->cores && passed_over)
    sts_note_mistake(marking, "Step %d is not greedy: it leaves a core idle while %s is ready.",
                     step, first_of(self, passed_over));
  return chosen;
}

// A part for each task that runs before the first wrong step.
static void judge(const void *model, const sts_json *answer, sts_marking *marking) {
  const greedy *self = model;
  const sts_json *steps = sts_json_get(answer, "steps");
  sts_task_set done = 0;
  for (int i = 0; i < sts_answer_count(steps) && !marking->mistake[0]; i++) {
    sts_task_set chosen = judge_step(self, sts_answer_item(steps, i), i + 1, done, marking);
    if (!marking->mistake[0]) done |= chosen;
  }
  sts_task_set left = ready_after(&self->graph, done);
  if (left) sts_note_mistake(marking, "The schedule ends before %s has run.", first_of(self, left));
  marking->parts = self->graph.count;
  marking->right = __builtin_popcount(done) - (!left && marking->mistake[0]);
}

const sts_exercise_kind sts_greedy_exercise = {
    "greedy", "A greedy schedule", sizeof(greedy), generate, read_problem, pose, solve, judge,
};
