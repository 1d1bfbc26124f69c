#include "check.h"

#include "base/json_write.h"
#include "exercise/dealing.h"
#include "exercise/games/games.h"

static sts_arena arena;
static sts_error error;

// Single quotes stand for double ones.
static const sts_json *json(const char *text) {
  char *copy = sts_arena_copy(&arena, text, strlen(text));
  CHECK(copy);
  for (char *at = copy; (at = strchr(at, '\''));)
    *at = '"';
  const sts_json *value = sts_json_parse(&arena, copy, &error);
  CHECK_THAT(value, "%s in %s", error.message, copy);
  return value;
}

static const sts_json *closed(sts_buffer *object) {
  sts_write_object_end(object);
  const sts_json *value = sts_json_parse(&arena, object->text, &error);
  CHECK(value);
  sts_buffer_free(object);
  return value;
}

static sts_exercise given(const char *problem) {
  sts_exercise exercise;
  CHECK_THAT(sts_exercise_read(json(problem), &arena, &exercise, &error), "%s", error.message);
  return exercise;
}

static sts_exercise seeded(const char *kind, uint64_t seed) {
  sts_exercise exercise;
  CHECK(
      sts_exercise_generate(sts_exercise_kind_find(kind, &error), seed, &arena, &exercise, &error));
  return exercise;
}

static const sts_json *solution(const sts_exercise *exercise) {
  sts_buffer out = {0};
  sts_write_object(&out, NULL);
  sts_exercise_write_solution(&out, exercise);
  return sts_json_get(closed(&out), "answer");
}

static void marks(const sts_exercise *exercise, const char *answer, int right,
                  const char *mistake) {
  sts_marking marking = sts_exercise_judge(exercise, json(answer));
  CHECK_THAT(marking.right == right, "%s earns %d, not %d", answer, marking.right, right);
  CHECK_CONTAINS(marking.mistake, mistake);
  CHECK_EQUAL(marking.mistake[0] == '\0', marking.right == marking.parts);
}

TEST(every_solution_earns_full_marks_and_nonsense_earns_none) {
  const char *nonsense[] = {"{}", "7", "[[]]",
                            "{'steps':[[{}]],'cores':[1,{},null],'work':'x','requests':{}}"};
  for (const sts_exercise_kind *const *kind = sts_exercise_kinds; *kind; kind++) {
    for (uint64_t seed = 0; seed < 300; seed++) {
      sts_exercise exercise = seeded((*kind)->name, seed);
      sts_marking marking = sts_exercise_judge(&exercise, solution(&exercise));
      CHECK_THAT(marking.parts >= 3 && marking.right == marking.parts && !marking.mistake[0],
                 "%s %d: %s", (*kind)->name, (int)seed, marking.mistake);
      CHECK_EQUAL(sts_exercise_judge(&exercise, NULL).right, 0);
      marks(&exercise, nonsense[seed % 4], 0, ".");
      sts_arena_free(&arena);
    }
  }
}

// By walking every path, which is not how the engine does it.
static double longest_path_to(const sts_json *tasks, int task) {
  const sts_json *after = sts_json_get(&tasks->items[task], "after");
  double longest = 0;
  for (uint32_t i = 0; i < after->count; i++)
    longest = fmax(longest, longest_path_to(tasks, after->items[i].text[0] - 'A'));
  const sts_json *time = sts_json_get(&tasks->items[task], "time");
  return longest + (time ? time->number : 1);
}

static double span_of(const sts_json *tasks) {
  double span = 0;
  for (int task = 0; task < (int)tasks->count; task++)
    span = fmax(span, longest_path_to(tasks, task));
  return span;
}

TEST(spans_match_a_search_and_greedy_schedules_keep_the_bounds) {
  for (uint64_t seed = 0; seed < 300; seed++) {
    sts_exercise timed = seeded("work-span", seed), unit = seeded("greedy", seed);
    CHECK_NEAR(sts_json_get(solution(&timed), "span")->number,
               span_of(sts_json_get(timed.problem, "tasks")), 0);
    const sts_json *tasks = sts_json_get(unit.problem, "tasks");
    double work = tasks->count, span = span_of(tasks);
    double cores = sts_json_get(unit.problem, "cores")->number;
    double steps = sts_json_get(solution(&unit), "steps")->count;
    CHECK(steps >= fmax(work / cores, span) && steps <= (work - span) / cores + span);
    sts_arena_free(&arena);
  }
}

