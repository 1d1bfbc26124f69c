#include "base/params.h"

#include <pthread.h>
#include <string.h>

#include "base/json_write.h"
#include "base/number.h"
#include "base/text.h"

// Each default is parsed once and kept for the process, since a configuration may point into it.
static const sts_json *parse_fallback(const char *text, sts_error *error) {
  typedef struct entry {
    const char *text;
    const sts_json *value;
    struct entry *next;
  } entry;
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static sts_arena arena;
  static entry *entries;

  pthread_mutex_lock(&lock);
  entry *found = entries;
  while (found && strcmp(found->text, text) != 0)
    found = found->next;
  if (!found) {
    sts_out_of_memory(error);
    entry made = {sts_arena_copy(&arena, text, strlen(text)), NULL, entries};
    if (made.text) made.value = sts_json_parse(&arena, text, error);
    if (made.value) found = sts_arena_allocate(&arena, 1, sizeof *found);
    if (found) {
      *found = made;
      entries = found;
    }
  }
  pthread_mutex_unlock(&lock);
  return found ? found->value : NULL;
}

const sts_param *sts_param_find(const sts_param *params, const char *name) {
  const sts_param *other_case = NULL;
  for (const sts_param *param = params; param && param->name; param++) {
    if (!sts_same_name(param->name, name)) continue;
    if (strcmp(param->name, name) == 0) return param;
    other_case = param;
  }
  return other_case;
}

static sts_short_text limit_text(const sts_param *param, double limit) {
  return param->type == STS_DURATION ? sts_duration_text((sts_ns)limit) : sts_number_text(limit);
}

static bool has_max(const sts_param *param) {
  return param->max != 0 && param->max < 0x1p63;
}

static bool check_range(const sts_param *param, const sts_json *value, double number,
                        sts_error *error) {
  if (number >= param->min && (param->max == 0 || number <= param->max)) return true;
  if (!has_max(param) && number < param->min)
    return sts_refuse_at(error, value, "\"%s\" is %.40s; it must be at least %s", param->name,
                         value->text, limit_text(param, param->min).text);
  return sts_refuse_at(error, value, "\"%s\" is %.40s; it must be from %s to %s", param->name,
                       value->text, limit_text(param, param->min).text,
                       limit_text(param, param->max).text);
}

bool sts_param_set(const sts_param *param, const sts_json *value, void *config, sts_error *error) {
  void *field = (char *)config + param->offset;
  switch (param->type) {
  case STS_INTEGER:
    return sts_json_to_integer(value, field, error) &&
           check_range(param, value, (double)*(int64_t *)field, error);
  case STS_NUMBER:
    return sts_json_to_number(value, field, error) &&
           check_range(param, value, *(double *)field, error);
  case STS_DURATION:
    return sts_json_to_duration(value, field, error) &&
           check_range(param, value, (double)*(sts_ns *)field, error);
  case STS_FLAG:
    return sts_json_to_flag(value, field, error);
  case STS_CHOICE:
    return sts_json_to_choice(value, param->choices, field, error);
  case STS_TEXT:
    return sts_json_to_text(value, (const char **)field, error);
  case STS_DATA:
    *(const sts_json **)field = value;
    return true;
  }
  return sts_fail(error, "the parameter \"%s\" has no known type", param->name);
}

bool sts_params_override(const sts_json *object, const sts_param *params, void *config,
                         sts_error *error) {
  for (const sts_param *param = params; param && param->name; param++) {
    const sts_json *value = sts_json_get(object, param->name);
    if (value && !sts_param_set(param, value, config, error)) return false;
  }
  return true;
}

// The parameter that receives a key.
static const sts_param *owner_of(const char *key, const sts_binding *bindings, size_t count) {
  const sts_param *param = NULL;
  for (size_t i = 0; i < count && !param; i++)
    param = sts_param_find(bindings[i].params, key);
  return param;
}

static bool refuse_unknown(const sts_json *member, const sts_binding *bindings, size_t count,
                           const char *what, sts_error *error) {
  sts_suggestion suggestion = {.typed = member->key};
  for (size_t i = 0; i < count; i++)
    for (const sts_param *param = bindings[i].params; param && param->name; param++)
      if (owner_of(param->name, bindings, count) == param)
        sts_suggestion_offer(&suggestion, param->name);
  return sts_refuse_key(error, member, "unknown key \"%.60s\" in %s; %s", member->key, what,
                        sts_suggestion_advice(&suggestion));
}

