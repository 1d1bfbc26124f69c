// Counts how often each job name has been given out, in a hash table.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "scenario/forkjoin/plan.h"

typedef struct sts_name_count {
  const char *name;
  size_t uses;
} slot;

static slot *find(const sts_name_counts *counts, const char *name) {
  size_t mask = counts->capacity - 1;
  size_t index = (size_t)sts_hash_text(STS_HASH_START, name) & mask;
  while (counts->slots[index].name && strcmp(counts->slots[index].name, name) != 0)
    index = (index + 1) & mask;
  return &counts->slots[index];
}

static bool grow(sts_name_counts *counts) {
  sts_name_counts larger = {NULL, counts->count, counts->capacity ? 2 * counts->capacity : 16};
  larger.slots = calloc(larger.capacity, sizeof(slot));
  if (!larger.slots) return false;
  for (size_t i = 0; i < counts->capacity; i++)
    if (counts->slots[i].name) *find(&larger, counts->slots[i].name) = counts->slots[i];
  free(counts->slots);
  *counts = larger;
  return true;
}

const char *sts_unique_name(sts_name_counts *counts, sts_arena *arena, const char *name) {
  if (2 * counts->count >= counts->capacity && !grow(counts)) return NULL;
  slot *found = find(counts, name);
  found->name = name;
  if (found->uses++ == 0) {
    counts->count++;
    return name;
  }
  size_t size = strlen(name) + sizeof " #1000000";
  char *numbered = sts_arena_allocate(arena, size, 1);
  if (numbered) (void)snprintf(numbered, size, "%s #%zu", name, found->uses);
  return numbered;
}
