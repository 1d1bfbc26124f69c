// A precedence-climbing parser that emits the postfix program as it goes.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/number.h"
#include "base/text.h"
#include "policy/formula/formula.h"

#define MAX_LENGTH 4096
#define MAX_NESTING 100

typedef struct {
  const char *text;
  sts_formula_op op;
  int precedence; // 0 for a function
} spelling;

// An operator comes before any that is a prefix of it.
static const spelling operators[] = {
    {"||", STS_OP_OR, 1},       {"&&", STS_OP_AND, 2},     {"==", STS_OP_EQUAL, 3},
    {"!=", STS_OP_UNEQUAL, 3},  {"<=", STS_OP_AT_MOST, 4}, {">=", STS_OP_AT_LEAST, 4},
    {"<", STS_OP_LESS, 4},      {">", STS_OP_GREATER, 4},  {"+", STS_OP_ADD, 5},
    {"-", STS_OP_SUBTRACT, 5},  {"*", STS_OP_MULTIPLY, 6}, {"/", STS_OP_DIVIDE, 6},
    {"%", STS_OP_REMAINDER, 6},
};

static const spelling functions[] = {
    {"min", STS_OP_MIN},     {"max", STS_OP_MAX}, {"round", STS_OP_ROUND}, {"ceil", STS_OP_CEIL},
    {"floor", STS_OP_FLOOR}, {"abs", STS_OP_ABS}, {"sqrt", STS_OP_SQRT},
};

typedef struct {
  sts_formula *formula;
  const char *at; // always at the start of a token; left at the culprit on failure
  int nesting;
  int height; // of the stack, after the steps so far
  sts_error *error;
} parser;

typedef char name_buffer[STS_FORMULA_MAX_NAME + 1];

