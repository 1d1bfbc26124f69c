// What one client sends to the job server, over a socket pair. The server has no container, so jobs
// are read, buffered and cancelled, but none runs.
#include <sys/socket.h>
#include <unistd.h>

#include "fuzz.h"
#include "host/server_state.h"
#include "json_mutator.h"
#include "platform/socket.h"

#define LONGEST_INPUT 16000 // the server takes this much in one turn

// Threads are slow to start, so every input's server has the same run.
static sts_forkjoin *run;
static sts_forkjoin_options run_options = {
    .clock = STS_CLOCK_REAL, .cores = 2, .quantum = STS_SECOND};

static void start_run(void) {
  // A request must not partition this machine's cache.
  setenv("STEALSCOPE_RESCTRL", "/nonexistent", 1);
  static sts_arena arena;
  sts_error error = {0};
  run_options.scheduler = sts_scheduler_read(sts_json_parse(&arena, "\"saws\"", &error), &error);
  run_options.retired = sts_containers_retired;
  run = sts_forkjoin_create(&run_options, &error);
  REQUIRE(run && sts_forkjoin_start(run, &error), "%s", error.message);
}

static sts_server *idle_server(void) {
  if (!run) start_run();
  sts_server *server = calloc(1, sizeof *server);
  REQUIRE(server && pipe(server->bell) == 0, "cannot make a server");
  server->options = (sts_server_options){.socket = "", .buffer = 3, .run = run_options};
  server->run = run;
  server->available = run_options.cores;
  server->listener = dup(server->bell[0]); // nobody connects, and nothing rings
  return server;
}

static int connect_to(sts_server *server) {
  int ends[2];
  server->clients = calloc(1, sizeof *server->clients);
  REQUIRE(server->clients && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, "cannot connect");
  sts_never_block(ends[1]);
  server->clients->socket = ends[1];
  server->client_count = 1;
  return ends[0];
}

static void say(sts_server *server, int socket, const char *bytes, size_t size) {
  if (size == 0) return;
  REQUIRE(write(socket, bytes, size) == (ssize_t)size, "cannot write");
  sts_server_serve(server);
}

static void check_replies(int socket) {
  FILE *replies = fdopen(socket, "r");
  REQUIRE(replies, "cannot read");
  char *line = NULL;
  size_t capacity = 0;
  for (ssize_t size; (size = getline(&line, &capacity, replies)) > 0 && line[size - 1] == '\n';)
    require_json(line);
  free(line);
  (void)fclose(replies);
}

static void fuzz(const char *bytes, size_t size) {
  if (size > LONGEST_INPUT) return;
  sts_server *server = idle_server();
  int socket = connect_to(server);
  say(server, socket, bytes, size / 2);
  say(server, socket, bytes + size / 2, size - size / 2);
  shutdown(socket, SHUT_WR);
  sts_server_serve(server);
  server->run = NULL;
  sts_error error = {0};
  REQUIRE(sts_server_end(server, &error), "%s", error.message);
  check_replies(socket);
}
