#include "gang/patterns.h"

#include <stdlib.h>

#include "base/random.h"

// A row is used five times for each use of a column, and a pair five times for each link.
enum { STRONG_USES = 5, LONGEST_LAP = STRONG_USES + 1 };

// What the activity at one position of the pattern does, before the shuffle.
typedef struct {
  uint32_t uses[LONGEST_LAP];
  uint32_t use_count;
  uint32_t gang;
  bool whole_laps; // its partners are not always at the same step, so it must not stop mid-lap
} role;

static uint32_t smaller(uint32_t a, uint32_t b) {
  return a < b ? a : b;
}

static uint32_t group_count(uint32_t activities, uint32_t size) {
  return (activities + size - 1) / size;
}

static role strong_then_weak(uint32_t strong, uint32_t weak, uint32_t gang) {
  role result = {.use_count = LONGEST_LAP, .gang = gang};
  for (int i = 0; i < STRONG_USES; i++)
    result.uses[i] = strong;
  result.uses[STRONG_USES] = weak;
  return result;
}

// Object p links positions p and p + 1. Even links go first, so that no cycle of waits can form;
// in a ring of odd length the closing link is even too, and position 0 leaves it for last.
static role ring_role(uint32_t position, uint32_t first, uint32_t length, uint32_t gang) {
  uint32_t offset = position - first;
  uint32_t left = first + (offset + length - 1) % length;
  bool right_first = offset % 2 == 0;
  return (role){.uses = {right_first ? position : left, right_first ? left : position},
                .use_count = 2,
                .gang = gang,
                .whole_laps = length % 2 == 1};
}

static role role_at(const sts_gang_pattern_options *options, uint32_t activities,
                    uint32_t position) {
  uint32_t size = options->size, group = position / size, first = group * size;
  role ring = ring_role(position, 0, activities, position / 2);
  switch (options->pattern) {
  case STS_PATTERN_GANGS:
    return (role){.uses = {group}, .use_count = 1, .gang = group};
  case STS_PATTERN_GRID:
    return strong_then_weak(group, group_count(activities, size) + position % size, group);
  case STS_PATTERN_RINGS:
    return ring_role(position, first, smaller(size, activities - first), group);
  case STS_PATTERN_RING_PAIRS:
    return strong_then_weak(ring.uses[0], ring.uses[1], ring.gang);
  case STS_PATTERN_RING_SAME:
    break;
  }
  return ring;
}

static uint32_t object_count(const sts_gang_pattern_options *options, uint32_t activities) {
  uint32_t groups = group_count(activities, options->size);
  if (options->pattern == STS_PATTERN_GANGS) return groups;
  if (options->pattern == STS_PATTERN_GRID) return groups + smaller(options->size, activities);
  return activities;
}

static uint32_t *shuffled(uint32_t count, sts_random *random) {
  uint32_t *numbers = calloc(count, sizeof *numbers);
  for (uint32_t i = 0; numbers && i < count; i++) {
    uint32_t other = sts_random_below(random, i + 1);
    numbers[i] = numbers[other];
    numbers[other] = i;
  }
  return numbers;
}

bool sts_gang_add_pattern(sts_gang_program *program, sts_gang_stage *stage,
                          const sts_gang_pattern_options *options, sts_error *error) {
  uint32_t count = stage->activity_count;
  if (options->pattern == STS_PATTERN_RING_PAIRS && count % 2 == 1)
    return sts_refuse(error, "ring-pairs needs an even number of activities, not %u", count);
  if (!sts_gang_begin_stage(program, stage, object_count(options, count), error)) return false;

  // The lower indices of this stream are the activities' think times.
  uint64_t index = (uint64_t)STS_GANG_MAX_ACTIVITIES + stage->first_part;
  sts_random random = sts_random_for(options->seed, STS_STREAM_JOBS, index);
  uint32_t *activities = shuffled(count, &random);
  uint32_t *objects = shuffled(stage->object_count, &random);
  bool ok = activities && objects;
  if (!ok) sts_out_of_memory(error);
  for (uint32_t position = 0; ok && position < count; position++) {
    role played = role_at(options, count, position);
    for (uint32_t i = 0; i < played.use_count; i++)
      played.uses[i] = objects[played.uses[i]];
    int64_t excess = played.whole_laps ? options->interactions % 2 : 0;
    sts_gang_part part = {.activity = activities[position],
                          .use_count = played.use_count,
                          .gang = played.gang,
                          .interactions = options->interactions - excess,
                          .think = options->think,
                          .variability = options->variability};
    ok = sts_gang_add_part(program, stage, part, played.uses, error);
  }
  free(activities);
  free(objects);
  return ok && sts_gang_end_stage(program, stage, error);
}