// Any character outside ASCII counts as a letter, so that a parameter can be called β.
static size_t word_length(const char *text) {
  size_t length = 0;
  for (char c; (c = text[length]); length++)
    if (!sts_is_digit(c) && c != '_' && !(c & 0x80) && !((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
      break;
  return length;
}

static size_t name_length(const char *text) {
  return sts_is_digit(*text) ? 0 : word_length(text);
}

static const char *after_space(const char *text) {
  return text + strspn(text, " \t\r\n");
}

static bool accept(parser *p, const char *token) {
  if (strncmp(p->at, token, strlen(token)) != 0) return false;
  p->at = after_space(p->at + strlen(token));
  return true;
}

static bool unexpected(parser *p, const char *wanted) {
  if (!*p->at) return sts_refuse(p->error, "the formula ends where it needs %s", wanted);
  int length = (int)word_length(p->at);
  return sts_refuse(p->error, "the formula has \"%.*s\" where it needs %s", length ? length : 1,
                    p->at, wanted);
}

static bool expect(parser *p, const char *token, const char *wanted) {
  return accept(p, token) || unexpected(p, wanted);
}

static bool too_deep(parser *p) {
  return sts_refuse(p->error, "the formula is nested too deeply; name a part, as in \"x = ...;\"");
}

static bool emit(parser *p, sts_formula_step step) {
  sts_formula *formula = p->formula;
  p->height += (step.op != STS_OP_STORE) - sts_formula_operands(step.op);
  if (p->height > STS_FORMULA_MAX_STACK) return too_deep(p);
  if (!STS_RESERVE(formula->steps, formula->step_capacity, formula->step_count + 1))
    return sts_out_of_memory(p->error);
  formula->steps[formula->step_count++] = step;
  return true;
}

static int find_variable(const sts_formula *formula, const char *name) {
  for (int i = 0; i < formula->variable_count; i++)
    if (strcmp(formula->variables[i].name, name) == 0) return i;
  return -1;
}

static const spelling *find_function(const char *name) {
  for (size_t i = 0; i < STS_COUNT(functions); i++)
    if (strcmp(functions[i].text, name) == 0) return &functions[i];
  return NULL;
}

static bool copy_name(const char *text, name_buffer name, sts_error *error) {
  size_t length = name_length(text);
  name[0] = '\0';
  if (length > STS_FORMULA_MAX_NAME)
    return sts_refuse(error, "a name in a formula can have at most %d bytes", STS_FORMULA_MAX_NAME);
  memcpy(name, text, length);
  name[length] = '\0';
  return true;
}

bool sts_formula_declare(sts_formula *formula, const char *name, bool assignable,
                         sts_error *error) {
  if (!*name || name[name_length(name)])
    return sts_refuse(error,
                      "\"%s\" cannot be a name in a formula; use letters, digits and "
                      "underscores, and start with a letter",
                      name);
  if (find_variable(formula, name) >= 0 || find_function(name))
    return sts_refuse(error, "\"%s\" already has a meaning in the formula; choose another name",
                      name);
  if (formula->variable_count == STS_FORMULA_MAX_VARIABLES)
    return sts_refuse(error, "a formula can have at most %d names", STS_FORMULA_MAX_VARIABLES);
  formula->variables[formula->variable_count].assignable = assignable;
  return copy_name(name, formula->variables[formula->variable_count++].name, error);
}

static bool unknown_name(parser *p, const char *name, bool called) {
  sts_suggestion suggestion = {.typed = name};
  for (size_t i = 0; i < (called ? STS_COUNT(functions) : (size_t)p->formula->variable_count); i++)
    sts_suggestion_offer(&suggestion, called ? functions[i].text : p->formula->variables[i].name);
  return sts_refuse(p->error, "unknown %s \"%s\" in the formula; %s", called ? "function" : "name",
                    name, sts_suggestion_advice(&suggestion));
}

static bool parse_expression(parser *p);

static bool parse_arguments(parser *p, const spelling *function) {
  sts_formula_step step = {function->op};
  if (!parse_expression(p)) return false;
  if (sts_formula_operands(function->op) == 1)
    return emit(p, step) && expect(p, ")", "\")\": this function takes one argument");
  if (!expect(p, ",", "\",\": this function takes two arguments or more")) return false;
  do {
    if (!parse_expression(p) || !emit(p, step)) return false;
  } while (accept(p, ","));
  return expect(p, ")", "an operator, \",\" or \")\"");
}

static bool parse_name(parser *p) {
  name_buffer name;
  if (!copy_name(p->at, name, p->error)) return false;
  const spelling *function = find_function(name);
  int variable = find_variable(p->formula, name);
  if (!function && variable < 0)
    return unknown_name(p, name, *after_space(p->at + strlen(name)) == '(');
  accept(p, name);
  if (!function) return emit(p, (sts_formula_step){STS_OP_LOAD, variable});
  return expect(p, "(", "\"(\" after a function's name") && parse_arguments(p, function);
}

static bool parse_number(parser *p) {
  double number;
  const char *end = sts_number_scan(p->at, &number);
  if (!isfinite(number)) return sts_refuse(p->error, "this number in the formula is too large");
  p->at = after_space(end);
  return emit(p, (sts_formula_step){STS_OP_NUMBER, .number = number});
}

static bool parse_operand(parser *p) {
  if (p->nesting == MAX_NESTING) return too_deep(p);
  p->nesting++;
  bool ok;
  if (accept(p, "-"))
    ok = parse_operand(p) && emit(p, (sts_formula_step){STS_OP_NEGATE});
  else if (accept(p, "!"))
    ok = parse_operand(p) && emit(p, (sts_formula_step){STS_OP_NOT});
  else if (accept(p, "("))
    ok = parse_expression(p) && expect(p, ")", "an operator or \")\"");
  else if (sts_is_digit(p->at[*p->at == '.']))
    ok = parse_number(p);
  else
    ok = name_length(p->at) ? parse_name(p) : unexpected(p, "a number, a name or \"(\"");
  p->nesting--;
  return ok;
}

static const spelling *next_operator(const parser *p) {
  for (size_t i = 0; i < STS_COUNT(operators); i++)
    if (strncmp(p->at, operators[i].text, strlen(operators[i].text)) == 0) return &operators[i];
  return NULL;
}

static bool parse_binary(parser *p, int lowest) {
  if (!parse_operand(p)) return false;
  for (const spelling *found; (found = next_operator(p)) && found->precedence >= lowest;) {
    accept(p, found->text);
    if (!parse_binary(p, found->precedence + 1) || !emit(p, (sts_formula_step){found->op}))
      return false;
  }
  if (*p->at == '=') return unexpected(p, "an operator; to compare, write \"==\"");
  return true;
}

// Each branch of a ?: stays on the stack, whose limit therefore bounds this recursion too.
static bool parse_expression(parser *p) {
  if (!parse_binary(p, 1)) return false;
  if (!accept(p, "?")) return true;
  return parse_expression(p) && expect(p, ":", "an operator, or the \":\" of its \"?\"") &&
         parse_expression(p) && emit(p, (sts_formula_step){STS_OP_CHOOSE});
}

static bool at_assignment(const parser *p) {
  const char *after = after_space(p->at + name_length(p->at));
  return after != p->at && after[0] == '=' && after[1] != '=';
}

static bool parse_assignment(parser *p) {
  const char *start = p->at;
  name_buffer name;
  if (!copy_name(start, name, p->error)) return false;
  int variable = find_variable(p->formula, name);
  if (variable >= 0 && !p->formula->variables[variable].assignable)
    return sts_refuse(p->error,
                      "\"%s\" cannot be assigned; the formula's last expression is the next "
                      "desire, and \"==\" compares",
                      name);
  accept(p, name);
  accept(p, "=");
  if (!parse_expression(p)) return false;

  // Declared only now, so that a new name cannot be read before it has a value.
  if (variable < 0) {
    variable = p->formula->variable_count;
    if (!sts_formula_declare(p->formula, name, true, p->error)) {
      p->at = start;
      return false;
    }
  }
  return emit(p, (sts_formula_step){STS_OP_STORE, variable}) &&
         expect(p, ";", "\";\", and then an expression for the desire");
}

static bool parse_formula(parser *p) {
  if (strlen(p->at) > MAX_LENGTH)
    return sts_refuse(p->error, "a formula can have at most %d bytes", MAX_LENGTH);
  while (at_assignment(p))
    if (!parse_assignment(p)) return false;
  if (!parse_expression(p)) return false;
  bool ended = accept(p, ";");
  return !*p->at || unexpected(p, ended ? "to end: the desire comes last" : "an operator");
}

bool sts_formula_compile(sts_formula *formula, const char *text, size_t *offset, sts_error *error) {
  parser p = {.formula = formula, .at = after_space(text), .error = error};
  bool ok = parse_formula(&p);
  *offset = (size_t)(p.at - text);
  return ok;
}

void sts_formula_release(sts_formula *formula) {
  free(formula->steps);
  formula->steps = NULL;
}
