#include "exercise/graph.h"

#include <string.h>

#include "base/text.h"

// A task of another layer that lies about level with this one, so that few arrows cross.
static int draw_neighbour(sts_random *random, int position, int width, int other_width) {
  return (position * other_width + sts_draw_between(random, 0, other_width - 1)) / width;
}

static void link_layers(sts_random *random, sts_task_set after[], int first, int width,
                        int previous_width, bool joined) {
  int previous = first - previous_width;
  sts_task_set used = 0;
  for (int i = 0; i < width; i++) {
    after[first + i] = sts_task_bit(previous + draw_neighbour(random, i, width, previous_width));
    if (sts_draw_between(random, 0, 1))
      after[first + i] |= sts_task_bit(previous + sts_draw_between(random, 0, previous_width - 1));
    used |= after[first + i];
  }
  for (int i = 0; joined && i < previous_width; i++) {
    if (used & sts_task_bit(previous + i)) continue;
    after[first + draw_neighbour(random, i, previous_width, width)] |= sts_task_bit(previous + i);
  }
}

static void write_letter(sts_buffer *out, const char *key, int task) {
  sts_write_text(out, key, (char[]){(char)('A' + task), '\0'});
}

void sts_paper_graph_generate(sts_random *random, const int widths[], int layers, int longest_time,
                              bool joined, sts_buffer *problem) {
  sts_task_set after[STS_MAX_PAPER_TASKS] = {0};
  int count = widths[0];
  for (int layer = 1; layer < layers; layer++) {
    link_layers(random, after, count, widths[layer], widths[layer - 1], joined);
    count += widths[layer];
  }

  sts_write_list(problem, "tasks");
  for (int task = 0; task < count; task++) {
    sts_write_object(problem, NULL);
    write_letter(problem, "name", task);
    if (longest_time > 1)
      sts_write_integer(problem, "time", sts_draw_between(random, 1, longest_time));
    sts_write_list(problem, "after");
    for (int other = 0; other < task; other++)
      if (after[task] & sts_task_bit(other)) write_letter(problem, NULL, other);
    sts_write_list_end(problem);
    sts_write_object_end(problem);
  }
  sts_write_list_end(problem);
}

typedef struct {
  const char *name;
  int64_t time;
  const sts_json *after;
} task_entry;

static const sts_param task_params[] = {
    {"name", STS_TEXT, offsetof(task_entry, name)},
    {"time", STS_INTEGER, offsetof(task_entry, time), "1", .min = 1, .max = 1000000},
    {"after", STS_DATA, offsetof(task_entry, after), "[]"},
    {0},
};

enum { LONGEST_NAME = 8 };

static bool read_task(const sts_json *object, sts_paper_graph *graph, sts_error *error) {
  task_entry entry = {0};
  if (!sts_params_read_one(object, task_params, &entry, "a task", error) ||
      !sts_json_expect(entry.after, STS_JSON_LIST, error))
    return false;
  if (!entry.name[0] || strlen(entry.name) > LONGEST_NAME)
    return sts_refuse_at(error, object, "give each task a name of 1 to %d letters", LONGEST_NAME);
  if (sts_paper_graph_find(graph, entry.name) >= 0)
    return sts_refuse_at(error, object, "two tasks are named \"%s\"", entry.name);

  sts_paper_task task = {entry.name, entry.time};
  for (uint32_t i = 0; i < entry.after->count; i++) {
    const sts_json *name = &entry.after->items[i];
    int earlier = sts_paper_graph_find(graph, sts_answer_name(name));
    if (earlier < 0)
      return sts_refuse_at(error, name, "\"after\" must name tasks that are listed before \"%s\"",
                           entry.name);
    task.after |= sts_task_bit(earlier);
  }
  graph->tasks[graph->count++] = task;
  return true;
}

bool sts_paper_graph_read(const sts_json *tasks, sts_paper_graph *graph, sts_error *error) {
  if (!sts_problem_list(tasks, STS_MAX_PAPER_TASKS, error)) return false;
  for (uint32_t i = 0; i < tasks->count; i++)
    if (!read_task(&tasks->items[i], graph, error)) return false;
  return true;
}

int sts_paper_graph_find(const sts_paper_graph *graph, const char *name) {
  for (int task = 0; task < graph->count; task++)
    if (sts_same_name(graph->tasks[task].name, name)) return task;
  return -1;
}

void sts_paper_graph_list(const sts_paper_graph *graph, sts_task_set set, const char *separator,
                          sts_buffer *out) {
  for (; set; set &= set - 1) {
    sts_buffer_text(out, graph->tasks[__builtin_ctz(set)].name);
    if (set & (set - 1)) sts_buffer_text(out, separator);
  }
}

void sts_paper_graph_describe(const sts_paper_graph *graph, bool with_times, sts_buffer *out) {
  for (int i = 0; i < graph->count; i++) {
    const sts_paper_task *task = &graph->tasks[i];
    sts_buffer_text(out, task->name);
    if (with_times) sts_buffer_format(out, " takes %d and", (int)task->time);
    sts_buffer_text(out, task->after ? " comes after " : " can start at once");
    sts_paper_graph_list(graph, task->after, ", ", out);
    sts_buffer_text(out, ".\n");
  }
}
