// The server's loop: connections, and the bytes that go in and out of them.
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "forkjoin/status.h"
#include "host/server_state.h"
#include "platform/clock.h"
#include "platform/socket.h"

// A client that leaves this much unread is not listened to until it reads some.
enum { MOST_UNREAD = 1 << 18, READ_SIZE = 1 << 14, MOST_CLIENTS = 900 };

sts_server *sts_server_start(const sts_server_options *options, sts_error *error) {
  sts_server *server = calloc(1, sizeof *server);
  if (!server) {
    sts_out_of_memory(error);
    return NULL;
  }
  server->options = *options;
  server->options.run.retired = sts_containers_retired;
  server->available = options->run.cores;
  server->bell[0] = server->bell[1] = -1;
  server->listener = sts_socket_listen(options->socket, error);
  bool ok = server->listener >= 0 &&
            (pipe(server->bell) == 0 || sts_fail(error, "cannot make a pipe: %s", strerror(errno)));
  if (ok) {
    sts_never_block(server->bell[0]);
    sts_never_block(server->bell[1]);
    server->run = sts_forkjoin_create(&server->options.run, error);
  }
  if (server->run && sts_forkjoin_start(server->run, error) && sts_containers_start(server, error))
    return server;
  sts_server_end(server, &(sts_error){0});
  return NULL;
}

static void accept_clients(sts_server *server) {
  while (server->client_count < MOST_CLIENTS) {
    int socket = accept(server->listener, NULL, NULL);
    // With no descriptor left the listener stays ready, and the loop would spin.
    if (socket < 0 && (errno == EMFILE || errno == ENFILE)) usleep(1000);
    if (socket < 0) return;
    sts_client *client = calloc(1, sizeof *client);
    if (!client) {
      close(socket);
      return;
    }
    sts_never_block(socket);
    *client = (sts_client){.socket = socket, .next = server->clients};
    server->clients = client;
    server->client_count++;
  }
}

static void drop_front(sts_buffer *buffer, size_t count) {
  if (!count) return;
  memmove(buffer->text, buffer->text + count, buffer->length - count);
  sts_buffer_truncate(buffer, buffer->length - count);
}

// One read a turn, so that a flood from one client delays the others only a little.
static void read_requests(sts_server *server, sts_client *client) {
  char bytes[READ_SIZE];
  ssize_t count = read(client->socket, bytes, sizeof bytes);
  if (count < 0) {
    client->gone = errno != EAGAIN && errno != EINTR;
    return;
  }
  sts_buffer *in = &client->in;
  size_t start = 0, searched = in->length;
  client->done_asking = count == 0;
  sts_buffer_add(in, count ? bytes : "\n", count ? (size_t)count : 1);
  for (char *end;
       !in->failed && (end = memchr(in->text + searched, '\n', in->length - searched));) {
    searched = (size_t)(end - in->text) + 1;
    sts_server_handle(server, client, in->text + start, searched - 1 - start);
    start = searched;
  }
  drop_front(in, start);
  if (in->length <= STS_LONGEST_REQUEST) return;
  sts_error error;
  sts_refuse(&error, "a request must be one line of at most %d bytes", STS_LONGEST_REQUEST);
  sts_reply_error(client, NULL, &error);
  client->done_asking = true;
  client->watch.keys = 0;
  sts_buffer_free(in);
}

static void write_replies(sts_client *client) {
  if (client->in.failed || client->out.failed || client->waiting.failed) client->gone = true;
  if (client->gone || !client->out.length) return;
  ssize_t count = send(client->socket, client->out.text, client->out.length, MSG_NOSIGNAL);
  if (count >= 0)
    drop_front(&client->out, (size_t)count);
  else
    client->gone = errno != EAGAIN && errno != EINTR;
}

static void tend(sts_server *server, sts_client *client, sts_ns now) {
  if (client->waiting.length && sts_forkjoin_keeps_to_its_cores(server->run)) {
    sts_buffer_add(&client->out, client->waiting.text, client->waiting.length);
    sts_buffer_truncate(&client->waiting, 0);
  }
  if (client->watch.keys && client->watch.due <= now) {
    write_replies(client);
    // A subscriber that has fallen behind misses snapshots; none is kept for it.
    if (!client->out.length) sts_server_send_snapshot(server, client);
    client->watch.due +=
        ((now - client->watch.due) / client->watch.period + 1) * client->watch.period;
  }
  write_replies(client);
  if (client->done_asking && !client->owed && !client->out.length && !client->waiting.length &&
      !client->watch.keys)
    client->gone = true;
}

