// The Standard Workload Format of the Parallel Workloads Archive: one job a row, -1 for "missing".
#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "scenario/import/imported.h"
#include "scenario/import/rows.h"

#define STANDARD_FIELDS 18

// Nothing after these is used.
enum { ID, SUBMITTED, WAIT, RUN_TIME, ALLOCATED, CPU_TIME, MEMORY, REQUESTED, USED_FIELDS };

static const char *const FIELD_NAMES[USED_FIELDS] = {
    "the job number",           "the submit time",      "the wait time", "the run time",
    "the allocated processors", "the average CPU time", "the memory",    "the requested processors",
};

static bool recognises(const char *text) {
  sts_rows rows = sts_rows_open(text);
  double id;
  return text[strspn(text, " \t\n")] == ';' || sts_number_scan(rows.at, &id);
}

// What follows "; key:" in the comments above the first row, in any letter case; or NULL.
static const char *header_value(const char *text, const char *first_row, const char *key) {
  const char *found = memmem(text, (size_t)(first_row - text), key, strlen(key));
  if (!found) found = strcasestr(text, key);
  if (!found || found >= first_row) return NULL;
  found += strlen(key);
  return found + strspn(found, " \t");
}

static void read_header(sts_imported *imported, const char *text, const char *first_row) {
  const char *computer = header_value(text, first_row, "Computer:");
  size_t length = computer ? strcspn(computer, "\n") : 0;
  while (length > 0 && strchr(" \t", computer[length - 1]))
    length--;
  sts_buffer_add(&imported->title, computer, length);
  const char *size = header_value(text, first_row, "MaxProcs:");
  if (!size) size = header_value(text, first_row, "MaxNodes:");
  double stated;
  if (size && sts_number_scan(size, &stated) && stated > 0 && stated < STS_LARGEST_IMPORTED)
    imported->log.stated_processors = stated;
}

static bool add_job(sts_job_log *log, const double field[USED_FIELDS], sts_error *error) {
  sts_logged_job job = {field[ID], field[SUBMITTED], field[RUN_TIME],
                        field[ALLOCATED] > 0 ? field[ALLOCATED] : field[REQUESTED]};
  if (job.run_time <= 0 || job.processors <= 0) {
    ++*(job.run_time <= 0 ? &log->without_run_time : &log->without_processors);
    return true;
  }
  if (!STS_RESERVE(log->jobs, log->capacity, log->count + 1)) return sts_out_of_memory(error);
  log->jobs[log->count++] = job;
  log->widest = fmax(log->widest, job.processors);
  log->core_seconds += job.run_time * job.processors;
  return true;
}

static void settle_times(sts_job_log *log) {
  double first = INFINITY;
  for (size_t i = 0; i < log->count; i++)
    if (log->jobs[i].submitted >= 0) first = fmin(first, log->jobs[i].submitted);
  log->first_submitted = isfinite(first) ? first : 0;
  for (size_t i = 0; i < log->count; i++) {
    sts_logged_job *job = &log->jobs[i];
    if (job->submitted < 0) {
      job->submitted = i ? job[-1].submitted : log->first_submitted;
      log->without_submit_time++;
    }
    log->last_end = fmax(log->last_end, job->submitted + job->run_time);
  }
}

static bool read_log(sts_imported *imported, const char *text, sts_error *error) {
  sts_rows rows = sts_rows_open(text);
  if (sts_rows_ended(&rows))
    return STS_REFUSE_AT_PLACE(error, sts_rows_place(&rows),
                               "the log has a header but no jobs; is the file cut off?");
  read_header(imported, text, rows.at);
  // A log may leave out the last fields, if all its rows do.
  size_t expected = sts_rows_fields(&rows);
  if (expected > STANDARD_FIELDS || !strchr(rows.at, '\n')) expected = STANDARD_FIELDS;
  do {
    size_t fields = sts_rows_fields(&rows);
    sts_place place = sts_rows_place(&rows);
    double field[USED_FIELDS];
    for (int i = 0; i < USED_FIELDS; i++)
      if (!sts_rows_number(&rows, FIELD_NAMES[i], &field[i], error)) return false;
    if (fields < expected)
      return STS_REFUSE_AT_PLACE(
          error, place, "this row has %zu fields, not %zu; is the file cut off?", fields, expected);
    if (!add_job(&imported->log, field, error)) return false;
  } while (sts_rows_next(&rows));
  settle_times(&imported->log);
  return true;
}

const sts_format sts_swf_format = {"swf", "SWF job log", recognises, read_log};
