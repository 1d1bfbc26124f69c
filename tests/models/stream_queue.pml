// A stream's queue (engine/src/stream/queue.c): two producers and two consumers reserve and commit
// on a ring of three. A consumer peeks at two items and pops one. Item i has the value i + 1, and
// every read must find the item that it expects; nobody may be left waiting.
#define CAPACITY 3
#define PUSH 0
#define POP 1
#define NOBODY 9

byte ring[CAPACITY];
byte reserved[2], committed[2], last[2] = NOBODY;
bool locked[2];
byte next[4];
bool first[4];

#define available(end) (committed[1 - end] + (end == PUSH -> CAPACITY : 0) - reserved[end])

inline lock(end) {
#ifdef WITHOUT_LOCK
  skip
#else
  atomic { !locked[end] -> locked[end] = true }
#endif
}

inline reserve(end, span) {
  do
  :: available(end) >= span ->
     lock(end);
     if
     :: available(end) >= span -> break
#ifdef WITHOUT_SECOND_LOOK
     :: else -> break
#else
     :: else -> locked[end] = false
#endif
     fi
  od;
  atomic { start = reserved[end]; reserved[end]++; next[_pid] = NOBODY };
  first[_pid] = (last[end] == NOBODY);
  if
  :: last[end] != NOBODY -> next[last[end]] = _pid
  :: else
  fi;
  last[end] = _pid;
  locked[end] = false
}

inline commit(end) {
#ifndef WITHOUT_COMMIT_ORDER
  first[_pid];
#endif
  committed[end] = start + 1;
  lock(end);
  if
  :: next[_pid] != NOBODY -> first[next[_pid]] = true
  :: else -> last[end] = NOBODY
  fi;
  locked[end] = false
}

active [2] proctype producer() {
  byte start, round;
  do
  :: round < 2 ->
     reserve(PUSH, 1);
     ring[start % CAPACITY] = start + 1;
     commit(PUSH);
     d_step { round++; start = 0 }
  :: else -> break
  od
}

// Three windows fit in four items.
active [2] proctype consumer() {
  byte start, round;
  do
  :: round < _pid - 1 ->
     reserve(POP, 2);
     assert(ring[start % CAPACITY] == start + 1 && ring[(start + 1) % CAPACITY] == start + 2);
     commit(POP);
     d_step { round++; start = 0 }
  :: else -> break
  od
}
