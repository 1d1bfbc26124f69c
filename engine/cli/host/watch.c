// stealscope watch
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../io.h"
#include "client.h"
#include "host/registry.h"
#include "platform/clock.h"
#include "readout.h"

static const sts_flag flags[] = {
    STS_SOCKET_FLAG,
    {"--share", "NAME", "In place of a server: the programs that share cores under this name"},
    {"--every", "TIME", "Between snapshots; 1s by default"},
    {"--window", "TIME", "Over which flow times are taken; 10s by default"},
    {"--count", "N", "End after this many snapshots"},
    {"--json", NULL, "Print JSON lines even on a terminal"},
    {0},
};

static bool show(const sts_arguments *arguments, const char *line, sts_error *error) {
  bool ok = true;
  if (sts_flag_value(arguments, "--json") || !isatty(STDOUT_FILENO)) {
    (void)fputs(line, stdout);
  } else {
    sts_arena arena = {0};
    const sts_json *snapshot = sts_json_parse(&arena, line, error);
    (void)fputs("\033[H\033[J", stdout);
    ok = snapshot && sts_print_readout(snapshot, error);
    sts_arena_free(&arena);
  }
  return ok && (fflush(stdout) == 0 || sts_fail(error, "nothing reads the snapshots any more"));
}

static int watch_server(const sts_arguments *arguments, int64_t count) {
  sts_connection connection = {0};
  sts_buffer *out = &connection.request;
  sts_request_begin(&connection, "watch");
  const char *every = sts_flag_value(arguments, "--every");
  const char *window = sts_flag_value(arguments, "--window");
  if (every) sts_write_text(out, "every", every);
  if (window) sts_write_text(out, "window", window);
  if (arguments->operand_count) {
    sts_write_list(out, "keys");
    for (int i = 0; i < arguments->operand_count; i++)
      sts_write_text(out, NULL, arguments->operands[i]);
    sts_write_list_end(out);
  }
  sts_error error = {0};
  bool ok = sts_request_send(&connection, arguments, &error);
  // A server that ends, ends the watch with it.
  while (ok && (ok = show(arguments, connection.line, &error)) && --count &&
         sts_next_reply(&connection, &error)) {
  }
  return sts_connection_close(&connection, ok, &error);
}

static void write_view(sts_buffer *out, const sts_registry_view *view, sts_ns time) {
  sts_write_object(out, NULL);
  sts_write_text(out, "status", "snapshot");
  sts_write_seconds(out, "time_s", time);
  sts_write_integer(out, "cores", view->cores);
  sts_write_flag(out, "controller", view->has_controller);
  sts_write_list(out, "programs");
  for (const sts_sharer *sharer = view->sharers; sharer < view->sharers + view->count; sharer++) {
    sts_write_object(out, NULL);
    sts_write_integer(out, "pid", sharer->pid);
    sts_write_text(out, "name", sharer->name);
    sts_write_integer(out, "desire", sharer->desire);
    sts_write_integer(out, "allotment", sharer->allotment);
    sts_write_object_end(out);
  }
  sts_write_list_end(out);
  sts_write_object_end(out);
  sts_buffer_char(out, '\n');
}

static int watch_registry(const sts_arguments *arguments, const char *name, int64_t count) {
  sts_error error = {0};
  sts_ns every = STS_SECOND, start = sts_host_time();
  bool ok = sts_flag_period(arguments, "--every", &every, &error);
  if (arguments->operand_count || sts_flag_value(arguments, "--socket") ||
      sts_flag_value(arguments, "--window"))
    ok = sts_refuse(&error,
                    "keys, --socket and --window are for a server; leave them out with --share");
  sts_registry *registry = ok ? sts_registry_open(name, 0, &error) : NULL;
  if (!registry) return sts_report(NULL, &error);
  sts_catch_interrupts();
  do {
    sts_registry_view view;
    if (!sts_registry_look(registry, &view)) continue;
    sts_buffer out = {0};
    write_view(&out, &view, sts_host_time() - start);
    ok = out.failed ? sts_out_of_memory(&error) : show(arguments, out.text, &error);
    sts_buffer_free(&out);
    count--;
  } while (ok && count && sts_wait_for_tick(start, every));
  sts_registry_close(registry);
  return ok ? STS_OK : sts_report(NULL, &error);
}

static int watch(const sts_arguments *arguments) {
  sts_error error;
  int64_t count = INT64_MAX;
  if (!sts_flag_integer(arguments, "--count", 1, INT32_MAX, &count, &error))
    return sts_report(NULL, &error);
  const char *name = sts_flag_value(arguments, "--share");
  return name ? watch_registry(arguments, name, count) : watch_server(arguments, count);
}

const sts_command sts_watch_command = {
    .name = "watch",
    .operands = "[KEY...]",
    .most_operands = 64,
    .summary = "Shows a server, or the programs that share cores, as they run.\n"
               "The keys are load, buffer, memory, flow, jobs, cores, counters and a plug-in's;\n"
               "by default, all but counters.",
    .flags = flags,
    .run = watch,
};
