// A sweep's summary for the terminal: the model's first few metrics.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "../comparison.h"
#include "../table.h"
#include "results.h"

enum { MOST_METRICS = 4 };

typedef struct {
  const sts_column *columns[MOST_METRICS];
  int count;
} shown_metrics;

static const sts_json *metric_of(const sts_json *entry, const sts_column *column) {
  return sts_json_get(sts_json_get(entry, "metrics"), column->key);
}

static shown_metrics choose_metrics(const sts_model *model, const sts_json *summary) {
  shown_metrics shown = {0};
  for (const sts_column *column = model->columns; column->key; column++) {
    bool is_count = column->kind == STS_SHOW_NUMBER && shown.count >= 2;
    if (column->summary_only || is_count || shown.count == MOST_METRICS) continue;
    uint32_t i = 0;
    while (i < summary->count && !metric_of(&summary->items[i], column))
      i++;
    if (i < summary->count) shown.columns[shown.count++] = column;
  }
  return shown;
}

static void add_metric(sts_table *table, const sts_json *metric, sts_column_kind kind) {
  double mean = sts_json_number(metric, "mean"), margin = sts_json_number(metric, "high") - mean;
  sts_short_text shown = sts_show_metric(mean, kind);
  if (isfinite(margin / mean))
    sts_table_cell(table, "%s ±%4.1f%%", shown.text, fabs(100 * margin / mean));
  else
    sts_table_cell(table, "%s", shown.text);

  const sts_json *difference = sts_json_get(metric, "difference");
  double relative = sts_json_number(difference, "relative");
  bool unclear =
      sts_json_number(difference, "low") <= 0 && sts_json_number(difference, "high") >= 0;
  if (isfinite(relative))
    sts_table_cell(table, "%s%+.1f%%", unclear ? "~" : "", 100 * relative);
  else
    sts_table_cell(table, "%s", "");
}

static void add_entry(sts_table *table, const sts_sweep *sweep, const sts_json *entry,
                      const shown_metrics *shown) {
  for (uint32_t i = 0; i < sweep->axes->count; i++) {
    const sts_json *axis = &sweep->axes->items[i];
    const char *key = sts_json_text(axis, "key");
    if (strcmp(sts_json_text(axis, "unit"), "seconds") == 0)
      sts_table_cell(table, "%s",
                     sts_duration_text(llround(sts_json_number(entry, key) * STS_SECOND)).text);
    else
      sts_table_cell(table, "%.40s", sts_json_text(entry, key));
  }
  sts_table_cell(table, "%s%s", sts_json_text(entry, "scheduler"),
                 sts_json_flag(entry, "oversubscribed") ? "*" : "");
  for (int i = 0; i < shown->count; i++)
    add_metric(table, metric_of(entry, shown->columns[i]), shown->columns[i]->kind);
  sts_table_end_row(table);
}

static bool print_table(const sts_sweep *sweep, const sts_model *model, const sts_json *summary,
                        sts_error *error) {
  shown_metrics shown = choose_metrics(model, summary);
  sts_table table = {.text_columns = (int)sweep->axes->count + 1};
  for (uint32_t i = 0; i < sweep->axes->count; i++)
    sts_table_cell(&table, "%s", sts_json_text(&sweep->axes->items[i], "name"));
  sts_table_cell(&table, "scheduler");
  for (int i = 0; i < shown.count; i++) {
    sts_table_cell(&table, "%s", shown.columns[i]->heading);
    sts_table_cell(&table, "change");
  }
  sts_table_end_row(&table);
  bool oversubscribed = false;
  for (uint32_t i = 0; i < summary->count; i++) {
    add_entry(&table, sweep, &summary->items[i], &shown);
    oversubscribed |= sts_json_flag(&summary->items[i], "oversubscribed");
  }
  if (!sts_table_print(&table, error)) return false;

  if (sweep->seeds == 1)
    puts("\nOne seed, so no intervals; --seeds N gives them. A change is from the baseline.");
  else
    printf("\nMeans of %zu seeds, ± the 95%% interval relative to the mean. A change is from the\n"
           "baseline, paired by seed; ~ marks one whose interval includes zero.\n",
           sweep->seeds);
  if (oversubscribed) puts("* Oversubscribed: more threads than the host had cores.");
  return true;
}

bool sts_print_summary(const sts_sweep *sweep, sts_error *error) {
  const sts_model *model = sts_model_find(sts_json_get(sweep->header, "model"), error);
  sts_arena arena = {0};
  const sts_json *summary = model ? sts_sweep_summary(sweep, &arena, error) : NULL;
  bool ok = summary && (summary->count == 0 || print_table(sweep, model, summary, error));
  sts_arena_free(&arena);
  return ok;
}
