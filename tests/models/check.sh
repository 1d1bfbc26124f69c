#!/bin/sh
# Checks each model here, or those named, with Spin. A model must hold as it stands, and must fail
# with any one of its WITHOUT_ macros defined, each of which removes a step of the protocol.
# Spin explores sequentially consistent interleavings; the code's comments argue each weaker ordering.
set -eu
models=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
[ $# -gt 0 ] || set -- "$models"/*.pml

# Prints the number of errors that a complete search finds.
errors_in() {
  spin "-D$2" -a "$1" >report
  cc -w -DSAFETY -DCOLLAPSE pan.c -o pan
  ./pan -m100000 >report
  if grep -q 'errors: 0' report && grep -qE 'depth too small|not completed' report; then return; fi
  sed -n 's/.*errors: \([0-9]*\).*/\1/p' report
}

passed=0
for name; do
  model=$models/$(basename "$name" .pml).pml
  for macro in WHOLE $(grep -o 'WITHOUT_[A-Z_]*' "$model" | sort -u); do
    if [ "$macro" = WHOLE ]; then expected=0; else expected=1; fi
    if [ "$(errors_in "$model" "$macro")" != "$expected" ]; then
      cat report
      echo "$(basename "$model") with $macro: expected $expected errors" >&2
      exit 1
    fi
    passed=$((passed + 1))
  done
done
echo "models: $passed passed, 0 failed"
