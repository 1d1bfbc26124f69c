// The `custom` workload: activities and communication objects that a scenario lists by name.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/params.h"
#include "base/text.h"
#include "gang/rehearsal.h"
#include "scenario/gang/plan.h"

typedef struct {
  const char *name, *gang;
  const sts_json *uses;
  sts_ns think;
  double variability;
  int64_t copies;
} listed_activity;

#define FIELD(field, kind) \
  .name = #field, .type = (kind), .offset = offsetof(listed_activity, field)

static const sts_param activity_params[] = {
    {FIELD(name, STS_TEXT)},
    {FIELD(uses, STS_DATA), .optional = true},
    {FIELD(gang, STS_TEXT), .optional = true},
    {FIELD(think, STS_DURATION), .optional = true, .min = 1, .max = 1e10},
    {FIELD(variability, STS_NUMBER), .optional = true, .min = 0, .max = 1},
    {FIELD(copies, STS_INTEGER), .fallback = "1", .min = 1, .max = STS_GANG_MAX_ACTIVITIES},
    {0},
};

// A list's entries, sorted by a text of theirs.
typedef struct {
  const char *text;
  uint32_t index;
} name;

typedef struct {
  sts_gang_program *program;
  sts_gang_stage *stage;
  const sts_gang_stage_config *config;
  sts_arena scratch;
  listed_activity *entries;
  name *objects, *gangs;
  uint32_t object_count, gang_count;
} listing;

static int by_text(const void *left, const void *right) {
  return strcmp(((const name *)left)->text, ((const name *)right)->text);
}

static int by_text_and_index(const void *left, const void *right) {
  const name *a = left, *b = right;
  int order = by_text(a, b);
  return order ? order : (a->index > b->index) - (a->index < b->index);
}

static const name *find(const name *names, uint32_t count, const char *text) {
  return bsearch(&(name){.text = text}, names, count, sizeof *names, by_text);
}

static bool sort_distinct(name *names, const sts_json *list, sts_error *error) {
  qsort(names, list->count, sizeof *names, by_text_and_index);
  for (uint32_t i = 1; i < list->count; i++)
    if (by_text(&names[i - 1], &names[i]) == 0)
      return sts_refuse_at(error, &list->items[names[i].index],
                           "\"%s\" is listed twice; give each its own name", names[i].text);
  return true;
}

static bool read_activity(const sts_json *entry, listed_activity *activity, sts_error *error) {
  return sts_json_expect(entry, STS_JSON_OBJECT, error) &&
         sts_params_read_one(entry, activity_params, activity, "an activity", error) &&
         (!activity->uses || sts_json_expect(activity->uses, STS_JSON_LIST, error));
}

bool sts_gang_count_listed(const sts_json *listed, int64_t *count, sts_error *error) {
  if (!sts_json_expect(listed, STS_JSON_LIST, error)) return false;
  *count = 0;
  for (uint32_t i = 0; i < listed->count; i++) {
    listed_activity activity = {0};
    if (!read_activity(&listed->items[i], &activity, error)) return false;
    *count += activity.copies;
  }
  return (*count > 0 && *count <= STS_GANG_MAX_ACTIVITIES) ||
         sts_refuse_at(error, listed, "list from 1 to %d activities, not %lld",
                       STS_GANG_MAX_ACTIVITIES, (long long)*count);
}

static bool read_objects(listing *self, sts_error *error) {
  const sts_json *list = self->config->objects;
  if (list && !sts_json_expect(list, STS_JSON_LIST, error)) return false;
  self->object_count = list ? list->count : 0;
  self->objects = sts_arena_allocate(&self->scratch, self->object_count + 1, sizeof(name));
  if (!self->objects) return sts_out_of_memory(error);
  if (!sts_gang_begin_stage(self->program, self->stage, self->object_count, error)) return false;
  if (!list) return true;
  for (uint32_t i = 0; i < list->count; i++) {
    self->objects[i].index = i;
    if (!sts_json_to_text(&list->items[i], &self->objects[i].text, error)) return false;
    char *copy = strdup(self->objects[i].text);
    if (!copy) return sts_out_of_memory(error);
    self->program->objects[self->stage->first_object + i].name = copy;
  }
  return sort_distinct(self->objects, list, error);
}

