// Counts how often each job name has been given out, in a hash table.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "scenario/forkjoin/plan.h"

typedef struct sts_name_count {
  const char *name;
  uint32_t uses, first_job;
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

const char *sts_plan_name_job(sts_plan *plan, const char *name) {
  sts_name_counts *counts = &plan->names;
  if (2 * counts->count >= counts->capacity && !grow(counts)) return NULL;
  slot *found = find(counts, name);
  found->name = name;
  if (found->uses++ == 0) {
    found->first_job = (uint32_t)plan->job_count;
    counts->count++;
    return name;
  }
  size_t size = strlen(name) + sizeof " #1000000";
  char *numbered = sts_arena_allocate(&plan->scenario->arena, size, 1);
  if (numbered) (void)snprintf(numbered, size, "%s #%u", name, (unsigned)found->uses);
  return numbered;
}

// "name #k" is at least k - 1 places after "name", and usually just there, so the search starts
// there.
size_t sts_plan_find_job(const sts_plan *plan, const char *name) {
  const slot *own = find(&plan->names, name);
  const char *mark = strrchr(name, '#');
  size_t start = own->first_job;
  if (!own->name && mark && mark > name) {
    char stem[STS_MAX_JOB_NAME + 1];
    (void)snprintf(stem, sizeof stem, "%.*s", (int)(mark - name - 1), name);
    start = find(&plan->names, stem)->first_job + strtoul(mark + 1, NULL, 10) - 1;
  }
  for (size_t i = 0; i < plan->job_count; i++) {
    size_t job = (start % plan->job_count + i) % plan->job_count;
    if (strcmp(plan->jobs[job].name, name) == 0) return job;
  }
  return plan->job_count;
}
