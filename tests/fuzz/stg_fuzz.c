// Task graphs of the Standard Task Graph Set.
#include "importing.h"

static void fuzz(const char *bytes, size_t size) {
  fuzz_importer(&sts_stg_format, bytes, size);
}
