// Rosters, problem sets and answer files. An answer file holds a copy of its problems, so one
// input is enough to mark.
#include "base/json_write.h"
#include "exercise/homework/homework.h"
#include "fuzz.h"
#include "json_mutator.h"

static void read_roster(const char *bytes, size_t size, sts_arena *arena) {
  sts_roster roster;
  sts_error error = {0};
  if (!sts_roster_read(bytes, size, size % 8 ? NULL : "SIS id", arena, &roster, &error)) {
    require_cause(&error);
    return;
  }
  for (size_t i = 0; i < roster.count; i++) {
    REQUIRE(roster.students[i].id[0], "student %zu has no id", i);
    require_utf8(roster.students[i].id);
    require_utf8(roster.students[i].name);
  }
}

static void require_solvable(const sts_exercise *exercise, sts_arena *arena) {
  sts_buffer out = {0};
  sts_error error = {0};
  sts_write_object(&out, NULL);
  sts_exercise_write(&out, exercise);
  sts_exercise_write_solution(&out, exercise);
  sts_write_object_end(&out);
  require_json(sts_buffer_view(&out));
  const sts_json *solved = sts_json_from_buffer(arena, &out, &error);
  sts_marking marking = sts_exercise_judge(exercise, sts_json_get(solved, "answer"));
  REQUIRE(marking.parts > 0 && marking.right == marking.parts, "the solution gets %d of %d: %s",
          marking.right, marking.parts, marking.mistake);
}

static void grade(const sts_json *file, const sts_problem_set *set) {
  sts_gradebook book = {0};
  sts_answer_file answers = {0};
  sts_buffer csv = {0};
  sts_error error = {0};
  if (!sts_gradebook_add_set(&book, set, &error) || !sts_answer_file_read(file, &answers, &error) ||
      !sts_gradebook_add_answers(&book, &answers, "answers.json", &error))
    require_cause(&error);
  sts_gradebook_write(&book, &csv);
  require_utf8(sts_buffer_view(&csv));
  sts_buffer_free(&csv);
  sts_gradebook_free(&book);
}

static void fuzz(const char *bytes, size_t size) {
  sts_arena arena = {0};
  sts_error error = {0};
  sts_problem_set set;
  const sts_json *file = sts_json_read(&arena, bytes, size, &error);
  if (!file) {
    read_roster(bytes, size, &arena);
  } else if (sts_problem_set_read(file, &arena, &set, &error)) {
    for (int i = 0; i < set.count; i++)
      require_solvable(&set.exercises[i], &arena);
    grade(file, &set);
  } else {
    require_cause(&error);
  }
  sts_arena_free(&arena);
}
