// A request's life in the server: admission, the buffer, a container, and its one reply.
#include <errno.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/params.h"
#include "base/random.h"
#include "base/text.h"
#include "host/server_state.h"
#include "platform/clock.h"
#include "scenario/forkjoin/plan.h"
#include "workloads/cilk/cilk.h"

typedef struct {
  const sts_json *job;
  bool announce;
  const char *seed; // as text, since it has 64 bits
} submit_keys;

static const sts_param submit_params[] = {
    {"job", STS_DATA, offsetof(submit_keys, job)},
    {"announce", STS_FLAG, offsetof(submit_keys, announce), "false"},
    {"seed", STS_TEXT, offsetof(submit_keys, seed), .optional = true},
    {0},
};

typedef struct {
  const char *workload, *name;
  double weight, cost_scale;
  sts_partition partition;
} job_keys;

static const sts_param job_params[] = {
    {"workload", STS_TEXT, offsetof(job_keys, workload)},
    {"name", STS_TEXT, offsetof(job_keys, name), .optional = true},
    {"weight", STS_NUMBER, offsetof(job_keys, weight), "1", .min = 1e-6, .max = 1e6},
    STS_COST_SCALE_PARAM(offsetof(job_keys, cost_scale)),
    STS_PARTITION_PARAMS(offsetof(job_keys, partition)),
    {0},
};

static void release_config(const sts_submission *job) {
  if (job->workload->release) job->workload->release((void *)job->config);
}

static bool read_job(const sts_json *entry, sts_arena *arena, sts_submission *job,
                     sts_error *error) {
  if (!sts_json_expect(entry, STS_JSON_OBJECT, error)) return false;
  const sts_workload *workload = sts_workload_of(entry, error);
  if (!workload) return false;
  void *config = sts_arena_allocate(arena, 1, workload->config_size);
  if (!config) return sts_out_of_memory(error);
  job_keys keys = {0};
  const sts_binding bindings[] = {{workload->params, config}, {job_params, &keys}};
  if (!sts_params_read(entry, bindings, STS_COUNT(bindings), "the job", error)) return false;
  *job = (sts_submission){.name = keys.name ? keys.name : workload->name,
                          .workload = workload,
                          .config = config,
                          .weight = keys.weight,
                          .cost_scale = keys.cost_scale,
                          .partition = keys.partition,
                          .transcribe = sts_transcriber_of(workload)};
  if (!workload->prepare || workload->prepare(config, error)) return true;
  release_config(job);
  return false;
}

static void fill_containers(sts_server *server) {
  STS_ASSERT(!server->buffered == !server->first_buffered);
  STS_ASSERT(server->finished + server->cancelled + server->running + server->buffered <=
             server->accepted);
  for (int i = 0; server->first_buffered && i < server->options.containers; i++) {
    sts_container *container = &server->containers[i];
    if (container->request) continue;
    sts_request *request = container->request = server->first_buffered;
    server->first_buffered = request->next;
    server->buffered--;
    server->running++;
    STS_ASSERT(server->running <= server->options.containers);
    STS_ASSERT(!request->container && !atomic_load(&container->assigned));
    request->container = container;
    request->started = sts_host_time();
    atomic_store(&container->assigned, request);
    sts_unpark(&container->parker);
  }
}

static const char *reason_to_reject(const sts_server *server) {
  if (server->listener < 0) return "the server is shutting down";
  bool must_wait = server->running == server->options.containers;
  return must_wait && server->buffered >= server->options.buffer ? "the buffer is full" : NULL;
}

static bool read_seed(const sts_json *message, const char *text, uint64_t *seed, sts_error *error) {
  char *end = NULL;
  errno = 0;
  *seed = strtoull(text, &end, 10);
  return (sts_is_digit(*text) && !*end && !errno) ||
         sts_refuse_at(error, sts_json_get(message, "seed"),
                       "a \"seed\" is a whole number from 0 to 2^64 - 1");
}

// Without a `seed`, the job has the next of the server's.
static void admit(sts_server *server, sts_request *request, const uint64_t *seed) {
  // Numbers come round again only after two thousand million jobs.
  request->submission.id = (uint32_t)(server->accepted % INT32_MAX);
  sts_random seeds =
      sts_random_for(server->options.run.seed, STS_STREAM_JOBS, (uint64_t)server->accepted++);
  request->submission.setup.seed = seed ? *seed : sts_random_next(&seeds);
  request->client->owed++;
  *(server->first_buffered ? &server->last_buffered->next : &server->first_buffered) = request;
  server->last_buffered = request;
  server->buffered++;
}

