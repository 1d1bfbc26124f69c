// Working sets from usage rates, and their packing into slots.
#include "base/random.h"
#include "check.h"
#include "gang/monitor.h"
#include "gang/plan.h"

// A chain 0-1-2-3-4 of four objects, and a fifth that 5, 6, 7, 8 and 9 share.
static const uint32_t members[] = {0, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9};
static const sts_gang_object objects[] = {
    {NULL, 0, 2}, {NULL, 2, 2}, {NULL, 4, 2}, {NULL, 6, 2}, {NULL, 8, 5}};

// The working sets as letters, in order of first appearance. Every activity but `slow` has
// computed for one quantum, so that counts are rates; that one, for ten.
static const char *identify(const double counts[5], uint32_t slow, uint32_t cores,
                            sts_gang_split split) {
  sts_gang_monitor monitor = {objects, members, 5, 10, 100};
  CHECK(sts_gang_monitor_init(&monitor));
  memcpy(monitor.usage_counts, counts, 5 * sizeof *counts);
  for (uint32_t i = 0; i < 10; i++)
    monitor.run_times[i] = i == slow ? 1000 : 100;
  uint32_t labels[10];
  sts_gang_identify(&monitor, 2, cores, split, labels);
  sts_gang_monitor_destroy(&monitor);

  static char text[11];
  char letters[10] = {0}, next = 'a';
  for (int i = 0; i < 10; i++) {
    if (!letters[labels[i]]) letters[labels[i]] = next++;
    text[i] = letters[labels[i]];
  }
  return text;
}

TEST(the_closure_stops_at_an_object_under_theta) {
  CHECK_TEXT(identify((double[]){9, 9, 1.9, 2, 9}, STS_NONE, 10, STS_SPLIT_WEAKEST), "aaabbccccc");
}

TEST(the_slowest_member_sets_the_rate) {
  CHECK_TEXT(identify((double[]){9, 9, 9, 9, 9}, 7, 10, STS_SPLIT_WEAKEST), "aaaaabcdef");
}

TEST(a_set_that_is_too_large_loses_its_weakest_link) {
  CHECK_TEXT(identify((double[]){9, 3, 8, 7, 0}, STS_NONE, 4, STS_SPLIT_WEAKEST), "aabbbcdefg");
  CHECK_TEXT(identify((double[]){9, 7, 3, 8, 0}, STS_NONE, 4, STS_SPLIT_WEAKEST), "aaabbcdefg");
}

TEST(single_objects_replace_only_a_closure_that_is_too_large) {
  CHECK_TEXT(identify((double[]){9, 3, 8, 7, 0}, STS_NONE, 4, STS_SPLIT_SINGLE_OBJECTS),
             "aabbcdefgh");
  CHECK_TEXT(identify((double[]){9, 3, 8, 7, 0}, STS_NONE, 5, STS_SPLIT_SINGLE_OBJECTS),
             "aaaaabcdef");
}

TEST(an_object_that_is_too_large_is_cut_into_runs) {
  CHECK_TEXT(identify((double[]){0, 0, 0, 0, 9}, STS_NONE, 3, STS_SPLIT_WEAKEST), "abcdefffgg");
}

// Checks that every set is seated whole in one slot, and returns the number of slots.
static uint32_t pack(const uint32_t *sizes, uint32_t count, sts_gang_packing packing) {
  enum { CORES = 10, MOST = 400 };
  uint32_t labels[MOST], slot_of[MOST] = {0}, activities = 0;
  for (uint32_t set = 0; set < count; set++)
    for (uint32_t i = 0; i < sizes[set]; i++)
      labels[activities++] = set;
  sts_gang_plan plan;
  CHECK(sts_gang_plan_init(&plan, activities, activities, CORES));
  sts_gang_plan_round(&plan, labels, packing);
  for (uint32_t slot = 0; slot < plan.slot_count; slot++) {
    CHECK(plan.slot_starts[slot + 1] - plan.slot_starts[slot] <= CORES);
    for (uint32_t seat = plan.slot_starts[slot]; seat < plan.slot_starts[slot + 1]; seat++)
      slot_of[plan.seats[seat]] = slot + 1;
  }
  CHECK_EQUAL(plan.slot_starts[plan.slot_count], activities);
  for (uint32_t i = 0; i < activities; i++)
    CHECK(slot_of[i] && slot_of[i] == slot_of[plan.leaders[i]]);
  sts_gang_plan_destroy(&plan);
  return plan.slot_count;
}

TEST(first_fit_decreasing_fills_what_next_fit_leaves) {
  const uint32_t sizes[] = {3, 8, 4, 7, 6, 2};
  CHECK_EQUAL(pack(sizes, 6, STS_NEXT_FIT), 5);
  CHECK_EQUAL(pack(sizes, 6, STS_FIRST_FIT_DECREASING), 3);
}

TEST(first_fit_decreasing_agrees_with_the_textbook_loop) {
  sts_random random = sts_random_for(1, STS_STREAM_JOBS, 0);
  for (int trial = 0; trial < 200; trial++) {
    uint32_t sizes[40], loads[40] = {0}, bins = 0;
    for (int i = 0; i < 40; i++)
      sizes[i] = 2 + sts_random_below(&random, 9);
    for (uint32_t size = 10; size >= 2; size--)
      for (int i = 0; i < 40; i++) {
        if (sizes[i] != size) continue;
        uint32_t bin = 0;
        while (loads[bin] + size > 10)
          bin++;
        bins += loads[bin] == 0;
        loads[bin] += size;
      }
    CHECK_EQUAL(pack(sizes, 40, STS_FIRST_FIT_DECREASING), bins);
    CHECK(pack(sizes, 40, STS_NEXT_FIT) >= bins);
  }
}
