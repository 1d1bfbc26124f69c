// A DEQ allocation. Cores that are left over may go to any of the deprived jobs.
#include <stdio.h>

#include "exercise/dealing.h"

// Two modest jobs, one that only a later round satisfies, and two that want too much.
static void generate(sts_random *random, sts_buffer *problem) {
  enum { JOBS = 5 };
  int share = sts_draw_between(random, 5, 8);
  int cores = JOBS * share + sts_draw_between(random, 0, JOBS - 1);
  int desires[JOBS];
  desires[0] = sts_draw_between(random, 1, 2);
  desires[1] = sts_draw_between(random, 2, share - 1);
  desires[2] = share + 1;
  desires[3] = 2 * share + sts_draw_between(random, 0, 4);
  desires[4] = 2 * share + sts_draw_between(random, 5, 12);

  sts_write_integer(problem, "cores", cores);
  sts_write_list(problem, "desires");
  for (int left = JOBS; left > 0; left--) {
    int pick = sts_draw_between(random, 0, left - 1);
    sts_write_integer(problem, NULL, desires[pick]);
    desires[pick] = desires[left - 1];
  }
  sts_write_list_end(problem);
}

typedef struct {
  int64_t cores;
  const sts_json *desires;
} entry;

static const sts_param params[] = {
    {"cores", STS_INTEGER, offsetof(entry, cores), .min = 1, .max = 128},
    {"desires", STS_DATA, offsetof(entry, desires)},
    {0},
};

static bool read_problem(const sts_json *problem, void *model, sts_arena *arena, sts_error *error) {
  (void)arena;
  static const sts_param desire_param = {"desire", STS_INTEGER, 0, .min = 1, .max = 1024};
  entry given = {0};
  if (!sts_problem_read(problem, params, &given, error) ||
      !sts_problem_list(given.desires, STS_MAX_DEALT_JOBS, error))
    return false;
  sts_dealing *self = model;
  *self = (sts_dealing){.cores = (int)given.cores, .jobs = (int)given.desires->count};
  if (self->jobs > self->cores)
    return sts_refuse_at(error, given.desires, "give at least one core for each job");
  for (int i = 0; i < self->jobs; i++) {
    int64_t desire = 0;
    if (!sts_param_set(&desire_param, &given.desires->items[i], &desire, error)) return false;
    self->desires[i] = (int)desire;
  }
  return sts_dealing_solve(self, error);
}

static void pose(const void *model, sts_buffer *question, sts_buffer *givens) {
  const sts_dealing *self = model;
  sts_buffer_format(question,
                    "Deal %d cores among these jobs by DEQ, in whole cores. If the last share is "
                    "not whole, you choose which jobs get a core more.",
                    self->cores);
  for (int i = 0; i < self->jobs; i++)
    sts_buffer_format(givens, "Job %c desires %d.\n", 'A' + i, self->desires[i]);
}

static void solve(const void *model, sts_buffer *answer, sts_buffer *working) {
  const sts_dealing *self = model;
  sts_write_list(answer, "allotments");
  for (int i = 0; i < self->jobs; i++)
    sts_write_integer(answer, NULL, self->allotments[i]);
  sts_write_list_end(answer);
  for (int round = 1; round <= self->jobs; round++)
    for (int i = 0; i < self->jobs; i++)
      if (self->due[i].round == round)
        sts_buffer_format(working, "Round %d, job %c: %s (%d).\n", round, 'A' + i,
                          sts_dealing_explain(&self->due[i], self->desires[i]).text,
                          self->allotments[i]);
}

// A part for each job, taken in DEQ's order, so that the first mistake is the one that caused the
// others.
static void judge(const void *model, const sts_json *answer, sts_marking *marking) {
  const sts_dealing *self = model;
  double dealt = 0, to_deal = 0;
  for (int round = 1; round <= self->jobs; round++) {
    for (int i = 0; i < self->jobs; i++) {
      const sts_due *due = &self->due[i];
      if (due->round != round) continue;
      char what[32];
      (void)snprintf(what, sizeof what, "Job %c's allotment", 'A' + i);
      double given = sts_answer_number(sts_answer_item(sts_json_get(answer, "allotments"), i));
      sts_mark_number(marking, what, given, given >= due->most ? due->most : due->least, 0,
                      sts_dealing_explain(due, self->desires[i]).text);
      dealt += given;
      to_deal += self->allotments[i];
    }
  }
  if (marking->right < marking->parts || dealt == to_deal) return;
  marking->right--;
  sts_note_mistake(marking, "That deals %d of the %d cores: %s.", (int)dealt, self->cores,
                   dealt > to_deal ? "too many shares are rounded up"
                                   : "no core may stay free while a job is deprived");
}

const sts_exercise_kind sts_deq_exercise = {
    "deq", "A DEQ allocation", sizeof(sts_dealing), generate, read_problem, pose, solve, judge,
};