static bool read_activities(listing *self, sts_error *error) {
  const sts_json *list = self->config->listed;
  self->entries = sts_arena_allocate(&self->scratch, list->count, sizeof *self->entries);
  self->gangs = sts_arena_allocate(&self->scratch, list->count, sizeof(name));
  name *names = sts_arena_allocate(&self->scratch, list->count, sizeof(name));
  if (!self->entries || !self->gangs || !names) return sts_out_of_memory(error);
  uint32_t mentions = 0;
  for (uint32_t i = 0; i < list->count; i++) {
    listed_activity *entry = &self->entries[i];
    if (!read_activity(&list->items[i], entry, error)) return false;
    if (!entry->think) entry->think = self->config->think;
    if (!sts_json_get(&list->items[i], "variability"))
      entry->variability = self->config->variability;
    names[i] = (name){entry->name, i};
    if (entry->gang) self->gangs[mentions++] = (name){entry->gang, i};
  }
  // Gangs are numbered in the order of their names.
  qsort(self->gangs, mentions, sizeof(name), by_text_and_index);
  for (uint32_t i = 0; i < mentions; i++)
    if (i == 0 || by_text(&self->gangs[self->gang_count - 1], &self->gangs[i]) != 0)
      self->gangs[self->gang_count++] = self->gangs[i];
  return sort_distinct(names, list, error);
}

static bool find_object(const listing *self, const sts_json *use, uint32_t *object,
                        sts_error *error) {
  sts_suggestion suggestion = {0};
  if (!sts_json_to_text(use, &suggestion.typed, error)) return false;
  const name *found = find(self->objects, self->object_count, suggestion.typed);
  if (found) {
    *object = found->index;
    return true;
  }
  for (uint32_t i = 0; i < self->object_count; i++)
    sts_suggestion_offer(&suggestion, self->objects[i].text);
  return sts_refuse_at(error, use, "\"%s\" is not among the job's \"objects\"; %s",
                       suggestion.typed,
                       self->object_count ? sts_suggestion_advice(&suggestion) : "list it there");
}

static bool name_activity(listing *self, uint32_t activity, const char *text, int64_t copy) {
  char **own = &self->program->activities[self->stage->first_activity + activity].name;
  free(*own);
  if ((copy == 0 ? asprintf(own, "%s", text)
                 : asprintf(own, "%s #%lld", text, (long long)copy + 1)) < 0)
    *own = NULL;
  return *own;
}

static bool add_entry(listing *self, const listed_activity *entry, sts_gang_part *part,
                      sts_error *error) {
  part->use_count = entry->uses ? entry->uses->count : 0;
  part->gang = entry->gang
                   ? (uint32_t)(find(self->gangs, self->gang_count, entry->gang) - self->gangs)
                   : STS_NONE;
  part->think = entry->think;
  part->variability = entry->variability;
  uint32_t *uses = sts_arena_allocate(&self->scratch, part->use_count + 1, sizeof *uses);
  if (!uses) return sts_out_of_memory(error);
  for (uint32_t i = 0; i < part->use_count; i++)
    if (!find_object(self, &entry->uses->items[i], &uses[i], error)) return false;
  for (int64_t copy = 0; copy < entry->copies; copy++, part->activity++) {
    if (!name_activity(self, part->activity, entry->name, copy)) return sts_out_of_memory(error);
    if (!sts_gang_add_part(self->program, self->stage, *part, uses, error)) return false;
  }
  return true;
}

static bool rehearse(listing *self, sts_error *error) {
  uint32_t culprit = 0;
  if (sts_gang_rehearse(self->program, self->stage, &culprit, error)) return true;
  uint32_t entry = 0;
  while (culprit >= self->entries[entry].copies)
    culprit -= self->entries[entry++].copies;
  return sts_error_place(error, &self->config->listed->items[entry]);
}

bool sts_gang_add_listed(sts_gang_program *program, sts_gang_stage *stage,
                         const sts_gang_stage_config *config, int64_t interactions,
                         sts_error *error) {
  listing self = {.program = program, .stage = stage, .config = config};
  bool ok = read_objects(&self, error) && read_activities(&self, error);
  sts_gang_part part = {.interactions = interactions};
  for (uint32_t i = 0; ok && i < config->listed->count; i++)
    ok = add_entry(&self, &self.entries[i], &part, error);
  ok = ok && sts_gang_end_stage(program, stage, error) && rehearse(&self, error);
  sts_arena_free(&self.scratch);
  return ok;
}
