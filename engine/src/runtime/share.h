// How a run borrows cores that it shares with other programs.
#ifndef STS_RUNTIME_SHARE_H
#define STS_RUNTIME_SHARE_H

typedef struct {
  // Says how many cores the run could use, and returns how many it may. Called each quantum, and
  // when jobs come and go; one call at a time. NULL if the run has its cores to itself.
  int (*exchange)(void *context, int desire);
  void *context;
} sts_share;

#endif
