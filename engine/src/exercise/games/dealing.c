// A move is right if DEQ could make it with the cores and jobs that are left, in whatever order.
#include "exercise/dealing.h"
#include "exercise/games/games.h"

typedef struct {
  const sts_dealing *problem;
  int allotments[STS_MAX_DEALT_JOBS]; // 0 until the job is served
  int free, waiting;
} game;

typedef struct {
  int64_t job, cores;
} move;

static const sts_param move_params[] = {
    {"job", STS_INTEGER, offsetof(move, job), .max = STS_MAX_DEALT_JOBS},
    {"cores", STS_INTEGER, offsetof(move, cores), .max = 1024},
    {0},
};

// A wrong move gets a hint, and not the number.
static sts_move_verdict judge(const sts_dealing *left, int place, char name, int cores) {
  const sts_due *due = &left->due[place];
  int desire = left->desires[place];
  sts_short_text share = sts_rounded_text((double)left->cores / left->jobs);
  if (cores >= due->least && cores <= due->most)
    return sts_move_is(true, "Job %c gets %d: %s.", name, cores,
                       sts_dealing_explain(due, desire).text);
  if (cores > desire)
    return sts_move_is(false,
                       "Job %c desires only %d. DEQ never gives a job more than it asks for.", name,
                       desire);
  if (due->round > 1)
    return sts_move_is(false,
                       "An equal share is now %d / %d = %s, and job %c desires more. Serve those "
                       "who desire no more than that first: what they leave raises the share.",
                       left->cores, left->jobs, share.text, name);
  if (due->least == desire)
    return sts_move_is(false,
                       "Job %c desires no more than an equal share, %d / %d = %s, so it should get "
                       "all that it asks for.",
                       name, left->cores, left->jobs, share.text);
  return sts_move_is(false,
                     "Every job still waiting desires more than an equal share, so divide the %d "
                     "free cores among the %d as evenly as whole cores allow.",
                     left->cores, left->jobs);
}

static bool play(game *self, move chosen, sts_move_verdict *verdict, sts_error *error) {
  if (chosen.job >= self->problem->jobs || self->allotments[chosen.job]) {
    *verdict = sts_move_is(false, "Choose a job that is still waiting.");
    return true;
  }
  sts_dealing left = {.cores = self->free};
  int place = 0;
  for (int job = 0; job < self->problem->jobs; job++) {
    if (job == chosen.job) place = left.jobs;
    if (!self->allotments[job]) left.desires[left.jobs++] = self->problem->desires[job];
  }
  if (!sts_dealing_solve(&left, error)) return false;
  *verdict = judge(&left, place, (char)('A' + chosen.job), (int)chosen.cores);
  if (verdict->right) {
    self->allotments[chosen.job] = (int)chosen.cores;
    self->free -= (int)chosen.cores;
    self->waiting--;
  }
  return true;
}

static bool replay(const sts_dealing *problem, const sts_json *moves, sts_buffer *out,
                   sts_error *error) {
  game self = {problem, .free = problem->cores, .waiting = problem->jobs};
  sts_move_verdict verdict = {0};
  for (int i = 0; i < sts_answer_count(moves); i++) {
    move chosen = {0};
    if (!sts_params_read_one(&moves->items[i], move_params, &chosen, "a move", error) ||
        !play(&self, chosen, &verdict, error))
      return false;
  }

  sts_move_verdict_write(out, &verdict);
  sts_write_flag(out, "over", self.waiting == 0);
  sts_write_integer(out, "cores", problem->cores);
  sts_write_integer(out, "free", self.free);
  sts_write_list(out, "jobs");
  for (int job = 0; job < problem->jobs; job++) {
    sts_write_object(out, NULL);
    sts_write_integer(out, "desire", problem->desires[job]);
    if (self.allotments[job])
      sts_write_integer(out, "allotment", self.allotments[job]);
    else
      sts_write_null(out, "allotment");
    sts_write_object_end(out);
  }
  sts_write_list_end(out);
  return true;
}

bool sts_play_dealing(uint64_t seed, const sts_json *moves, sts_buffer *out, sts_error *error) {
  sts_arena arena = {0};
  sts_exercise exercise;
  bool ok = sts_exercise_generate(&sts_deq_exercise, seed, &arena, &exercise, error) &&
            replay(exercise.model, moves, out, error);
  sts_arena_free(&arena);
  return ok;
}
