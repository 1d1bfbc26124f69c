// A round's plan: the working sets, packed into slots.
#ifndef STS_GANG_PLAN_H
#define STS_GANG_PLAN_H

#include "trace/events.h"

typedef enum { STS_NEXT_FIT, STS_FIRST_FIT_DECREASING } sts_gang_packing;

typedef struct {
  uint32_t leader; // its lowest-numbered activity
  uint32_t size;
  uint32_t slot, place;
} sts_gang_set;

typedef struct {
  uint32_t activity_count, cores;
  uint32_t *leaders; // of each activity's working set; STS_NONE leaves it to alternative scheduling
  sts_gang_set *sets;
  uint32_t set_count, slot_count;
  // Core c of slot s runs seats[slot_starts[s] + c], up to the next slot's start.
  uint32_t *seats, *slot_starts;
  uint32_t *by_label; // scratch, all STS_NONE between calls
} sts_gang_plan;

// Labels will be under `label_count`, which is at least `activities`. False when memory runs out.
bool sts_gang_plan_init(sts_gang_plan *plan, uint32_t activities, uint32_t label_count,
                        uint32_t cores);
void sts_gang_plan_destroy(sts_gang_plan *plan);

// Two or more activities with the same label, other than STS_NONE, are a working set. None may
// have more members than there are cores.
void sts_gang_plan_round(sts_gang_plan *plan, const uint32_t *labels, sts_gang_packing packing);

#endif