bool sts_server_submit(sts_server *server, sts_client *client, const sts_json *message,
                       sts_arena *arena, sts_error *error) {
  submit_keys keys = {0};
  const sts_binding bindings[] = {{submit_params, &keys}, {sts_request_params, NULL}};
  if (!sts_params_read(message, bindings, STS_COUNT(bindings), "submit", error)) return false;
  uint64_t seed = 0;
  if (keys.seed && !read_seed(message, keys.seed, &seed, error)) return false;
  const sts_json *id = sts_json_get(message, "id");
  const char *reason = reason_to_reject(server);
  sts_buffer reply = {0};
  if (reason) {
    server->rejected++;
    sts_reply_begin(&reply, id, "rejected");
    sts_write_text(&reply, "message", reason);
    sts_reply_end(&reply, &client->out);
    return true;
  }
  sts_request *request = calloc(1, sizeof *request);
  if (!request) return sts_out_of_memory(error);
  request->received = sts_host_time();
  if (!read_job(keys.job, arena, &request->submission, error)) {
    free(request);
    return false;
  }
  request->arena = *arena;
  *arena = (sts_arena){0};
  request->id = id;
  request->client = client;
  admit(server, request, keys.seed ? &seed : NULL);
  if (keys.announce) {
    sts_reply_begin(&reply, id, "accepted");
    sts_write_integer(&reply, "job", request->submission.id);
    sts_reply_end(&reply, &client->out);
  }
  fill_containers(server);
  return true;
}

static void write_outcome(sts_buffer *out, const sts_request *request, sts_ns now) {
  const sts_job_result *result = &request->submission.result;
  sts_write_text(out, "answer", sts_submission_answer(&request->submission));
  if (result->verdict == STS_UNCHECKED)
    sts_write_null(out, "verified");
  else
    sts_write_flag(out, "verified", result->verdict == STS_RIGHT);
  sts_write_transcript(out, request->submission.transcript);
  sts_write_seconds(out, "flow_s", now - request->received);
  sts_write_seconds(out, "buffered_s", request->started - request->received);
  sts_write_seconds(out, "run_s", result->finish - result->arrival);
  sts_write_seconds(out, "work_s", result->time[STS_WORKING]);
  sts_write_seconds(out, "stealing_s", result->time[STS_STEALING] + result->time[STS_PARKED]);
  sts_write_integer(out, "steals", result->steals);
  sts_write_integer(out, "mugs", result->mugs);
}

static void answer(sts_request *request, sts_ns now) {
  bool done = request->submission.result.fate == STS_COMPLETED;
  STS_ASSERT(request->client->owed > 0);
  request->client->owed--;
  if (!done && !request->error.status && !atomic_load(&request->cancelled))
    sts_fail(&request->error, "the server's run failed");
  if (request->error.status) {
    sts_reply_error(request->client, request->id, &request->error);
    return;
  }
  sts_buffer reply = {0};
  sts_reply_begin(&reply, request->id, done ? "done" : "cancelled");
  sts_write_integer(&reply, "job", request->submission.id);
  if (done) write_outcome(&reply, request, now);
  sts_reply_end(&reply, &request->client->out);
}

static void conclude(sts_server *server, sts_request *request) {
  sts_ns now = sts_host_time();
  if (request->submission.result.fate == STS_COMPLETED) {
    size_t slot = (size_t)server->finished++ % STS_FLOW_TIMES_KEPT;
    server->flows[slot].ended = now;
    server->flows[slot].flow = now - request->received;
  } else {
    server->cancelled += atomic_load(&request->cancelled);
  }
  if (request->client) answer(request, now);
  sts_submission_release(&request->submission);
  release_config(&request->submission);
  sts_arena_free(&request->arena);
  free(request);
}

void sts_server_collect(sts_server *server) {
  for (int i = 0; server->running && i < server->options.containers; i++) {
    sts_container *container = &server->containers[i];
    if (!container->request || atomic_load(&container->assigned)) continue;
    conclude(server, container->request);
    container->request = NULL;
    server->running--;
  }
  fill_containers(server);
}

static bool mark_cancelled(sts_request *request, const sts_client *client, int64_t number) {
  if (number < 0 ? request->client != client : request->submission.id != number) return false;
  if (number < 0) request->client = NULL;
  atomic_store(&request->cancelled, true);
  return true;
}

bool sts_server_cancel(sts_server *server, const sts_client *client, int64_t number) {
  bool found = false;
  for (int i = 0; i < server->options.containers; i++) {
    sts_container *container = &server->containers[i];
    if (!container->request || !mark_cancelled(container->request, client, number)) continue;
    sts_unpark(&container->parker);
    found = true;
  }
  server->last_buffered = NULL;
  for (sts_request **link = &server->first_buffered, *request; (request = *link);) {
    if (mark_cancelled(request, client, number)) {
      *link = request->next;
      server->buffered--;
      conclude(server, request);
      found = true;
    } else {
      server->last_buffered = request;
      link = &request->next;
    }
  }
  return found;
}
