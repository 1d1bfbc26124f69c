#include "gang/monitor.h"

#include <stdlib.h>

bool sts_gang_monitor_init(sts_gang_monitor *monitor) {
  size_t objects = (size_t)monitor->object_count + 1, activities = monitor->activity_count;
  monitor->usage_counts = calloc(objects, sizeof(double));
  monitor->verdicts = calloc(objects, sizeof(uint8_t));
  monitor->links = calloc(objects, sizeof(sts_gang_link));
  monitor->run_times = calloc(activities, sizeof(double));
  monitor->parents = calloc(activities, sizeof(uint32_t));
  monitor->sizes = calloc(activities, sizeof(uint32_t));
  return monitor->usage_counts && monitor->verdicts && monitor->links && monitor->run_times &&
         monitor->parents && monitor->sizes;
}

void sts_gang_monitor_destroy(sts_gang_monitor *monitor) {
  free(monitor->usage_counts);
  free(monitor->verdicts);
  free(monitor->links);
  free(monitor->run_times);
  free(monitor->parents);
  free(monitor->sizes);
}

double sts_gang_usage_rate(const sts_gang_monitor *monitor, uint32_t object, uint32_t activity) {
  double run_time = monitor->run_times[activity];
  return run_time > 0 ? monitor->usage_counts[object] * (double)monitor->quantum / run_time : 0;
}

void sts_gang_monitor_age(sts_gang_monitor *monitor) {
  for (uint32_t i = 0; i < monitor->object_count; i++)
    monitor->usage_counts[i] /= 2;
  for (uint32_t i = 0; i < monitor->activity_count; i++)
    monitor->run_times[i] /= 2;
}

static const uint32_t *members_of(const sts_gang_monitor *monitor, uint32_t object) {
  return &monitor->members[monitor->objects[object].first_member];
}

static double slowest_rate(const sts_gang_monitor *monitor, uint32_t object) {
  if (monitor->usage_counts[object] == 0) return 0;
  const uint32_t *members = members_of(monitor, object);
  uint32_t slowest = members[0];
  for (uint32_t i = 1; i < monitor->objects[object].member_count; i++)
    if (monitor->run_times[members[i]] > monitor->run_times[slowest]) slowest = members[i];
  return sts_gang_usage_rate(monitor, object, slowest);
}

static uint32_t root_of(sts_gang_monitor *monitor, uint32_t activity) {
  uint32_t *parents = monitor->parents;
  while (parents[activity] != activity)
    activity = parents[activity] = parents[parents[activity]];
  return activity;
}

// Joins the two activities' sets, unless together they would pass `limit`.
static bool join(sts_gang_monitor *monitor, uint32_t one, uint32_t other, uint32_t limit) {
  uint32_t a = root_of(monitor, one), b = root_of(monitor, other);
  if (a == b) return true;
  if (monitor->sizes[a] + monitor->sizes[b] > limit) return false;
  uint32_t larger = monitor->sizes[a] >= monitor->sizes[b] ? a : b;
  monitor->sizes[larger] = monitor->sizes[a] + monitor->sizes[b];
  monitor->parents[a] = monitor->parents[b] = larger;
  return true;
}

// How many activities the sets of an object's members hold together.
static uint32_t joined_size(sts_gang_monitor *monitor, uint32_t object) {
  const uint32_t counted = 1U << 31;
  const uint32_t *members = members_of(monitor, object);
  uint32_t count = monitor->objects[object].member_count, total = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t *size = &monitor->sizes[root_of(monitor, members[i])];
    if (!(*size & counted)) total += *size;
    *size |= counted;
  }
  for (uint32_t i = 0; i < count; i++)
    monitor->sizes[root_of(monitor, members[i])] &= ~counted;
  return total;
}

// The transitive closure of the links, taken in order as far as the machine allows. An object
// with more members than there are cores has no weakest part, so it is cut into runs of members.
static void close_over(sts_gang_monitor *monitor, uint32_t link_count, uint32_t cores,
                       sts_gang_split split) {
  for (uint32_t i = 0; i < monitor->activity_count; i++) {
    monitor->parents[i] = i;
    monitor->sizes[i] = 1;
  }

  for (uint32_t link = 0; link < link_count; link++) {
    uint32_t object = monitor->links[link].object, count = monitor->objects[object].member_count;
    bool alone = split == STS_SPLIT_SINGLE_OBJECTS && monitor->links[link].oversized;
    bool fits = joined_size(monitor, object) <= (alone && count < cores ? count : cores);
    monitor->verdicts[object] = fits ? STS_OBJECT_JOINED : STS_OBJECT_CUT;

    if (!fits && count <= cores) continue;
    const uint32_t *members = members_of(monitor, object);
    for (uint32_t i = 1; i < count; i++)
      join(monitor, members[i - 1], members[i], cores);
  }
}

// A total order, so that every platform's sort gives the same result.
static int strongest_first(const void *left, const void *right) {
  const sts_gang_link *a = left, *b = right;
  if (a->rate != b->rate) return a->rate > b->rate ? -1 : 1;
  return (a->object > b->object) - (a->object < b->object);
}

void sts_gang_identify(sts_gang_monitor *monitor, double theta, uint32_t cores,
                       sts_gang_split split, uint32_t *labels) {
  uint32_t link_count = 0;
  for (uint32_t object = 0; object < monitor->object_count; object++) {
    double rate = slowest_rate(monitor, object);
    monitor->verdicts[object] = STS_OBJECT_SLOW;
    if (rate > 0 && rate >= theta)
      monitor->links[link_count++] = (sts_gang_link){rate, object, false};
  }
  close_over(monitor, link_count, monitor->activity_count, split);
  bool any_oversized = false;
  for (sts_gang_link *link = monitor->links; link < monitor->links + link_count; link++) {
    link->oversized = monitor->sizes[root_of(monitor, *members_of(monitor, link->object))] > cores;
    any_oversized = any_oversized || link->oversized;
  }
  if (any_oversized) {
    qsort(monitor->links, link_count, sizeof *monitor->links, strongest_first);
    close_over(monitor, link_count, cores, split);
  }
  for (uint32_t i = 0; i < monitor->activity_count; i++)
    labels[i] = root_of(monitor, i);
}
