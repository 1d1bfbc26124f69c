// The small task graphs of the exercises.
#ifndef STS_EXERCISE_GRAPH_H
#define STS_EXERCISE_GRAPH_H

#include "exercise/kind.h"

#define STS_MAX_PAPER_TASKS 32

// Bit i stands for task i.
typedef uint32_t sts_task_set;

typedef struct {
  const char *name;
  int64_t time;
  sts_task_set after; // earlier tasks only
} sts_paper_task;

typedef struct {
  sts_paper_task tasks[STS_MAX_PAPER_TASKS];
  int count;
} sts_paper_graph;

static inline sts_task_set sts_task_bit(int task) {
  return (sts_task_set)1 << task;
}

// Writes "tasks": a graph in layers of these widths. `joined` leaves no dead end before the last.
void sts_paper_graph_generate(sts_random *random, const int widths[], int layers, int longest_time,
                              bool joined, sts_buffer *problem);
bool sts_paper_graph_read(const sts_json *tasks, sts_paper_graph *graph, sts_error *error);
// The task's index, or -1.
int sts_paper_graph_find(const sts_paper_graph *graph, const char *name);
void sts_paper_graph_list(const sts_paper_graph *graph, sts_task_set set, const char *separator,
                          sts_buffer *out);
// A line for each task.
void sts_paper_graph_describe(const sts_paper_graph *graph, bool with_times, sts_buffer *out);

#endif