// Nobody is left to want a vanished client's answers, so its jobs are cancelled.
static void drop_gone_clients(sts_server *server) {
  for (sts_client **link = &server->clients, *client; (client = *link);) {
    if (!client->gone) {
      link = &client->next;
      continue;
    }
    if (client->owed) sts_server_cancel(server, client, -1);
    *link = client->next;
    server->client_count--;
    close(client->socket);
    sts_buffer_free(&client->in);
    sts_buffer_free(&client->out);
    sts_buffer_free(&client->waiting);
    free(client);
  }
}

static int milliseconds_to_wait(const sts_server *server) {
  sts_ns now = sts_host_time(), wait = (server->options.run.trace ? 5 : 100) * STS_MILLISECOND;
  for (const sts_client *client = server->clients; client; client = client->next) {
    if (client->waiting.length && wait > STS_MILLISECOND) wait = STS_MILLISECOND;
    if (client->watch.keys && client->watch.due - now < wait) wait = client->watch.due - now;
  }
  return wait > 0 ? (int)((wait + STS_MILLISECOND - 1) / STS_MILLISECOND) : 0;
}

static void wait_and_read(sts_server *server) {
  struct pollfd watched[2 + MOST_CLIENTS] = {
      {server->bell[0], POLLIN},
      {server->client_count < MOST_CLIENTS ? server->listener : -1, POLLIN}};
  nfds_t count = 2;
  for (const sts_client *client = server->clients; client; client = client->next) {
    bool listens =
        !client->done_asking && client->out.length + client->waiting.length < MOST_UNREAD;
    watched[count++] = (struct pollfd){
        client->socket, (short)((listens ? POLLIN : 0) | (client->out.length ? POLLOUT : 0))};
  }
  if (poll(watched, count, milliseconds_to_wait(server)) <= 0) return;
  char rings[256];
  if (watched[0].revents) (void)!read(server->bell[0], rings, sizeof rings);
  // Containers that have come free count before any request is turned away.
  sts_server_collect(server);
  const struct pollfd *entry = watched + 2;
  for (sts_client *client = server->clients; client; client = client->next, entry++) {
    if (entry->revents & POLLIN)
      read_requests(server, client);
    else if (entry->revents & (POLLHUP | POLLERR))
      client->gone = true;
  }
  if (watched[1].revents) accept_clients(server);
}

bool sts_server_serve(sts_server *server) {
  wait_and_read(server);
  sts_server_collect(server);
  sts_ns now = sts_host_time();
  bool unsent = false;
  for (sts_client *client = server->clients; client; client = client->next) {
    tend(server, client, now);
    unsent |= !client->gone && client->out.length > 0;
  }
  drop_gone_clients(server);
  if (now >= server->advance_due) {
    server->advance_due = now + 5 * STS_MILLISECOND;
    if (!sts_forkjoin_advance(server->run, 0)) sts_server_wind_down(server);
  }
  if (server->listener >= 0 || server->running || server->buffered) return true;
  if (!server->last_words_by) server->last_words_by = now + 2 * STS_SECOND;
  return unsent && now < server->last_words_by;
}

void sts_server_wind_down(sts_server *server) {
  if (server->listener < 0) return;
  unlink(server->options.socket);
  close(server->listener);
  server->listener = -1;
  sts_action one_core = {.kind = STS_SET_CORES, .cores = 1};
  if (server->run && !server->available &&
      sts_forkjoin_post(server->run, &one_core, &(sts_error){0}))
    server->available = 1;
}

bool sts_server_end(sts_server *server, sts_error *error) {
  sts_server_wind_down(server);
  for (sts_client *client = server->clients; client; client = client->next)
    client->gone = true;
  drop_gone_clients(server);
  sts_containers_end(server);
  sts_server_collect(server);
  bool ok = !server->run || sts_forkjoin_finish(server->run, error);
  sts_forkjoin_destroy(server->run);
  // A worker may have been waking a container until the run's threads ended.
  for (int i = 0; i < server->containers_started; i++)
    sts_parker_destroy(&server->containers[i].parker);
  free(server->containers);
  for (int end = 0; end < 2; end++)
    if (server->bell[end] >= 0) close(server->bell[end]);
  free(server);
  return ok;
}
