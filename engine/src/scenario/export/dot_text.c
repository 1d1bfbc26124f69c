#include "scenario/export/dot_text.h"

#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "workloads/graph.h"

// Doubling each backslash keeps a name from ending its string or acting as a label's escape.
static void write_escaped(sts_buffer *out, const char *text) {
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') sts_buffer_char(out, '\\');
    sts_buffer_char(out, *text);
  }
}

static void write_id(sts_buffer *out, const char *before, const char *id) {
  sts_buffer_format(out, "%s\"", before);
  write_escaped(out, id);
  sts_buffer_char(out, '"');
}

void sts_dot_write_head(sts_buffer *out, const char *job) {
  write_id(out, "// A node's work is in nanoseconds.\ndigraph ", job);
  sts_buffer_text(out, " {\n  node [shape=box, style=rounded];\n");
}

void sts_dot_write_node(sts_buffer *out, const char *id, const char *label, sts_ns work) {
  write_id(out, "  ", id);
  sts_buffer_format(out, " [work=%" PRId64 ", ", work);
  if (!label) {
    sts_buffer_text(out, "shape=point];\n");
    return;
  }
  sts_buffer_text(out, "label=\"");
  write_escaped(out, label);
  sts_buffer_format(out, "\\n%s\"];\n", sts_duration_text(work).text);
}

void sts_dot_write_edge(sts_buffer *out, const char *from, const char *to, const char *attributes) {
  write_id(out, "  ", from);
  write_id(out, " -> ", to);
  sts_buffer_format(out, "%s;\n", attributes);
}

// Later jobs of one name are called "name #2" and so on.
static bool is_named(const char *job, const char *name) {
  size_t length = strlen(name);
  return strncmp(job, name, length) == 0 && (!job[length] || strncmp(job + length, " #", 2) == 0);
}

// Counts the `graph` entries that could have made the job, be they in jobs, a mix or a poke.
static int find_entries(const sts_json *value, const char *job, const char *name,
                        const sts_json **entry) {
  const sts_json *workload = sts_json_get(value, "workload"),
                 *own_name = sts_json_get(value, "name");
  if (own_name && own_name->text) name = own_name->text;
  if (workload) {
    if (!workload->text || !sts_same_name(workload->text, "graph") || !is_named(job, name))
      return 0;
    *entry = value;
    return 1;
  }
  int found = 0;
  for (uint32_t i = 0; i < value->count; i++)
    if (!value->items[i].key || !sts_same_name(value->items[i].key, "sweep"))
      found += find_entries(&value->items[i], job, name, entry);
  return found;
}

static void write_dag(sts_buffer *out, const sts_dag *dag) {
  char *const *names = dag->names.texts;
  for (uint32_t node = 0; node < dag->node_count; node++)
    sts_dot_write_node(out, names[node], names[node], (sts_ns)dag->nodes[node].weight);
  for (uint32_t node = 0; node < dag->node_count; node++)
    for (uint32_t i = dag->successors.first[node]; i < dag->successors.first[node + 1]; i++)
      sts_dot_write_edge(out, names[node], names[dag->successors.nodes[i]], "");
}

bool sts_dot_write_given_graph(sts_buffer *out, const char *scenario, const char *job,
                               sts_error *error) {
  sts_arena arena = {0};
  sts_dag dag = {0};
  const sts_json *root = sts_json_parse(&arena, scenario ? scenario : "{}", error), *entry = NULL;
  bool written = root &&
                 (find_entries(root, job, "graph", &entry) == 1 ||
                  sts_refuse(error,
                             "cannot tell which graph is the job \"%.80s\"; give it a \"name\" "
                             "of its own",
                             job)) &&
                 sts_graph_read(&dag, entry, error);
  if (written) write_dag(out, &dag);
  sts_dag_destroy(&dag);
  sts_arena_free(&arena);
  return written;
}
