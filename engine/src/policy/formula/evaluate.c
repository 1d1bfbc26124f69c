// Every operation here is exact or correctly rounded, so all platforms agree to the bit.
#include <math.h>

#include "policy/formula/formula.h"

static double apply_unary(sts_formula_op op, double x) {
  switch (op) {
  case STS_OP_NEGATE:
    return -x;
  case STS_OP_NOT:
    return x == 0;
  case STS_OP_ROUND:
    return round(x);
  case STS_OP_CEIL:
    return ceil(x);
  case STS_OP_FLOOR:
    return floor(x);
  case STS_OP_ABS:
    return fabs(x);
  default:
    return sqrt(x);
  }
}

static double apply_binary(sts_formula_op op, double x, double y) {
  switch (op) {
  case STS_OP_OR:
  case STS_OP_AND:
    return y != 0;
  case STS_OP_EQUAL:
    return x == y;
  case STS_OP_UNEQUAL:
    return x != y;
  case STS_OP_LESS:
    return x < y;
  case STS_OP_AT_MOST:
    return x <= y;
  case STS_OP_GREATER:
    return x > y;
  case STS_OP_AT_LEAST:
    return x >= y;
  case STS_OP_ADD:
    return x + y;
  case STS_OP_SUBTRACT:
    return x - y;
  case STS_OP_MULTIPLY:
    return x * y;
  case STS_OP_DIVIDE:
    return x / y;
  case STS_OP_REMAINDER:
    return fmod(x, y);
  case STS_OP_MIN:
    return x < y ? x : y;
  default:
    return x > y ? x : y;
  }
}

// In C a comparison would swallow a 0 / 0. Here it reaches the result, and is reported, unless it
// is in an operand that C would not have evaluated.
static double apply(sts_formula_op op, const double *operands) {
  double x = operands[0];
  if (isnan(x)) return x;
  if (op == STS_OP_CHOOSE) return x != 0 ? operands[1] : operands[2];
  if (sts_formula_operands(op) == 1) return apply_unary(op, x);
  if (op == STS_OP_AND && x == 0) return 0;
  if (op == STS_OP_OR && x != 0) return 1;
  return isnan(operands[1]) ? operands[1] : apply_binary(op, x, operands[1]);
}

double sts_formula_evaluate(const sts_formula *formula,
                            double variables[STS_FORMULA_MAX_VARIABLES]) {
  double stack[STS_FORMULA_MAX_STACK] = {0};
  int height = 0;
  for (size_t i = 0; i < formula->step_count; i++) {
    const sts_formula_step *step = &formula->steps[i];
    height -= sts_formula_operands(step->op);
    double *top = &stack[height];
    if (step->op == STS_OP_STORE) {
      variables[step->variable] = *top;
      continue;
    }
    if (step->op == STS_OP_NUMBER)
      *top = step->number;
    else
      *top = step->op == STS_OP_LOAD ? variables[step->variable] : apply(step->op, top);
    height++;
  }
  return stack[0];
}
