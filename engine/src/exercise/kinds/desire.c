// The next request under A-Steal and SAWS, as the engine's own rules compute it.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "exercise/kind.h"
#include "policy/machine.h"

extern const sts_desire_rule sts_a_steal_rule, sts_saws_rule;

enum { A_STEAL, SAWS, MAX_JOBS = 12 };
static const char *const rule_names[] = {"a-steal", "saws", NULL};
static const sts_desire_rule *const rules[] = {&sts_a_steal_rule, &sts_saws_rule};

typedef struct {
  int rule;
  int64_t desire, allotment;
  double busy, ready;
  sts_desire next;
  int request;
} job;

typedef struct {
  double delta, rho, beta;
  job jobs[MAX_JOBS];
  int count;
} desires;

typedef enum { SATISFIED, DEPRIVED, INEFFICIENT } situation;

// Busy shares keep clear of δ and SAWS's sums of a half, so that no answer hangs on a tie.
static void generate_job(sts_random *random, int rule, situation kind, int beta, sts_buffer *out) {
  int desire = sts_draw_between(random, 5, 16);
  int allotment = desire;
  if (kind == DEPRIVED || (kind == INEFFICIENT && sts_draw_between(random, 0, 1)))
    allotment -= sts_draw_between(random, 1, 3);
  int percent =
      kind == INEFFICIENT ? sts_draw_between(random, 45, 75) : sts_draw_between(random, 96, 100);
  int busy_tenths = allotment * percent / 10;
  int ready_tenths =
      kind == INEFFICIENT ? sts_draw_between(random, 0, 3) : sts_draw_between(random, 6, 35);
  if ((busy_tenths + beta * ready_tenths) % 10 == 5) ready_tenths++;

  sts_write_object(out, NULL);
  sts_write_text(out, "rule", rule_names[rule]);
  sts_write_integer(out, "desire", desire);
  sts_write_integer(out, "allotment", allotment);
  sts_write_number(out, "busy", busy_tenths / 10.0);
  sts_write_number(out, "ready", ready_tenths / 10.0);
  sts_write_object_end(out);
}

static void generate(sts_random *random, sts_buffer *problem) {
  static const double deltas[] = {0.8, 0.85, 0.9}, rhos[] = {1.5, 2, 3};
  sts_write_number(problem, "delta", deltas[sts_draw_between(random, 0, 2)]);
  sts_write_number(problem, "rho", rhos[sts_draw_between(random, 0, 2)]);
  int beta = sts_draw_between(random, 1, 3);
  sts_write_integer(problem, "beta", beta);
  int first = sts_draw_between(random, 0, 2);
  int stride = sts_draw_between(random, 1, 2);
  sts_write_list(problem, "jobs");
  for (int i = 0; i < 5; i++)
    generate_job(random, i < 3 ? A_STEAL : SAWS, (first + i * stride) % 3, beta, problem);
  sts_write_list_end(problem);
}

static const sts_param job_params[] = {
    {"rule", STS_CHOICE, offsetof(job, rule), .choices = rule_names},
    {"desire", STS_INTEGER, offsetof(job, desire), .min = 1, .max = 1024},
    {"allotment", STS_INTEGER, offsetof(job, allotment), .min = 1, .max = 1024},
    {"busy", STS_NUMBER, offsetof(job, busy), .max = 1024},
    {"ready", STS_NUMBER, offsetof(job, ready), "0", .max = 1024},
    {0},
};

static bool read_job(const sts_json *entry, void *const configs[], job *self, sts_error *error) {
  if (!sts_params_read_one(entry, job_params, self, "a job", error)) return false;
  if (self->busy > (double)self->allotment)
    return sts_refuse_at(error, entry, "\"busy\" cannot exceed \"allotment\"");
  sts_measurements last = {
      .desire = (double)self->desire,
      .request = (int)self->desire,
      .allotment = (double)self->allotment,
      .busy = self->busy,
      .ready = self->ready,
      .utilization = self->busy / (double)self->allotment,
  };
  self->next = rules[self->rule]->next(configs[self->rule], NULL, &last);
  self->request = sts_request_for(rules[self->rule], self->next.cores);
  return true;
}

static double parameter(void *const configs[], int rule, const char *name) {
  double value;
  memcpy(&value, (char *)configs[rule] + sts_param_find(rules[rule]->params, name)->offset,
         sizeof value);
  return value;
}

