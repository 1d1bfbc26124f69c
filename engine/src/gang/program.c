#include "gang/program.h"

#include <stdlib.h>

#include "base/array.h"

enum { MAX_USES = 50000000 };

bool sts_gang_add_job(sts_gang_program *program, uint32_t activities, sts_gang_stage *stage,
                      sts_error *error) {
  size_t total = (size_t)program->activity_count + activities;
  if (total > STS_GANG_MAX_ACTIVITIES)
    return sts_refuse(error, "this makes %zu activities; the most is %d", total,
                      STS_GANG_MAX_ACTIVITIES);
  if (!STS_RESERVE(program->activities, program->activity_room, total))
    return sts_out_of_memory(error);
  *stage =
      (sts_gang_stage){.first_activity = program->activity_count, .activity_count = activities};
  while (program->activity_count < total)
    program->activities[program->activity_count++] = (sts_gang_activity){
        .job = program->job_count, .first_part = STS_NONE, .last_part = STS_NONE};
  program->job_count++;
  return true;
}

bool sts_gang_begin_stage(sts_gang_program *program, sts_gang_stage *stage, uint32_t objects,
                          sts_error *error) {
  size_t parts = (size_t)program->part_count + stage->activity_count;
  if (parts > STS_GANG_MAX_PARTS)
    return sts_refuse(error, "the activities times their patterns come to %zu; the most is %d",
                      parts, STS_GANG_MAX_PARTS);
  if (!STS_RESERVE(program->parts, program->part_room, parts) ||
      !STS_RESERVE(program->objects, program->object_room, (size_t)program->object_count + objects))
    return sts_out_of_memory(error);
  stage->first_object = program->object_count;
  stage->object_count = objects;
  stage->first_gang = program->gang_count;
  stage->first_part = program->part_count;
  for (uint32_t i = 0; i < objects; i++)
    program->objects[program->object_count++] = (sts_gang_object){.stage = stage->first_part};
  return true;
}

bool sts_gang_add_part(sts_gang_program *program, const sts_gang_stage *stage, sts_gang_part part,
                       const uint32_t *uses, sts_error *error) {
  size_t use_count = (size_t)program->use_count + part.use_count;
  if (use_count > MAX_USES)
    return sts_refuse(error, "the activities list over %d uses of objects in all", MAX_USES);
  if (!STS_RESERVE(program->uses, program->use_room, use_count)) return sts_out_of_memory(error);
  part.activity += stage->first_activity;
  part.first_use = program->use_count;
  part.next = STS_NONE;
  part.stage = stage->first_part;
  for (uint32_t i = 0; i < part.use_count; i++)
    program->uses[program->use_count++] = stage->first_object + uses[i];
  if (part.gang != STS_NONE) {
    part.gang += stage->first_gang;
    if (part.gang >= program->gang_count) program->gang_count = part.gang + 1;
  }

  sts_gang_activity *activity = &program->activities[part.activity];
  if (activity->first_part == STS_NONE)
    activity->first_part = program->part_count;
  else
    program->parts[activity->last_part].next = program->part_count;
  activity->last_part = program->part_count;
  program->parts[program->part_count++] = part;
  return true;
}

bool sts_gang_end_stage(sts_gang_program *program, const sts_gang_stage *stage, sts_error *error) {
  // Each object gets room for all its uses, though an activity that repeats one is a member once.
  uint32_t first_use = program->parts[stage->first_part].first_use;
  size_t room = (size_t)program->member_count + program->use_count - first_use;
  if (!STS_RESERVE(program->members, program->member_room, room)) return sts_out_of_memory(error);
  for (uint32_t use = first_use; use < program->use_count; use++)
    program->objects[program->uses[use]].member_count++;
  for (uint32_t i = stage->first_object; i < program->object_count; i++) {
    sts_gang_object *object = &program->objects[i];
    object->first_member = program->member_count;
    program->member_count += object->member_count;
    object->member_count = 0;
  }

  for (uint32_t i = stage->first_part; i < program->part_count; i++) {
    const sts_gang_part *part = &program->parts[i];
    for (uint32_t step = 0; step < part->use_count; step++) {
      sts_gang_object *object = &program->objects[sts_gang_object_at(program, part, step)];
      uint32_t *members = &program->members[object->first_member];
      if (object->member_count == 0 || members[object->member_count - 1] != part->activity)
        members[object->member_count++] = part->activity;
    }
  }
  return true;
}

void sts_gang_program_destroy(sts_gang_program *program) {
  for (uint32_t i = 0; i < program->activity_count; i++)
    free(program->activities[i].name);
  for (uint32_t i = 0; i < program->object_count; i++)
    free(program->objects[i].name);
  free(program->activities);
  free(program->objects);
  free(program->parts);
  free(program->uses);
  free(program->members);
  *program = (sts_gang_program){0};
}
