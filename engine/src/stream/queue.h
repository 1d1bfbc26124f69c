// A bounded queue at which many threads push and pop at once, each reserving and then committing.
//
// Each end counts the items reserved and the items committed since the start, and may reserve up to
// what the other end has committed. A reservation takes the end's lock just long enough to claim
// its items and join a list. Commits go in the list's order, as in an MCS lock: each waits on a
// flag of its own, which its predecessor sets. So `committed` never passes an item that is still
// being written, read or peeked at. Model: tests/models/stream_queue.pml.
//
// The ring's first items are repeated after its last, so that a reservation is never in two parts.
#ifndef STS_STREAM_QUEUE_H
#define STS_STREAM_QUEUE_H

#include "stealscope/stream.h"
#include "stream/tickets.h"

typedef struct sts_queue sts_queue;

// Simulated: a cache line at which cores take turns.
typedef struct {
  sts_ns free_at; // when the turns begun at it will have ended
  int last_core;
} sts_shared_line;

typedef struct sts_queue_end {
  _Alignas(STS_CACHE_LINE) sts_spin_lock lock;
  _Atomic int64_t reserved;
  int64_t reservations; // which number the tickets that it issues
  sts_access *last;
  _Alignas(STS_CACHE_LINE) _Atomic int64_t committed;
  _Alignas(STS_CACHE_LINE) sts_queue *queue;
  sts_side side;            // as its kernel sees it
  sts_ticket_server server; // no counters unless it serves tickets
  sts_shared_line line;
} sts_queue_end;

struct sts_queue {
  sts_queue_end ends[2]; // by sts_side
  sts_queue_spec spec;   // with `peek`, `least` and `capacity` filled in
  char *items;
  int64_t repeated;
  int index;
  bool whole_pops;
  uint16_t *writers; // with a model of the memory: the cores that wrote its items
};

static inline int64_t sts_common_divisor(int64_t a, int64_t b) {
  return b ? sts_common_divisor(b, a % b) : a;
}

// Destroy it even if this fails.
bool sts_queue_init(sts_queue *queue, const sts_queue_spec *spec, int index, bool whole_pops);
// Has the system supply a new queue's pages now, so that a real run does not time that.
void sts_queue_touch(const sts_queue *queue);
void sts_queue_destroy(sts_queue *queue);

// The items, or the room, that the end could reserve now.
int64_t sts_queue_available(const sts_queue_end *end);
// The items pushed and not popped, counting commits only.
int64_t sts_queue_length(const sts_queue *queue);

// Claims `count` items, if `span` are available. Returns the reservation's number, or -1.
int64_t sts_queue_reserve(sts_queue_end *end, sts_access *access, int64_t span, int64_t count);
// False while an earlier reservation is uncommitted.
bool sts_queue_commit(sts_access *access);

// For a static schedule, which knows every position beforehand and moves the counts at barriers.
void sts_queue_locate(sts_queue_end *end, sts_access *access, int64_t start, int64_t count);
void sts_queue_repeat_pushed(const sts_access *access);

#endif
