#include "platform/host.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>
#endif

static const char *memory_policy(void) {
#if defined(__linux__) && defined(SYS_get_mempolicy)
  static const char *const names[] = {
      "default",        "preferred",          "bind", "interleave", "local",
      "preferred-many", "weighted-interleave"};
  int mode = 0;
  // The high bits of the mode are flags.
  if (syscall(SYS_get_mempolicy, &mode, NULL, 0UL, NULL, 0UL) == 0 && (mode & 0xff) < 7)
    return names[mode & 0xff];
#endif
  return "unknown";
}

static void read_processor(char *name, size_t size) {
  FILE *file = fopen("/proc/cpuinfo", "r");
  if (!file) return;
  char line[256];
  while (fgets(line, sizeof line, file)) {
    const char *value = strstr(line, ": ");
    if (!value || strncmp(line, "model name", strlen("model name")) != 0) continue;
    (void)snprintf(name, size, "%.*s", (int)strcspn(value + 2, "\n"), value + 2);
    break;
  }
  (void)fclose(file);
}

sts_host sts_host_read(void) {
  sts_host host = {"unknown", "unknown", "unknown", memory_policy()};
#ifdef __clang__
  host.compiler = __VERSION__;
#else
  host.compiler = "GCC " __VERSION__;
#endif
  struct utsname system;
  if (uname(&system) == 0) {
    (void)snprintf(host.name, sizeof host.name, "%.70s", system.nodename);
    (void)snprintf(host.system, sizeof host.system, "%.70s %.70s %.70s", system.sysname,
                   system.release, system.machine);
  }
  read_processor(host.processor, sizeof host.processor);
  return host;
}

double sts_host_load(void) {
  double load = NAN;
#ifndef __EMSCRIPTEN__
  if (getloadavg(&load, 1) != 1) load = NAN;
#endif
  return load;
}

double sts_resident_memory(void) {
  char line[128], *resident;
  FILE *file = fopen("/proc/self/statm", "r");
  if (!file) return NAN;
  resident = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
  (void)fclose(file);
  return resident ? (double)strtol(resident, NULL, 10) * (double)sysconf(_SC_PAGESIZE) : NAN;
}
