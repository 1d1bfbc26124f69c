#include "gang/rehearsal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// It takes about a second, and is part of checking a scenario.
#define MAX_REHEARSED 200000000

typedef struct {
  int64_t step;
  uint32_t waits_at; // an object of the stage, or STS_NONE
  bool excused;      // it has finished, or waits only for those that are excused
  bool visited;
} player;

typedef struct {
  uint32_t absent;
  uint32_t last_excused; // plus one, so that an activity that repeats a use counts once
} meeting;

typedef struct {
  sts_gang_program *program;
  const sts_gang_stage *stage;
  sts_gang_part *parts;
  player *players;
  meeting *meetings;
  uint32_t *stack;
  uint32_t depth;
} rehearsal;

static const sts_gang_object *object_of(const rehearsal *play, uint32_t object) {
  return &play->program->objects[play->stage->first_object + object];
}

static uint32_t member_of(const rehearsal *play, uint32_t object, uint32_t index) {
  return play->program->members[object_of(play, object)->first_member + index] -
         play->stage->first_activity;
}

static uint32_t object_at(const rehearsal *play, uint32_t activity, int64_t step) {
  return sts_gang_object_at(play->program, &play->parts[activity], step) -
         play->stage->first_object;
}

static void play_until_still(rehearsal *play) {
  while (play->depth) {
    uint32_t activity = play->stack[--play->depth];
    player *self = &play->players[activity];
    self->waits_at = STS_NONE;
    if (play->parts[activity].use_count == 0) self->step = play->parts[activity].interactions;
    if (self->step == play->parts[activity].interactions) continue;
    uint32_t object = self->waits_at = object_at(play, activity, self->step);
    if (--play->meetings[object].absent) continue;
    uint32_t members = play->meetings[object].absent = object_of(play, object)->member_count;
    for (uint32_t i = 0; i < members; i++) {
      uint32_t member = member_of(play, object, i);
      play->players[member].step++;
      play->stack[play->depth++] = member;
    }
  }
}

static void excuse_those_at(rehearsal *play, uint32_t object) {
  for (uint32_t i = 0; i < object_of(play, object)->member_count; i++) {
    uint32_t member = member_of(play, object, i);
    if (play->players[member].waits_at == object) play->stack[play->depth++] = member;
  }
}

// Returns how many are left: those in a cycle of waits, or held up by one.
static uint32_t excuse_all_possible(rehearsal *play) {
  uint32_t left = play->stage->activity_count;
  for (uint32_t i = 0; i < left; i++)
    if (play->players[i].waits_at == STS_NONE) play->stack[play->depth++] = i;
  for (; play->depth; left--) {
    uint32_t activity = play->stack[--play->depth];
    play->players[activity].excused = true;
    for (uint32_t step = 0; step < play->parts[activity].use_count; step++) {
      uint32_t object = object_at(play, activity, step);
      meeting *place = &play->meetings[object];
      if (object == play->players[activity].waits_at || place->last_excused == activity + 1)
        continue;
      place->last_excused = activity + 1;
      if (--place->absent == 0) excuse_those_at(play, object);
    }
  }
  return left;
}

// One that is not excused always waits for another such.
static uint32_t awaited_by(const rehearsal *play, uint32_t activity) {
  uint32_t object = play->players[activity].waits_at;
  for (uint32_t i = 0;; i++) {
    uint32_t member = member_of(play, object, i);
    if (!play->players[member].excused && play->players[member].waits_at != object) return member;
  }
}

static bool refuse_deadlock(rehearsal *play, uint32_t stuck, uint32_t *culprit, sts_error *error) {
  uint32_t first = 0;
  while (play->players[first].excused)
    first++;
  for (; !play->players[first].visited; first = awaited_by(play, first))
    play->players[first].visited = true;

  enum { LONGEST_LINK = 160 };
  const sts_gang_activity *activities = &play->program->activities[play->stage->first_activity];
  char cycle[440] = "";
  uint32_t activity = first;
  do {
    size_t used = strlen(cycle);
    if (used + LONGEST_LINK > sizeof cycle) {
      (void)snprintf(cycle + used, sizeof cycle - used, ", and so on round a cycle");
      break;
    }
    uint32_t awaited = awaited_by(play, activity);
    (void)snprintf(cycle + used, sizeof cycle - used, "%s\"%s\" waits at \"%s\" for \"%s\"",
                   used ? ", " : "", activities[activity].name,
                   object_of(play, play->players[activity].waits_at)->name,
                   activities[awaited].name);
    activity = awaited;
  } while (activity != first);
  *culprit = first;
  return sts_refuse(error, "deadlock of %u activities: %s; use shared objects in the same order",
                    stuck, cycle);
}

static bool rehearse(rehearsal *play, uint32_t *culprit, sts_error *error) {
  for (uint32_t i = 0; i < play->stage->object_count; i++)
    play->meetings[i].absent = object_of(play, i)->member_count;
  for (uint32_t i = 0; i < play->stage->activity_count; i++)
    play->stack[play->depth++] = i;
  play_until_still(play);
  uint32_t stuck = excuse_all_possible(play);
  if (stuck) return refuse_deadlock(play, stuck, culprit, error);
  for (uint32_t i = 0; i < play->stage->activity_count; i++)
    play->parts[i].interactions = play->players[i].step;
  return true;
}

bool sts_gang_rehearse(sts_gang_program *program, const sts_gang_stage *stage, uint32_t *culprit,
                       sts_error *error) {
  int64_t interactions = 0;
  for (uint32_t i = stage->first_part; i < program->part_count; i++)
    interactions += program->parts[i].interactions;
  if (interactions > MAX_REHEARSED)
    return sts_refuse(error, "these activities interact %lld times in all; the most is %d",
                      (long long)interactions, MAX_REHEARSED);

  rehearsal play = {.program = program,
                    .stage = stage,
                    .parts = &program->parts[stage->first_part],
                    .players = calloc(stage->activity_count, sizeof(player)),
                    .meetings = calloc(stage->object_count + 1, sizeof(meeting)),
                    .stack = calloc(stage->activity_count, sizeof(uint32_t))};
  bool ok = play.players && play.meetings && play.stack ? rehearse(&play, culprit, error)
                                                        : sts_out_of_memory(error);
  free(play.players);
  free(play.meetings);
  free(play.stack);
  return ok;
}
