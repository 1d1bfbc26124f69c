// Numbers distinct texts from 0, in the order in which they are first seen.
#ifndef STS_TRACE_NAMES_H
#define STS_TRACE_NAMES_H

#include "trace/events.h"

typedef struct {
  char **texts;
  size_t count, capacity;
  uint32_t *slots; // open addressing; an id plus one, or 0
  size_t slot_count;
} sts_names;

// STS_NONE when memory runs out.
uint32_t sts_names_intern(sts_names *names, const char *text);
// STS_NONE if it has not been seen.
uint32_t sts_names_find(const sts_names *names, const char *text);
void sts_names_destroy(sts_names *names);

#endif
