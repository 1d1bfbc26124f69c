// What the fuzz targets share. A target is a file NAME_fuzz.c with a row in targets.mjs. Beyond
// what the sanitizers see, it holds the reader to what it promises its callers.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

// libFuzzer saves the input of a target that aborts.
#define REQUIRE(condition, ...)                             \
  do {                                                      \
    if (!(condition)) {                                     \
      (void)fprintf(stderr, "%s:%d: ", __FILE__, __LINE__); \
      (void)fprintf(stderr, __VA_ARGS__);                   \
      (void)fputs("\n", stderr);                            \
      abort();                                              \
    }                                                       \
  } while (0)

static void fuzz(const char *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  fuzz((const char *)bytes, size);
  return 0;
}

// The decoder leaves valid UTF-8 as long as it was, and lengthens each byte that is not.
static inline void require_utf8(const char *text) {
  char *ascii_controls_gone = strdup(text);
  REQUIRE(ascii_controls_gone, "out of memory");
  for (char *c = ascii_controls_gone; *c; c++)
    if ((unsigned char)*c < ' ') *c = ' ';
  char *decoded = sts_text_decode(ascii_controls_gone, strlen(text), &(sts_error){0});
  REQUIRE(decoded && strlen(decoded) <= strlen(text), "this is not UTF-8: %.600s", text);
  free(decoded);
  free(ascii_controls_gone);
}

// Whatever fails says why.
static inline void require_cause(const sts_error *error) {
  REQUIRE(error->status != STS_OK && error->message[0], "a failure has no cause");
  REQUIRE(error->line >= 0 && error->column >= 0, "a place is negative: %s", error->message);
  require_utf8(error->message);
}

static inline void require_json(const char *text) {
  sts_arena arena = {0};
  sts_error error = {0};
  REQUIRE(sts_json_parse(&arena, text, &error), "the output is not JSON (%d:%d: %s): %.600s",
          error.line, error.column, error.message, text);
  sts_arena_free(&arena);
  require_utf8(text);
}

// For a function that gives JSON to free, or else an error.
static inline void require_json_or_cause(char *text, const sts_error *error) {
  if (text)
    require_json(text);
  else
    require_cause(error);
  free(text);
}

#endif
