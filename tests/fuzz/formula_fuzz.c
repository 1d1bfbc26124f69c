// Desire formulas: compiled, and then evaluated on ordinary and on extreme values.
#include <math.h>

#include "base/array.h"
#include "fuzz.h"
#include "policy/formula/formula.h"

static const char *const GIVEN[] = {"desire", "utilization", "busy", "ready", "delta", "rho", "β"};
static const double VALUES[] = {0, 1, -2.5, 0.8, 1e308, INFINITY, NAN};

// The evaluator checks nothing, so the compiler must have kept every step within bounds.
static void require_balanced(const sts_formula *formula) {
  int height = 0;
  for (size_t i = 0; i < formula->step_count; i++) {
    const sts_formula_step *step = &formula->steps[i];
    height -= sts_formula_operands(step->op);
    REQUIRE(height >= 0, "step %zu lacks an operand", i);
    height += step->op != STS_OP_STORE;
    REQUIRE(step->op != STS_OP_STORE || formula->variables[step->variable].assignable,
            "step %zu assigns to what is given", i);
  }
  REQUIRE(height == 1, "the formula leaves %d values", height);
}

static void evaluate(const sts_formula *formula) {
  for (size_t shift = 0; shift < STS_COUNT(VALUES); shift++) {
    double variables[STS_FORMULA_MAX_VARIABLES];
    for (size_t i = 0; i < STS_COUNT(variables); i++)
      variables[i] = VALUES[(i + shift) % STS_COUNT(VALUES)];
    sts_formula_evaluate(formula, variables);
  }
}

static void fuzz(const char *bytes, size_t size) {
  char *text = strndup(bytes, size);
  REQUIRE(text, "out of memory");
  sts_formula formula = {0};
  sts_error error = {0};
  for (size_t i = 0; i < STS_COUNT(GIVEN); i++)
    REQUIRE(sts_formula_declare(&formula, GIVEN[i], false, &error), "%s", error.message);
  REQUIRE(sts_formula_declare(&formula, "kept", true, &error), "%s", error.message);
  size_t offset = 0;
  if (sts_formula_compile(&formula, text, &offset, &error)) {
    require_balanced(&formula);
    evaluate(&formula);
  } else {
    require_cause(&error);
    REQUIRE(offset <= strlen(text), "the fault is placed past the end, at %zu", offset);
  }
  sts_formula_release(&formula);
  free(text);
}