TEST(a_slip_in_the_span_is_not_punished_again_in_the_parallelism) {
  sts_exercise diamond = given(
      "{'kind':'work-span','tasks':[{'name':'A','time':2},{'name':'B','time':9,'after':['A']},"
      "{'name':'C','time':3,'after':['A']},{'name':'D','time':4,'after':['C']}]}");
  marks(&diamond, "{'work':18,'span':'11','parallelism':1.6}", 3, "");
  marks(&diamond, "{'work':18,'span':11,'parallelism':1.7}", 2, "parallelism is 1.64, not 1.7");
  marks(&diamond, "{'work':18,'span':9,'parallelism':2}", 2, "span is 11, not 9");
  marks(&diamond, "{'work':1,'span':1,'parallelism':1}", 0, "work is 18");
}

TEST(the_bounds_take_whichever_term_is_larger) {
  sts_exercise few = given("{'kind':'bounds','work':100,'span':10,'cores':4}");
  sts_exercise many = given("{'kind':'bounds','work':100,'span':10,'cores':30}");
  marks(&few, "{'lower':25,'upper':32.5,'speedup':4}", 3, "");
  marks(&many, "{'lower':10,'upper':13,'speedup':10}", 3, "");
  marks(&many, "{'lower':3.33,'upper':13,'speedup':30}", 1, "lower bound is 10");
}

TEST(any_greedy_schedule_is_right_and_the_first_broken_rule_is_named) {
  sts_exercise fork =
      given("{'kind':'greedy','cores':2,'tasks':[{'name':'A'},{'name':'B'},{'name':'C'},"
            "{'name':'D','after':['C']}]}");
  marks(&fork, "{'steps':[['A','C'],['D','B']]}", 4, "");
  marks(&fork, "{'steps':[['b','a'],['c'],['d'],[]]}", 4, "");
  marks(&fork, "{'steps':[['A','C'],['B'],['D']]}", 2,
        "Step 2 is not greedy: it leaves a core idle while D");
  marks(&fork, "{'steps':[['A','B'],['C','D']]}", 2, "Step 2 runs D before C");
  marks(&fork, "{'steps':[['A','B','C'],['D']]}", 0, "3 tasks on 2 cores");
  marks(&fork, "{'steps':[['A','A']]}", 0, "A a second time");
  marks(&fork, "{'steps':[['A','B'],['C']]}", 3, "ends before D");
  marks(&fork, "{'steps':[['A','C'],['D','B'],['A']]}", 3, "Step 3 runs A a second time");
}

TEST(owners_use_the_bottom_and_thieves_the_top) {
  sts_exercise steps =
      given("{'kind':'deque','steps':[{'core':0,'does':'spawn'},{'core':0,'does':'spawn'},"
            "{'core':0,'does':'spawn'},{'core':0,'does':'spawn'},{'core':1,'does':'steal','from':0}"
            ",{'core':0,'does':'return'}]}");
  marks(&steps, "{'cores':[{'running':'D','deque':['B','C']},{'running':'A'},{}]}", 6, "");
  marks(&steps, "{'cores':[{'running':'D','deque':['C','B']},{'running':'A'},{}]}", 5,
        "B, C (top first)");
}

// The quanta of the SAWS paper's Fig. 4: a loop of ten tasks.
TEST(desires_follow_the_paper) {
  sts_exercise quanta =
      given("{'kind':'desire','jobs':[{'rule':'a-steal','desire':8,'allotment':8,'busy':8},"
            "{'rule':'a-steal','desire':16,'allotment':16,'busy':10},{'rule':'a-steal','desire':8,'"
            "allotment':6,'busy':6},"
            "{'rule':'saws','desire':9,'allotment':9,'busy':9,'ready':1},{'rule':'saws','desire':"
            "11,'allotment':11,'busy':10}]}");
  marks(&quanta, "{'requests':[16,8,8,11,10]}", 5, "");
  marks(&quanta, "{'requests':[16,8,16,11,11]}", 3,
        "Job C's request is 8, not 16: 100% busy is efficient but");
}

// The definition of a fair and efficient allocation, which makes no mention of rounds.
static bool is_fair(int cores, const int desires[3], const int given[3]) {
  int spare = cores - given[0] - given[1] - given[2];
  for (int i = 0; i < 3; i++) {
    if (spare < 0 || given[i] > desires[i]) return false;
    for (int j = 0; given[i] < desires[i] && j < 3; j++)
      if (spare > 0 || given[j] > given[i] + 1) return false;
  }
  return true;
}

