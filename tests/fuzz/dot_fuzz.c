// Task graphs in Graphviz's DOT.
#include "importing.h"

static void fuzz(const char *bytes, size_t size) {
  fuzz_importer(&sts_dot_format, bytes, size);
}
