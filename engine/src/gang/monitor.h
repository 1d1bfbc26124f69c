// Finds the working sets at run time (Feitelson and Rudolph, 1995, section 2.3).
//
// It knows who shares each object, how often each was used and how long each activity computed,
// and nothing else. The usage-rate matrix is never stored: an entry is one division.
#ifndef STS_GANG_MONITOR_H
#define STS_GANG_MONITOR_H

#include "gang/program.h"

typedef enum {
  STS_OBJECT_SLOW,   // its slowest member's rate is under theta
  STS_OBJECT_JOINED, // its members are in one working set
  STS_OBJECT_CUT,    // fast enough, but that working set would not fit the machine
} sts_gang_verdict;

// What becomes of a closure that is too large: its objects are joined fastest first while they fit,
// or each is a working set by itself unless a faster one has taken a member.
typedef enum { STS_SPLIT_WEAKEST, STS_SPLIT_SINGLE_OBJECTS } sts_gang_split;

typedef struct {
  double rate;
  uint32_t object;
  bool oversized; // its closure is larger than the machine
} sts_gang_link;

typedef struct {
  const sts_gang_object *objects;
  const uint32_t *members;
  uint32_t object_count, activity_count;
  sts_ns quantum;

  // The caller adds to these two.
  double *usage_counts; // by object
  double *run_times;    // by activity, without busy waiting

  uint8_t *verdicts;         // by object
  uint32_t *parents, *sizes; // a union-find forest of the activities
  sts_gang_link *links;
} sts_gang_monitor;

// Give it the first five fields. False when memory runs out.
bool sts_gang_monitor_init(sts_gang_monitor *monitor);
void sts_gang_monitor_destroy(sts_gang_monitor *monitor);

// In interactions for each quantum of the activity's own computing.
double sts_gang_usage_rate(const sts_gang_monitor *monitor, uint32_t object, uint32_t activity);
void sts_gang_monitor_age(sts_gang_monitor *monitor);

// Gives the activities of each working set, of `cores` at most, the number of one of them.
void sts_gang_identify(sts_gang_monitor *monitor, double theta, uint32_t cores,
                       sts_gang_split split, uint32_t *labels);

#endif
