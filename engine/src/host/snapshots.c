// What a subscriber is sent. All the keys of one snapshot are made from one reading of the run.
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/params.h"
#include "base/statistics.h"
#include "base/text.h"
#include "forkjoin/status.h"
#include "host/server_state.h"
#include "platform/clock.h"
#include "platform/host.h"

enum { LOAD, BUFFER, MEMORY, FLOW, JOBS, CORES, COUNTERS, BUILT_IN, MOST_KEYS = 64 };

static const char *key_names[MOST_KEYS + 1] = {"load", "buffer", "memory",  "flow",
                                               "jobs", "cores",  "counters"};
static const sts_watch_key *added_keys[MOST_KEYS];
static int key_count = BUILT_IN;

#define BIT(key) ((uint64_t)1 << (key))

bool sts_register_watch_key(const sts_watch_key *key, sts_error *error) {
  if (!key->name || !key->read) return sts_refuse(error, "a watch key needs a name and a `read`");
  bool taken = sts_same_name(key->name, "status") || sts_same_name(key->name, "time_s");
  for (int i = 0; i < key_count; i++)
    taken |= sts_same_name(key_names[i], key->name);
  if (taken) return sts_refuse(error, "there is already a watch key called \"%s\"", key->name);
  if (key_count == MOST_KEYS)
    return sts_refuse(error, "there can be only %d watch keys", MOST_KEYS);
  key_names[key_count] = key->name;
  added_keys[key_count++] = key;
  return true;
}

typedef struct {
  const sts_json *keys;
  sts_ns every, window;
} watch_keys;

static const sts_param watch_params[] = {
    {"keys", STS_DATA, offsetof(watch_keys, keys), .optional = true},
    {"every", STS_DURATION, offsetof(watch_keys, every), "\"1s\"", .min = 1e6, .max = 1e14},
    {"window", STS_DURATION, offsetof(watch_keys, window), "\"10s\"", .min = 1e6, .max = 1e16},
    {0},
};

bool sts_server_subscribe(sts_server *server, sts_client *client, const sts_json *message,
                          sts_error *error) {
  watch_keys asked = {0};
  const sts_binding bindings[] = {{watch_params, &asked}, {sts_request_params, NULL}};
  if (!sts_params_read(message, bindings, STS_COUNT(bindings), "watch", error) ||
      (asked.keys && !sts_json_expect(asked.keys, STS_JSON_LIST, error)))
    return false;
  uint64_t keys = asked.keys ? 0 : (UINT64_MAX >> (MOST_KEYS - key_count)) & ~BIT(COUNTERS);
  for (uint32_t i = 0; asked.keys && i < asked.keys->count; i++) {
    int key = 0;
    if (!sts_json_to_choice(&asked.keys->items[i], key_names, &key, error)) return false;
    keys |= BIT(key);
  }
  // Counters need the jobs to be in groups, even with no limit.
  if (keys & BIT(COUNTERS) && !sts_forkjoin_cap(server->run, server->ceiling, error)) return false;
  client->watch.keys = keys;
  client->watch.period = asked.every;
  client->watch.window = asked.window;
  client->watch.due = sts_host_time();
  return true;
}

// The papers count a parked thief as stealing.
static sts_ns stealing_in(const sts_ns time[STS_STATE_COUNT]) {
  return time[STS_STEALING] + time[STS_PARKED];
}

static void write_times(sts_buffer *out, sts_ns work, sts_ns stealing) {
  sts_write_seconds(out, "work_s", work);
  sts_write_seconds(out, "stealing_s", stealing);
}

static void write_counters(sts_buffer *out, sts_counters counters) {
  sts_write_number(out, "cache_bytes", counters.cache_bytes);
  sts_write_number(out, "memory_bytes", counters.memory_bytes);
}

static void write_load(sts_buffer *out, const sts_server *server, const sts_server_state *state) {
  sts_write_object(out, "load");
  sts_write_integer(out, "cores", state->cores);
  sts_write_integer(out, "running", state->running);
  sts_write_integer(out, "accepted", server->accepted);
  sts_write_integer(out, "finished", server->finished);
  sts_write_integer(out, "cancelled", server->cancelled);
  sts_write_integer(out, "rejected", server->rejected);
  write_times(out, state->work, state->stealing);
  sts_write_object_end(out);
}

