#include "gang/plan.h"

#include <stdlib.h>
#include <string.h>

bool sts_gang_plan_init(sts_gang_plan *plan, uint32_t activities, uint32_t label_count,
                        uint32_t cores) {
  *plan = (sts_gang_plan){.activity_count = activities,
                          .cores = cores,
                          .leaders = calloc(activities, sizeof(uint32_t)),
                          .sets = calloc(activities, sizeof(sts_gang_set)),
                          .seats = calloc(activities, sizeof(uint32_t)),
                          .slot_starts = calloc((size_t)activities + 1, sizeof(uint32_t)),
                          .by_label = calloc(label_count, sizeof(uint32_t))};
  if (!plan->leaders || !plan->sets || !plan->seats || !plan->slot_starts || !plan->by_label)
    return false;
  memset(plan->leaders, 0xff, activities * sizeof(uint32_t));
  memset(plan->by_label, 0xff, label_count * sizeof(uint32_t));
  return true;
}

void sts_gang_plan_destroy(sts_gang_plan *plan) {
  free(plan->leaders);
  free(plan->sets);
  free(plan->seats);
  free(plan->slot_starts);
  free(plan->by_label);
}

static void gather_sets(sts_gang_plan *plan, const uint32_t *labels) {
  uint32_t groups = 0;
  for (uint32_t i = 0; i < plan->activity_count; i++) {
    if (labels[i] == STS_NONE) continue;
    uint32_t *group = &plan->by_label[labels[i]];
    if (*group == STS_NONE) plan->sets[ *group = groups++] = (sts_gang_set){.leader = i};
    plan->sets[*group].size++;
  }
  for (uint32_t i = 0; i < plan->activity_count; i++) {
    const sts_gang_set *set = labels[i] == STS_NONE ? NULL : &plan->sets[plan->by_label[labels[i]]];
    plan->leaders[i] = set && set->size > 1 ? set->leader : STS_NONE;
  }
  plan->set_count = 0;
  for (uint32_t i = 0; i < groups; i++) {
    plan->by_label[labels[plan->sets[i].leader]] = STS_NONE;
    if (plan->sets[i].size > 1) plan->sets[plan->set_count++] = plan->sets[i];
  }
}

static int largest_first(const void *left, const void *right) {
  const sts_gang_set *a = left, *b = right;
  if (a->size != b->size) return a->size > b->size ? -1 : 1;
  return (a->leader > b->leader) - (a->leader < b->leader);
}

// Next-fit never looks back. First-fit does so only for a smaller set than the last, since a slot
// that had no room for one size still has none.
static void pack(sts_gang_plan *plan, sts_gang_packing packing) {
  bool first_fit = packing == STS_FIRST_FIT_DECREASING;
  if (first_fit) qsort(plan->sets, plan->set_count, sizeof *plan->sets, largest_first);
  uint32_t *filled = plan->slot_starts + 1;
  uint32_t slot = 0;
  plan->slot_count = 0;
  for (uint32_t i = 0; i < plan->set_count; i++) {
    sts_gang_set *set = &plan->sets[i];
    if (first_fit && i > 0 && set->size < set[-1].size) slot = 0;
    while (slot < plan->slot_count && filled[slot] + set->size > plan->cores)
      slot++;
    if (slot == plan->slot_count) filled[plan->slot_count++] = 0;
    set->slot = slot;
    set->place = filled[slot];
    filled[slot] += set->size;
  }
  for (slot = 0; slot < plan->slot_count; slot++)
    plan->slot_starts[slot + 1] += plan->slot_starts[slot];
}

static void seat(sts_gang_plan *plan) {
  uint32_t *next_seat = plan->by_label;
  for (uint32_t i = 0; i < plan->set_count; i++)
    next_seat[plan->sets[i].leader] = plan->slot_starts[plan->sets[i].slot] + plan->sets[i].place;
  for (uint32_t i = 0; i < plan->activity_count; i++)
    if (plan->leaders[i] != STS_NONE) plan->seats[next_seat[plan->leaders[i]]++] = i;
  for (uint32_t i = 0; i < plan->set_count; i++)
    next_seat[plan->sets[i].leader] = STS_NONE;
}

void sts_gang_plan_round(sts_gang_plan *plan, const uint32_t *labels, sts_gang_packing packing) {
  gather_sets(plan, labels);
  pack(plan, packing);
  seat(plan);
}
