// What the activities of a coscheduling scenario do, whichever scheduler runs them.
//
// An activity thinks, interacts through its next communication object, and repeats. An interaction
// completes when every member of the object has arrived. A job's activities go through one stage
// for each pattern that they follow, and each has a part in each stage.
#ifndef STS_GANG_PROGRAM_H
#define STS_GANG_PROGRAM_H

#include "trace/events.h"

#define STS_GANG_MAX_ACTIVITIES 1000000
#define STS_GANG_MAX_PARTS 4000000

typedef struct {
  uint32_t activity;
  uint32_t first_use, use_count; // the objects that it goes round; with none it only thinks
  uint32_t gang;                 // as a programmer would give it, or STS_NONE
  uint32_t next;                 // the activity's part in the next stage, or STS_NONE
  uint32_t stage;                // the number of its stage's first part
  int64_t interactions;
  sts_ns think;
  double variability;
} sts_gang_part;

typedef struct {
  char *name; // NULL in a pattern, whose activities go by their numbers
  uint32_t job;
  uint32_t first_part, last_part;
} sts_gang_activity;

typedef struct {
  char *name;
  uint32_t first_member, member_count;
  uint32_t stage;
} sts_gang_object;

// Starts zeroed.
typedef struct {
  sts_gang_activity *activities;
  sts_gang_object *objects;
  sts_gang_part *parts;
  uint32_t *uses, *members;
  uint32_t job_count, gang_count;
  uint32_t activity_count, object_count, part_count, use_count, member_count;
  size_t activity_room, object_room, part_room, use_room, member_room;
} sts_gang_program;

// The newest job's stage that is being added. Within it, all three kinds of number count from 0.
typedef struct {
  uint32_t first_activity, activity_count;
  uint32_t first_object, object_count;
  uint32_t first_gang;
  uint32_t first_part;
} sts_gang_stage;

bool sts_gang_add_job(sts_gang_program *program, uint32_t activities, sts_gang_stage *stage,
                      sts_error *error);
bool sts_gang_begin_stage(sts_gang_program *program, sts_gang_stage *stage, uint32_t objects,
                          sts_error *error);
// Once for each activity. The part's `first_use`, `next` and `stage` are filled in.
bool sts_gang_add_part(sts_gang_program *program, const sts_gang_stage *stage, sts_gang_part part,
                       const uint32_t *uses, sts_error *error);
// An object's members are the activities that use it.
bool sts_gang_end_stage(sts_gang_program *program, const sts_gang_stage *stage, sts_error *error);
void sts_gang_program_destroy(sts_gang_program *program);

// The object of a part's interaction number `step`, or STS_NONE.
static inline uint32_t sts_gang_object_at(const sts_gang_program *program,
                                          const sts_gang_part *part, int64_t step) {
  return part->use_count ? program->uses[part->first_use + step % part->use_count] : STS_NONE;
}

#endif
