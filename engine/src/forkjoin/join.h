// The join at a sync, with no lock.
//
// Each steal of a frame leaves one of its children running elsewhere. Whoever runs the frame counts
// those in `steals`. Each such child takes 1 from `joins` when it finishes, and the frame adds
// `steals` when it reaches the sync. Until then `joins` is negative after every subtraction, so it
// comes to 0 exactly once, for whichever arrives last, and that one goes on with the frame.
//
// Acquire-release is enough, as all meet on one variable: each releases its results, and the last
// acquires them all. tests/models/join.pml checks the protocol.
#ifndef STS_FORKJOIN_JOIN_H
#define STS_FORKJOIN_JOIN_H

#include "stealscope/task.h"

// True if the frame can pass its sync. Otherwise the caller must not touch it again.
static inline bool sts_join_parent_arrives(sts_frame *frame) {
  int32_t steals = frame->steals;
  frame->steals = 0;
  return !steals || __atomic_add_fetch(&frame->joins, steals, __ATOMIC_ACQ_REL) == 0;
}

// For a child whose parent was stolen. True if the caller must resume the parent.
static inline bool sts_join_child_arrives(sts_frame *parent) {
  return __atomic_sub_fetch(&parent->joins, 1, __ATOMIC_ACQ_REL) == 0;
}

#endif