static void write_flow(sts_buffer *out, const sts_server_state *state) {
  static const struct {
    const char *key;
    size_t percent;
  } ranks[] = {{"min_s", 0}, {"p50_s", 50}, {"p95_s", 95}, {"p99_s", 99}, {"max_s", 100}};
  double total = 0;
  for (size_t i = 0; i < state->flow_count; i++)
    total += (double)state->flow_times[i];
  sts_write_object(out, "flow");
  sts_write_integer(out, "jobs", (int64_t)state->flow_count);
  sts_write_number(out, "mean_s",
                   state->flow_count ? total / (double)state->flow_count / 1e9 : NAN);
  for (size_t i = 0; i < STS_COUNT(ranks); i++)
    sts_write_seconds(out, ranks[i].key,
                      sts_percentile(state->flow_times, state->flow_count, ranks[i].percent));
  sts_write_object_end(out);
}

static void write_jobs(sts_buffer *out, const sts_run_status *status, bool counters) {
  sts_write_list(out, "jobs");
  for (const sts_job_status *job = status->jobs; job < status->jobs + status->job_count; job++) {
    sts_write_object(out, NULL);
    sts_write_integer(out, "job", job->submission->id);
    sts_write_text(out, "name", job->submission->name);
    sts_write_integer(out, "desire", job->desire);
    sts_write_integer(out, "allotment", job->allotment);
    write_times(out, job->time[STS_WORKING], stealing_in(job->time));
    if (counters) write_counters(out, job->counters);
    sts_write_object_end(out);
  }
  sts_write_list_end(out);
}

static void write_cores(sts_buffer *out, const sts_run_status *status, int cores) {
  sts_write_list(out, "cores");
  for (int core = 0; core < cores; core++) {
    const struct sts_core_status *entry = &status->cores[core];
    sts_write_object(out, NULL);
    sts_write_integer(out, "core", core);
    sts_write_number(out, "job", entry->job == STS_NONE ? NAN : (double)entry->job);
    write_times(out, entry->time[STS_WORKING], stealing_in(entry->time));
    sts_write_object_end(out);
  }
  sts_write_list_end(out);
}

static void write_keys(sts_buffer *out, uint64_t keys, const sts_server *server,
                       const sts_run_status *status, const sts_server_state *state) {
  sts_write_seconds(out, "time_s", status->now);
  if (keys & BIT(LOAD)) write_load(out, server, state);
  if (keys & BIT(BUFFER)) {
    sts_write_object(out, "buffer");
    sts_write_integer(out, "length", server->buffered);
    sts_write_integer(out, "limit", server->options.buffer);
    sts_write_object_end(out);
  }
  if (keys & BIT(MEMORY)) {
    sts_write_object(out, "memory");
    sts_write_number(out, "resident_bytes", sts_resident_memory());
    sts_write_object_end(out);
  }
  if (keys & BIT(FLOW)) write_flow(out, state);
  if (keys & BIT(JOBS)) write_jobs(out, status, keys & BIT(COUNTERS));
  if (keys & BIT(CORES)) write_cores(out, status, server->options.run.cores);
  if (keys & BIT(COUNTERS)) {
    sts_write_object(out, "counters");
    write_counters(out, status->counters);
    sts_write_object_end(out);
  }
  for (int key = BUILT_IN; key < key_count; key++)
    if (keys & BIT(key)) sts_write_number(out, key_names[key], added_keys[key]->read(state));
}

static size_t recent_flow_times(const sts_server *server, sts_ns window, sts_ns *times) {
  sts_ns since = sts_host_time() - window;
  size_t count = 0;
  for (; count < STS_FLOW_TIMES_KEPT && (int64_t)count < server->finished; count++) {
    size_t slot = ((size_t)server->finished - 1 - count) % STS_FLOW_TIMES_KEPT;
    if (server->flows[slot].ended < since) break;
    times[count] = server->flows[slot].flow;
  }
  sts_sort_times(times, count);
  return count;
}

void sts_server_send_snapshot(sts_server *server, sts_client *client) {
  uint64_t keys = client->watch.keys;
  sts_run_status *status = sts_forkjoin_status(server->run, keys & BIT(COUNTERS));
  sts_ns *times = malloc(STS_FLOW_TIMES_KEPT * sizeof *times);
  if (status && times) {
    sts_server_state state = {.cores = status->available,
                              .running = server->running,
                              .buffered = (int)server->buffered,
                              .finished = server->finished,
                              .flow_times = times};
    if (keys & BIT(FLOW) || keys >= BIT(BUILT_IN))
      state.flow_count = recent_flow_times(server, client->watch.window, times);
    for (int core = 0; core < server->options.run.cores; core++) {
      state.work += status->cores[core].time[STS_WORKING];
      state.stealing += stealing_in(status->cores[core].time);
    }
    sts_buffer reply = {0};
    sts_reply_begin(&reply, NULL, "snapshot");
    write_keys(&reply, keys, server, status, &state);
    sts_reply_end(&reply, &client->out);
  }
  free(times);
  sts_run_status_free(status);
}
