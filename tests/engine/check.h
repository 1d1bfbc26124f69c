// The C tests' harness. A file defines its cases with TEST(name) and needs no main; give a part of
// a name as the argument to run only those cases. A failed check ends the program.
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct test_case {
  const char *name;
  void (*run)(void);
  struct test_case *next;
} test_case;

static test_case *first_case, **last_case = &first_case;
static const char *current_case;

#define TEST(name)                                                 \
  static void name(void);                                          \
  __attribute__((constructor)) static void register_##name(void) { \
    static test_case entry = {#name, name, NULL};                  \
    *last_case = &entry;                                           \
    last_case = &entry.next;                                       \
  }                                                                \
  static void name(void)

#define CHECK_THAT(condition, ...)                                            \
  do {                                                                        \
    if (!(condition)) {                                                       \
      (void)fprintf(stderr, "%s:%d: %s: ", __FILE__, __LINE__, current_case); \
      (void)fprintf(stderr, __VA_ARGS__);                                     \
      (void)fputs("\n", stderr);                                              \
      _Exit(1);                                                               \
    }                                                                         \
  } while (0)

#define CHECK(condition) CHECK_THAT(condition, "%s is false", #condition)

#define CHECK_EQUAL(actual, expected)                                        \
  do {                                                                       \
    long long got = (long long)(actual), wanted = (long long)(expected);     \
    CHECK_THAT(got == wanted, "%s is %lld, not %lld", #actual, got, wanted); \
  } while (0)

#define CHECK_NEAR(actual, expected, tolerance)                                                    \
  do {                                                                                             \
    double got = (double)(actual), wanted = (double)(expected);                                    \
    CHECK_THAT(fabs(got - wanted) <= (tolerance), "%s is %.12g, not %.12g", #actual, got, wanted); \
  } while (0)

#define CHECK_TEXT(actual, expected)                                                        \
  do {                                                                                      \
    const char *got = (actual), *wanted = (expected);                                       \
    CHECK_THAT(strcmp(got, wanted) == 0, "%s is \"%s\", not \"%s\"", #actual, got, wanted); \
  } while (0)

#define CHECK_CONTAINS(text, part) \
  CHECK_THAT(strstr(text, part), "\"%s\" does not contain \"%s\"", text, part)

int main(int count, char **arguments) {
  int passed = 0;
  for (const test_case *entry = first_case; entry; entry = entry->next) {
    if (count > 1 && !strstr(entry->name, arguments[1])) continue;
    current_case = entry->name;
    entry->run();
    passed++;
  }
  const char *slash = strrchr(arguments[0], '/');
  printf("%s: %d passed, 0 failed\n", slash ? slash + 1 : arguments[0], passed);
  return passed == 0;
}

#endif