TEST(exactly_the_fair_allocations_earn_full_marks) {
  for (int code = 0; code < 5 * 5 * 5 * 10; code++) {
    int desires[] = {1 + code % 5, 1 + code / 5 % 5, 1 + code / 25 % 5}, cores = 3 + code / 125;
    char text[100];
    (void)snprintf(text, sizeof text, "{'kind':'deq','cores':%d,'desires':[%d,%d,%d]}", cores,
                   desires[0], desires[1], desires[2]);
    sts_exercise exercise = given(text);
    for (int guess = 0; guess < 6 * 6 * 6; guess++) {
      int allotments[] = {guess % 6, guess / 6 % 6, guess / 36};
      (void)snprintf(text, sizeof text, "{'allotments':[%d,%d,%d]}", allotments[0], allotments[1],
                     allotments[2]);
      CHECK_EQUAL(sts_exercise_judge(&exercise, json(text)).right == 3,
                  is_fair(cores, desires, allotments));
    }
    sts_arena_free(&arena);
  }
}

TEST(an_impossible_problem_is_refused_at_its_place) {
  const char *cases[][2] = {
      {"{'kind':'deck'}", "deq"},
      {"{'kind':'work-span','tasks':[{'name':'A','after':['A']}]}", "listed before"},
      {"{'kind':'bounds','work':1,'span':2,'cores':1}", "cannot exceed"},
      {"{'kind':'deq','cores':1,'desires':[1,1]}", "one core for each"},
      {"{'kind':'deque','steps':[{'core':1,'does':'steal','from':0}]}", "deque is empty"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    sts_exercise exercise;
    CHECK(!sts_exercise_read(json(cases[i][0]), &arena, &exercise, &error));
    CHECK_CONTAINS(error.message, cases[i][1]);
    CHECK(error.column > 1);
  }
}

typedef bool game(uint64_t, const sts_json *, sts_buffer *, sts_error *);

static const sts_json *position(game *play, uint64_t seed, const char *moves, const char *next) {
  sts_buffer list = {0}, out = {0};
  sts_buffer_format(&list, "[%s%s]", moves, next);
  sts_write_object(&out, NULL);
  CHECK(play(seed, json(list.text), &out, &error));
  sts_buffer_free(&list);
  return closed(&out);
}

static bool accepted(const sts_json *after) {
  return sts_json_get(sts_json_get(after, "verdict"), "right")->flag;
}

TEST(the_stealing_game_takes_only_an_owners_bottom_or_a_victims_top) {
  for (uint64_t seed = 0; seed < 20; seed++) {
    sts_buffer moves = {0};
    const sts_json *now = position(sts_play_stealing, seed, "", "");
    int count = 0;
    for (; !sts_json_get(now, "over")->flag; count++) {
      const sts_json *cores = sts_json_get(now, "cores")->items;
      int turn = (int)sts_json_get(now, "turn")->number;
      int own = (int)sts_json_get(&cores[turn], "deque")->count;
      char move[50], right[50] = "";
      for (int core = 0; core < 3; core++) {
        for (int place = 0; place < (int)sts_json_get(&cores[core], "deque")->count; place++) {
          (void)snprintf(move, sizeof move, "{'core':%d,'position':%d},", core, place);
          bool legal = own > 0 ? core == turn && place == own - 1 : place == 0;
          CHECK_EQUAL(accepted(position(sts_play_stealing, seed, sts_buffer_view(&moves), move)),
                      legal);
          if (legal) memcpy(right, move, sizeof move);
        }
      }
      CHECK(right[0]);
      sts_buffer_text(&moves, right);
      now = position(sts_play_stealing, seed, moves.text, "");
    }
    CHECK_EQUAL(count, 11); // a binary tree with 12 leaves
    sts_buffer_free(&moves);
    sts_arena_free(&arena);
  }
}

TEST(the_dealing_game_ends_in_a_deq_allocation_in_any_order) {
  for (uint64_t seed = 0; seed < 40; seed++) {
    sts_buffer moves = {0};
    int dealt[5];
    for (int turn = 0; turn < 5; turn++) {
      int job = (turn * 2 + (int)seed) % 5;
      char move[50];
      // From below for even seeds, and from above for odd ones.
      for (dealt[job] = seed % 2 ? 30 : 0;; dealt[job] += seed % 2 ? -1 : 1) {
        CHECK(dealt[job] >= 0 && dealt[job] <= 30);
        (void)snprintf(move, sizeof move, "{'job':%d,'cores':%d},", job, dealt[job]);
        if (accepted(position(sts_play_dealing, seed, sts_buffer_view(&moves), move))) break;
      }
      sts_buffer_text(&moves, move);
    }
    CHECK(sts_json_get(position(sts_play_dealing, seed, moves.text, ""), "over")->flag);
    char answer[100];
    (void)snprintf(answer, sizeof answer, "{'allotments':[%d,%d,%d,%d,%d]}", dealt[0], dealt[1],
                   dealt[2], dealt[3], dealt[4]);
    sts_exercise exercise = seeded("deq", seed);
    marks(&exercise, answer, 5, "");
    sts_buffer_free(&moves);
    sts_arena_free(&arena);
  }
}
