#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/csv.h"
#include "exercise/homework/homework.h"
#include "exercise/kind.h"

static sts_gradebook_row *find_row(const sts_gradebook *book, const char *id) {
  uint32_t row = sts_names_find(&book->ids, id);
  return row == STS_NONE ? NULL : &book->rows[row];
}

bool sts_gradebook_add_set(sts_gradebook *book, const sts_problem_set *set, sts_error *error) {
  if (book->count > 0 && strcmp(book->rows[0].set.assignment, set->assignment) != 0)
    return sts_refuse(error,
                      "this set is for \"%s\" and others are for \"%s\"; keep each assignment in a "
                      "folder of its own",
                      set->assignment, book->rows[0].set.assignment);
  const sts_gradebook_row *twin = find_row(book, set->student.id);
  if (twin)
    return strcmp(twin->set.fingerprint, set->fingerprint) == 0 ||
           sts_refuse(error,
                      "\"%s\" has two different problem sets; keep the one that was handed out",
                      set->student.id);
  if (!STS_RESERVE(book->rows, book->capacity, book->count + 1) ||
      sts_names_intern(&book->ids, set->student.id) == STS_NONE)
    return sts_out_of_memory(error);
  book->rows[book->count++] = (sts_gradebook_row){*set};
  return true;
}

bool sts_gradebook_add_answers(sts_gradebook *book, const sts_answer_file *answers,
                               const char *path, sts_error *error) {
  sts_gradebook_row *row = find_row(book, answers->student.id);
  if (!row) return sts_refuse(error, "there is no problem set for \"%.100s\"", answers->student.id);
  if (strcmp(row->set.assignment, answers->assignment) != 0)
    return sts_refuse(error, "these answers are for \"%.100s\", not \"%s\"", answers->assignment,
                      row->set.assignment);
  if (strcmp(row->set.fingerprint, answers->fingerprint) != 0)
    return sts_refuse(error,
                      "these answers are to other problems than those in the set for \"%s\"; was "
                      "it assigned again, or edited?",
                      row->set.student.id);
  if (row->files++ == 0 || strcmp(answers->saved, row->answers.saved) > 0) {
    row->answers = *answers;
    row->path = path;
  }
  return true;
}

static void write_text(sts_buffer *csv, const char *text) {
  sts_buffer_char(csv, ',');
  sts_csv_text(csv, text);
}

// A student with no answer file gets empty cells, and not zeros.
static void write_mark(sts_buffer *csv, const sts_gradebook_row *row, double mark) {
  sts_buffer_format(csv, ",%s", row->path ? sts_rounded_text(mark).text : "");
}

static void write_row(sts_buffer *csv, const sts_gradebook_row *row, int columns) {
  sts_marking markings[STS_MAX_PROBLEMS] = {0};
  double marks[STS_MAX_PROBLEMS] = {0}, total = 0;
  for (int i = 0; row->path && i < row->set.count; i++) {
    const sts_json *answer = sts_answer_item(row->answers.answers, i);
    markings[i] = sts_exercise_judge(&row->set.exercises[i], answer);
    if (!answer || answer->count == 0) markings[i] = (sts_marking){0, 1, "Not answered."};
    // In whole hundredths, so that the total is the sum of the marks shown.
    int hundredths = (200 * markings[i].right + markings[i].parts) / (2 * markings[i].parts);
    marks[i] = hundredths / 100.0;
    total += marks[i];
  }

  sts_csv_text(csv, row->set.student.id);
  write_text(csv, row->set.student.name);
  write_text(csv, row->files == 0 ? "missing" : row->files == 1 ? "graded" : "graded latest");
  write_mark(csv, row, total);
  sts_buffer_format(csv, ",%d", row->set.count);
  for (int i = 0; i < columns; i++)
    write_mark(csv, row, marks[i]);
  for (int i = 0; i < columns; i++)
    write_text(csv, markings[i].mistake);
  write_text(csv, row->path ? row->path : "");
  sts_buffer_char(csv, '\n');
}

void sts_gradebook_write(const sts_gradebook *book, sts_buffer *csv) {
  int columns = 0;
  for (size_t i = 0; i < book->count; i++)
    if (book->rows[i].set.count > columns) columns = book->rows[i].set.count;
  sts_buffer_text(csv, "id,name,status,total,out_of");
  for (int i = 1; i <= columns; i++)
    sts_buffer_format(csv, ",mark_%d", i);
  for (int i = 1; i <= columns; i++)
    sts_buffer_format(csv, ",mistake_%d", i);
  sts_buffer_text(csv, ",file\n");
  for (size_t i = 0; i < book->count; i++)
    write_row(csv, &book->rows[i], columns);
}

void sts_gradebook_free(sts_gradebook *book) {
  free(book->rows);
  sts_names_destroy(&book->ids);
  *book = (sts_gradebook){0};
}