static bool read_problem(const sts_json *problem, void *model, sts_arena *arena, sts_error *error) {
  static const sts_param params[] = {{"jobs", STS_DATA, 0}, {0}},
                         kind[] = {{"kind", STS_TEXT}, {0}};
  void *const configs[] = {sts_arena_allocate(arena, 1, rules[A_STEAL]->config_size),
                           sts_arena_allocate(arena, 1, rules[SAWS]->config_size)};
  if (!configs[A_STEAL] || !configs[SAWS]) return sts_out_of_memory(error);
  const sts_json *jobs = NULL;
  const sts_binding bindings[] = {{kind, NULL},
                                  {params, (void *)&jobs},
                                  {rules[A_STEAL]->params, configs[A_STEAL]},
                                  {rules[SAWS]->params, configs[SAWS]}};
  if (!sts_params_read(problem, bindings, STS_COUNT(bindings), "this problem", error) ||
      !sts_problem_list(jobs, MAX_JOBS, error))
    return false;

  desires *self = model;
  self->delta = parameter(configs, A_STEAL, "delta");
  self->rho = parameter(configs, A_STEAL, "rho");
  self->beta = parameter(configs, SAWS, "beta");
  for (; self->count < (int)jobs->count; self->count++)
    if (!read_job(&jobs->items[self->count], configs, &self->jobs[self->count], error))
      return false;
  return true;
}

static void pose(const void *model, sts_buffer *question, sts_buffer *givens) {
  const desires *self = model;
  sts_buffer_format(question,
                    "A quantum has just ended. How many cores does each job request for the next? "
                    "A-Steal has δ = %s and ρ = %s, and rounds up. SAWS has β = %s, and rounds to "
                    "the nearest.",
                    sts_number_text(self->delta).text, sts_number_text(self->rho).text,
                    sts_number_text(self->beta).text);
  for (int i = 0; i < self->count; i++) {
    const job *one = &self->jobs[i];
    sts_buffer_format(givens,
                      "Job %c (%s): desire %d, allotment %d, mean busy cores %s, mean ready frames "
                      "%s.\n",
                      'A' + i, rules[one->rule]->title, (int)one->desire, (int)one->allotment,
                      sts_number_text(one->busy).text, sts_number_text(one->ready).text);
  }
}

typedef struct {
  char text[220];
} clause;

static clause reasoning(const desires *self, const job *one) {
  clause said;
  sts_short_text next = sts_rounded_text(one->next.cores), rho = sts_number_text(self->rho);
  int percent = (int)round(100 * one->busy / (double)one->allotment), desire = (int)one->desire;
  if (one->rule == SAWS)
    (void)snprintf(said.text, sizeof said.text, "busy + β × ready is %s + %s × %s = %s",
                   sts_number_text(one->busy).text, sts_number_text(self->beta).text,
                   sts_number_text(one->ready).text, next.text);
  else if (strcmp(one->next.reason, "inefficient") == 0)
    (void)snprintf(said.text, sizeof said.text,
                   "%d%% busy is inefficient, so the desire falls from %d to %s (÷ %s)", percent,
                   desire, next.text, rho.text);
  else if (strcmp(one->next.reason, "satisfied") == 0)
    (void)snprintf(
        said.text, sizeof said.text,
        "%d%% busy is efficient and the job was satisfied, so the desire is %d × %s = %s", percent,
        desire, rho.text, next.text);
  else
    (void)snprintf(said.text, sizeof said.text,
                   "%d%% busy is efficient but the job was deprived, so the desire stays at %d",
                   percent, desire);
  return said;
}

static void solve(const void *model, sts_buffer *answer, sts_buffer *working) {
  const desires *self = model;
  sts_write_list(answer, "requests");
  for (int i = 0; i < self->count; i++) {
    sts_write_integer(answer, NULL, self->jobs[i].request);
    sts_buffer_format(working, "Job %c requests %d: %s.\n", 'A' + i, self->jobs[i].request,
                      reasoning(self, &self->jobs[i]).text);
  }
  sts_write_list_end(answer);
}

static void judge(const void *model, const sts_json *answer, sts_marking *marking) {
  const desires *self = model;
  for (int i = 0; i < self->count; i++) {
    char what[32];
    (void)snprintf(what, sizeof what, "Job %c's request", 'A' + i);
    double given = sts_answer_number(sts_answer_item(sts_json_get(answer, "requests"), i));
    sts_mark_number(marking, what, given, self->jobs[i].request, 0,
                    reasoning(self, &self->jobs[i]).text);
  }
}

const sts_exercise_kind sts_desire_exercise = {
    "desire", "The next desire", sizeof(desires), generate, read_problem, pose, solve, judge,
};
