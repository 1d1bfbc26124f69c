// Job logs in the Standard Workload Format.
#include "importing.h"

static void fuzz(const char *bytes, size_t size) {
  fuzz_importer(&sts_swf_format, bytes, size);
}