static bool check_keys(const sts_json *object, const sts_binding *bindings, size_t count,
                       const char *what, sts_error *error) {
  for (uint32_t i = 0; i < object->count; i++) {
    const sts_json *member = &object->items[i];
    const sts_param *param = owner_of(member->key, bindings, count);
    if (!param) return refuse_unknown(member, bindings, count, what, error);
    const sts_json *chosen = sts_json_get(object, param->name);
    if (chosen != member)
      return sts_refuse_key(error, member, "\"%s\" repeats \"%s\" on line %d; keep only one",
                            member->key, chosen->key, chosen->key_line);
  }
  return true;
}

static bool set_fallback(const sts_param *param, void *config, sts_error *error) {
  sts_error cause;
  const sts_json *value = parse_fallback(param->fallback, &cause);
  return (value && sts_param_set(param, value, config, &cause)) ||
         sts_fail(error, "the default of \"%s\" cannot be used: %s", param->name, cause.message);
}

bool sts_params_read(const sts_json *object, const sts_binding *bindings, size_t count,
                     const char *what, sts_error *error) {
  if (object && !(sts_json_expect(object, STS_JSON_OBJECT, error) &&
                  check_keys(object, bindings, count, what, error)))
    return false;
  for (size_t i = 0; i < count; i++) {
    void *config = bindings[i].config;
    for (const sts_param *param = bindings[i].params; config && param && param->name; param++) {
      const sts_json *value = sts_json_get(object, param->name);
      if (value && owner_of(value->key, bindings, count) == param) {
        if (!sts_param_set(param, value, config, error)) return false;
      } else if (param->fallback) {
        if (!set_fallback(param, config, error)) return false;
      } else if (!param->optional) {
        return sts_refuse_at(error, object, "%s needs \"%s\"%s%s", what, param->name,
                             param->help ? ": " : "", param->help ? param->help : "");
      }
    }
  }
  return true;
}

bool sts_params_read_one(const sts_json *object, const sts_param *params, void *config,
                         const char *what, sts_error *error) {
  return sts_params_read(object, &(sts_binding){params, config}, 1, what, error);
}

static void write_field(sts_buffer *out, const sts_param *param, const void *field) {
  bool always = param->fallback || !param->optional;
  switch (param->type) {
  case STS_INTEGER:
    if (always || *(const int64_t *)field)
      sts_write_integer(out, param->name, *(const int64_t *)field);
    break;
  case STS_NUMBER:
    if (always || *(const double *)field != 0)
      sts_write_number(out, param->name, *(const double *)field);
    break;
  case STS_DURATION:
    if (always || *(const sts_ns *)field)
      sts_write_duration(out, param->name, *(const sts_ns *)field);
    break;
  case STS_FLAG:
    if (always || *(const bool *)field) sts_write_flag(out, param->name, *(const bool *)field);
    break;
  case STS_CHOICE:
    if (always || *(const int *)field)
      sts_write_text(out, param->name, param->choices[*(const int *)field]);
    break;
  case STS_TEXT:
    if (*(const char *const *)field) sts_write_text(out, param->name, *(const char *const *)field);
    break;
  case STS_DATA:
    if (*(const sts_json *const *)field)
      sts_write_value(out, param->name, *(const sts_json *const *)field);
    break;
  }
}

void sts_params_write(sts_buffer *out, const sts_param *params, const void *config) {
  for (const sts_param *param = params; param && param->name; param++)
    write_field(out, param, (const char *)config + param->offset);
}

static void describe(sts_buffer *out, const sts_param *param) {
  static const char *const types[] = {"integer", "number", "duration", "flag",
                                      "choice",  "text",   "data"};
  sts_write_object(out, NULL);
  sts_write_text(out, "name", param->name);
  sts_write_text(out, "type", types[param->type]);
  sts_write_flag(out, "required", !param->fallback && !param->optional);
  sts_write_text(out, "help", param->help ? param->help : "");
  if (param->fallback) sts_write_raw(out, "default", param->fallback);
  if (param->type == STS_INTEGER || param->type == STS_NUMBER || param->type == STS_DURATION) {
    double unit = param->type == STS_DURATION ? STS_SECOND : 1;
    if (param->min > -0x1p63) sts_write_number(out, "min", param->min / unit);
    if (has_max(param)) sts_write_number(out, "max", param->max / unit);
  }
  if (param->choices) {
    sts_write_list(out, "choices");
    for (const char *const *choice = param->choices; *choice; choice++)
      sts_write_text(out, NULL, *choice);
    sts_write_list_end(out);
  }
  if (param->symbol) sts_write_text(out, "symbol", param->symbol);
  sts_write_object_end(out);
}

void sts_params_describe(sts_buffer *out, const char *key, const sts_param *params) {
  sts_write_list(out, key);
  for (const sts_param *param = params; param && param->name; param++)
    describe(out, param);
  sts_write_list_end(out);
}
