// A game of checkers between two alpha-beta searches. At each position the first move is searched
// alone, and the rest in parallel within the window that it leaves ("young brothers wait").
// Siblings never narrow one another's windows, so the work is the same under every schedule.
#include <stdio.h>

#include "workloads/checkers_rules.h"
#include "workloads/support.h"

#define POSITION_COST 45 // nanoseconds
// A serial search this deep is a long leaf.
#define LONG_SEARCH_PLIES 5
// Without `compute`, a leaf looks only so far ahead, and is charged for the plies that it left out
// at the measured growth of the search.
#define MODELLED_PLIES 3
#define GROWTH_PER_PLY 2.5

typedef struct {
  int64_t black, white, moves, cutoff;
} checkers_config;

typedef struct {
  int value, move;
} choice;

// Every value and move of a game, folded together.
typedef struct {
  int moves, last_value;
  uint64_t digest;
} game_record;

typedef struct {
  const checkers_config *config;
  bool compute;
  game_record record;
} checkers_job;

static int depth_of_move(const checkers_config *config, int move) {
  return (int)(move % 2 ? config->white : config->black);
}

static void note(game_record *record, choice chosen) {
  record->last_value = record->moves++ % 2 ? -chosen.value : chosen.value;
  record->digest =
      sts_input_bits(record->digest, (uint64_t)chosen.value * 64 + (uint64_t)chosen.move);
}

static int search_leaf(sts_board board, int depth, int alpha, int beta, bool compute,
                       sts_ns *cost) {
  double cost_each = POSITION_COST;
  for (; !compute && depth > MODELLED_PLIES; depth--)
    cost_each *= GROWTH_PER_PLY;
  int64_t visited = 0;
  int value = sts_checkers_search(board, depth, alpha, beta, &visited);
  *cost = (sts_ns)(cost_each * (double)visited);
  return value;
}

STS_DECLARE_TASK(choice, choose,
                 (int depth, const checkers_job *job, sts_board board, int alpha, int beta));

// The value of the position for the player who has just moved, whose window this is.
STS_TASK(int, search, (int depth, const checkers_job *job, sts_board board, int alpha, int beta),
         (choice reply; sts_ns cost)) {
  STS_BEGIN;
  if (f->depth > f->job->config->cutoff) {
    STS_CALL(f->reply, choose, f->depth, f->job, f->board, -f->beta, -f->alpha);
  } else {
    STS_BEFORE_SEARCH(f->depth >= LONG_SEARCH_PLIES);
    f->reply.value =
        search_leaf(f->board, f->depth, -f->beta, -f->alpha, f->job->compute, &f->cost);
    STS_AFTER_SEARCH(f->cost);
  }
  STS_RETURN(-f->reply.value);
  STS_END;
}

STS_DEFINE_TASK(choose, (int depth, const checkers_job *job, sts_board board, int alpha, int beta),
                (int count, i; int values[STS_MOST_MOVES]; sts_board next[STS_MOST_MOVES])) {
  STS_BEGIN;
  STS_COST(POSITION_COST);
  f->count = sts_checkers_moves(f->board, f->next);
  if (f->count == 0) STS_RETURN(((choice){sts_checkers_lost(f->depth), -1}));

  STS_CALL(f->values[0], search, f->depth - 1, f->job, f->next[0], f->alpha, f->beta);
  if (f->values[0] >= f->beta) f->count = 1;
  if (f->values[0] > f->alpha) f->alpha = f->values[0];
  for (f->i = 1; f->i < f->count; f->i++)
    STS_SPAWN(f->values[f->i], search, f->depth - 1, f->job, f->next[f->i], f->alpha, f->beta);
  STS_SYNC();

  f->i = 0;
  for (int move = 1; move < f->count; move++)
    if (f->values[move] > f->values[f->i]) f->i = move;
  STS_RETURN(((choice){f->values[f->i], f->i}));
  STS_END;
}

static sts_board after(sts_board board, int move) {
  sts_board next[STS_MOST_MOVES];
  sts_checkers_moves(board, next);
  return next[move];
}

STS_VOID_TASK(play, (checkers_job * job), (sts_board board; choice chosen)) {
  STS_BEGIN;
  f->board = sts_checkers_opening();
  while (f->job->record.moves < f->job->config->moves) {
    STS_CALL(f->chosen, choose, depth_of_move(f->job->config, f->job->record.moves), f->job,
             f->board, -STS_BEYOND_ANY_SCORE, STS_BEYOND_ANY_SCORE);
    if (f->chosen.move < 0) break;
    note(&f->job->record, f->chosen);
    f->board = after(f->board, f->chosen.move);
  }
  STS_END;
}

static void *create(const void *config, const sts_setup *setup, sts_error *error) {
  checkers_job *job = sts_allocate_data("checkers", 1, sizeof *job, error);
  if (job) *job = (checkers_job){config, setup->compute};
  return job;
}

static void start(sts_worker *worker, void *instance) {
  STS_START_VOID(worker, play, instance);
}

static game_record play_serially(const checkers_config *config) {
  game_record record = {0};
  sts_board board = sts_checkers_opening(), next[STS_MOST_MOVES];
  int64_t visited = 0;
  for (int count; record.moves < config->moves && (count = sts_checkers_moves(board, next));) {
    choice best = {-STS_BEYOND_ANY_SCORE, 0};
    for (int move = 0; move < count; move++) {
      int value = -sts_checkers_search(next[move], depth_of_move(config, record.moves) - 1,
                                       -STS_BEYOND_ANY_SCORE, -best.value, &visited);
      if (value > best.value) best = (choice){value, move};
    }
    note(&record, best);
    board = next[best.move];
  }
  return record;
}

// Two serial searches must play the same game. The answer is how Black stands at its end.
static sts_verdict verify(void *instance, char answer[STS_ANSWER_SIZE]) {
  const checkers_job *job = instance;
  if (!job->compute) return sts_not_computed(answer);
  (void)snprintf(answer, STS_ANSWER_SIZE, "%+d after %d moves", job->record.last_value,
                 job->record.moves);
  return play_serially(job->config).digest == job->record.digest ? STS_RIGHT : STS_WRONG;
}

static const sts_param params[] = {
    {"black", STS_INTEGER, offsetof(checkers_config, black), "10", .min = 1, .max = 20,
     .help = "How many plies Black looks ahead."},
    {"white", STS_INTEGER, offsetof(checkers_config, white), "11", .min = 1, .max = 20,
     .help = "How many plies White looks ahead."},
    {"moves", STS_INTEGER, offsetof(checkers_config, moves), "30", .min = 1, .max = 1000,
     .help = "The most moves in the game, counting both players'."},
    {"cutoff", STS_INTEGER, offsetof(checkers_config, cutoff), "7", .max = 20,
     .help = "Searches of up to this many plies run serially."},
    {0},
};

const sts_workload sts_checkers_workload = {
    .name = "checkers",
    .help = "A game of checkers by alpha-beta search: low parallelism that changes all the time.",
    .params = params,
    .config_size = sizeof(checkers_config),
    .declares_costs = true,
    .create = create,
    .start = start,
    .verify = verify,
    .destroy = free,
};
