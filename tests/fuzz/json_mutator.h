// Most changes to the bytes of JSON only break its syntax. So half of the time this changes one
// value instead, which gets as far as the code that gives the value its meaning.
#ifndef TESTS_FUZZ_JSON_MUTATOR_H
#define TESTS_FUZZ_JSON_MUTATOR_H

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/random.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

// clang-format off
static const char *const EDGE_VALUES[] = {
    "0", "1", "2", "3", "-1", "0.5", "1e-300", "64", "65", "1000", "1024", "65536", "1e9",
    "2147483647", "4294967296", "9007199254740993", "9223372036854775807", "1e30", "1e308",
    "\"0s\"", "\"1ns\"", "\"3us\"", "\"1h\"", "\"1e7s\"", "\"1e9s\"",
    "null", "true", "false", "[]", "{}", "[[]]", "[{}]", "\"\"", "\"\\n\\\"\\ufffd\"",
    "\"xéééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé\"",
};
// clang-format on

typedef struct {
  size_t start, end;
} span;

// Some value, be it a list or an object; empty if none follows the place that was drawn.
static span draw_value(const char *text, size_t size, sts_random *random) {
  size_t start = sts_random_below(random, (uint32_t)size);
  while (start < size && text[start] != ':' && text[start] != '[')
    start++;
  start += start < size;
  size_t end = start;
  bool quoted = false;
  for (int depth = 0; end < size; end++) {
    quoted ^= text[end] == '"' && text[end - 1] != '\\';
    if (quoted) continue;
    depth += (text[end] == '[' || text[end] == '{') - (text[end] == ']' || text[end] == '}');
    if (depth < 0 || (depth == 0 && text[end] == ',')) break;
  }
  return (span){start, end};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
  char *text = (char *)bytes, value[512];
  sts_random random = {seed};
  span old = draw_value(text, size, &random), other = draw_value(text, size, &random);
  if (sts_random_below(&random, 4) == 0)
    (void)snprintf(value, sizeof value, "%.*s", (int)(other.end - other.start), text + other.start);
  else
    (void)snprintf(value, sizeof value, "%s",
                   EDGE_VALUES[sts_random_below(&random, STS_COUNT(EDGE_VALUES))]);
  size_t length = strnlen(value, sizeof value);
  size_t new_size = size - (old.end - old.start) + length;
  if (sts_random_below(&random, 2) || old.start == old.end || new_size > room)
    return LLVMFuzzerMutate(bytes, size, room);
  memmove(text + old.start + length, text + old.end, size - old.end);
  memcpy(text + old.start, value, length);
  return new_size;
}

#endif
