// Workflows in WfFormat.
#include "importing.h"
#include "json_mutator.h"

static void fuzz(const char *bytes, size_t size) {
  fuzz_importer(&sts_wfformat_format, bytes, size);
}
