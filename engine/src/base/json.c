#include "base/json.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

const sts_json *sts_json_get(const sts_json *object, const char *key) {
  if (!sts_json_is(object, STS_JSON_OBJECT)) return NULL;
  const sts_json *other_case = NULL;
  for (uint32_t i = 0; i < object->count; i++) {
    const sts_json *member = &object->items[i];
    if (!sts_same_name(member->key, key)) continue;
    if (strcmp(member->key, key) == 0) return member;
    if (!other_case) other_case = member;
  }
  return other_case;
}

double sts_json_number(const sts_json *object, const char *key) {
  const sts_json *value = sts_json_get(object, key);
  return sts_json_is(value, STS_JSON_NUMBER) ? value->number : NAN;
}

const char *sts_json_text(const sts_json *object, const char *key) {
  const sts_json *value = sts_json_get(object, key);
  return value && value->text ? value->text : "";
}

bool sts_json_flag(const sts_json *object, const char *key) {
  const sts_json *value = sts_json_get(object, key);
  return sts_json_is(value, STS_JSON_FLAG) && value->flag;
}

bool sts_refuse_at(sts_error *error, const sts_json *value, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  *error = sts_error_of(STS_BAD_INPUT, value ? value->line : 0, value ? value->column : 0, format,
                        arguments);
  va_end(arguments);
  return false;
}

bool sts_refuse_key(sts_error *error, const sts_json *member, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  *error = sts_error_of(STS_BAD_INPUT, member ? member->key_line : 0,
                        member ? member->key_column : 0, format, arguments);
  va_end(arguments);
  return false;
}

bool sts_error_place(sts_error *error, const sts_json *value) {
  if (value && error->status == STS_BAD_INPUT && error->line == 0) {
    error->line = value->line;
    error->column = value->column;
  }
  return false;
}

static const char *const type_names[] = {
    "null", "true or false", "a number", "text in quotes", "a list in [ ]", "an object in { }",
};

static bool refuse_type(const sts_json *value, const char *wanted, sts_error *error) {
  if (!value) return sts_refuse(error, "expected %s", wanted);
  const char *quote = value->type == STS_JSON_TEXT ? "\"" : "";
  const char *found = value->text ? value->text : type_names[value->type];
  if (value->type == STS_JSON_FLAG) found = value->flag ? "true" : "false";
  if (!value->key)
    return sts_refuse_at(error, value, "expected %s, not %s%.60s%s", wanted, quote, found, quote);
  return sts_refuse_at(error, value, "\"%.60s\" must be %s, not %s%.60s%s", value->key, wanted,
                       quote, found, quote);
}

bool sts_json_expect(const sts_json *value, sts_json_type type, sts_error *error) {
  return sts_json_is(value, type) || refuse_type(value, type_names[type], error);
}

bool sts_json_to_number(const sts_json *value, double *number, sts_error *error) {
  if (sts_json_is(value, STS_JSON_NUMBER)) {
    *number = value->number;
    return true;
  }
  if (!sts_json_is(value, STS_JSON_TEXT)) return refuse_type(value, "a number", error);
  const char *end = sts_number_scan(value->text + strspn(value->text, " \t"), number);
  if (end && *end == ',')
    return sts_refuse_at(error, value,
                         "\"%.40s\" has a comma; write a decimal point, and no separators",
                         value->text);
  return (end && !end[strspn(end, " \t")] && isfinite(*number)) ||
         refuse_type(value, "a number", error);
}

bool sts_json_to_integer(const sts_json *value, int64_t *integer, sts_error *error) {
  double number = 0;
  if (!sts_json_to_number(value, &number, error)) return false;
  if (number != floor(number)) return refuse_type(value, "a whole number", error);
  if (fabs(number) < 0x1p53) {
    *integer = (int64_t)number;
    return true;
  }
  // A double no longer holds every digit, and a seed needs them.
  char *end = NULL;
  errno = 0;
  *integer = strtoll(value->text, &end, 10);
  if (*end && fabs(number) < 0x1p63) *integer = (int64_t)number;
  return (errno == 0 && (!*end || fabs(number) < 0x1p63)) ||
         refuse_type(value, "a whole number below 9.2e18", error);
}

bool sts_json_to_duration(const sts_json *value, sts_ns *duration, sts_error *error) {
  if (!value || !value->text) return refuse_type(value, "a duration such as \"10ms\"", error);
  return sts_duration_parse(value->text, duration, error) || sts_error_place(error, value);
}

bool sts_json_to_flag(const sts_json *value, bool *flag, sts_error *error) {
  if (sts_json_is(value, STS_JSON_FLAG)) {
    *flag = value->flag;
    return true;
  }
  const char *text = value && value->text ? value->text : "";
  *flag = sts_same_name(text, "true");
  return *flag || sts_same_name(text, "false") || refuse_type(value, "true or false", error);
}

bool sts_json_to_text(const sts_json *value, const char **text, sts_error *error) {
  if (!value || !value->text) return refuse_type(value, "text in quotes", error);
  *text = value->text;
  return true;
}

bool sts_json_to_choice(const sts_json *value, const char *const *choices, int *index,
                        sts_error *error) {
  if (!value || !value->text) return refuse_type(value, "a name in quotes", error);
  for (int i = 0; choices[i]; i++) {
    if (!sts_same_name(value->text, choices[i])) continue;
    *index = i;
    return true;
  }
  sts_suggestion suggestion = {.typed = value->text};
  for (int i = 0; choices[i]; i++)
    sts_suggestion_offer(&suggestion, choices[i]);
  return sts_refuse_at(error, value, "unknown %.60s \"%.60s\"; %s",
                       value->key ? value->key : "name", value->text,
                       sts_suggestion_advice(&suggestion));
}
