#include "exercise/kind.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/array.h"

sts_short_text sts_rounded_text(double number) {
  return sts_number_text(fabs(number) < 1e12 ? round(number * 100) / 100 : number);
}

bool sts_problem_read(const sts_json *problem, const sts_param *params, void *config,
                      sts_error *error) {
  static const sts_param kind[] = {{"kind", STS_TEXT}, {0}};
  const sts_binding bindings[] = {{kind, NULL}, {params, config}};
  return sts_params_read(problem, bindings, STS_COUNT(bindings), "this problem", error);
}

bool sts_problem_list(const sts_json *list, uint32_t most, sts_error *error) {
  if (!sts_json_expect(list, STS_JSON_LIST, error)) return false;
  return (list->count >= 1 && list->count <= most) ||
         sts_refuse_at(error, list, "\"%s\" has %u items; give from 1 to %u", list->key,
                       list->count, most);
}

int sts_answer_count(const sts_json *list) {
  return sts_json_is(list, STS_JSON_LIST) ? (int)list->count : 0;
}

const sts_json *sts_answer_item(const sts_json *list, int index) {
  return index < sts_answer_count(list) ? &list->items[index] : NULL;
}

double sts_answer_number(const sts_json *value) {
  double number;
  sts_error ignored;
  return value && sts_json_to_number(value, &number, &ignored) ? number : NAN;
}

const char *sts_answer_name(const sts_json *value) {
  return value && value->text ? value->text : "";
}

void sts_note_mistake(sts_marking *marking, const char *format, ...) {
  if (marking->mistake[0]) return;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(marking->mistake, sizeof marking->mistake, format, arguments);
  va_end(arguments);
}

void sts_mark_number(sts_marking *marking, const char *what, double given, double wanted,
                     double tolerance, const char *why) {
  marking->parts++;
  if (fabs(given - wanted) <= tolerance)
    marking->right++;
  else if (isnan(given))
    sts_note_mistake(marking, "%s is not given as a number.", what);
  else
    sts_note_mistake(marking, "%s is %s, not %s: %s.", what, sts_rounded_text(wanted).text,
                     sts_number_text(given).text, why);
}
