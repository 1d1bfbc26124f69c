// Cores dealt out by hand, and checked against the engine's DEQ.
#ifndef STS_EXERCISE_DEALING_H
#define STS_EXERCISE_DEALING_H

#include "exercise/kind.h"

#define STS_MAX_DEALT_JOBS 12

// What DEQ gives one job. It does not say who gets a core that is left over, so there is a range.
typedef struct {
  int least, most;
  int round;       // in which the job is served, from 1
  int cores, jobs; // left when that round starts
} sts_due;

// Jobs are lettered from A.
typedef struct {
  int cores, jobs;
  int desires[STS_MAX_DEALT_JOBS];
  int allotments[STS_MAX_DEALT_JOBS]; // with leftovers to the first jobs
  sts_due due[STS_MAX_DEALT_JOBS];
} sts_dealing;

// Fills in the allotments and what is due. There must be a core for each job.
bool sts_dealing_solve(sts_dealing *dealing, sts_error *error);

typedef struct {
  char text[200];
} sts_dealing_reason;

// Why a job with this desire gets what it does, as a clause.
sts_dealing_reason sts_dealing_explain(const sts_due *due, int desire);

// The exercise whose model is an sts_dealing.
extern const sts_exercise_kind sts_deq_exercise;

#endif
