#include "platform/thread.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "platform/clock.h"

// Fast clones nest a bounded number of calls, so a thread needs less than the usual 8 MB, and more
// than the 64 KB that Emscripten or the 128 KB that musl would give it.
#ifdef __EMSCRIPTEN__
enum { STACK_SIZE = 1 << 20 };
#else
enum { STACK_SIZE = 4 << 20 };
#endif

void *sts_allocate_aligned(size_t size) {
  size = (size + STS_CACHE_LINE - 1) / STS_CACHE_LINE * STS_CACHE_LINE;
  void *memory = aligned_alloc(STS_CACHE_LINE, size);
  return memory ? memset(memory, 0, size) : NULL;
}

static bool threads_available(void) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  return false;
#else
  return true;
#endif
}

bool sts_thread_start(pthread_t *thread, void *(*main)(void *), void *argument, sts_error *error) {
  if (!threads_available())
    return sts_fail(error, "this build has no threads; use the simulated clock");
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_SIZE);
  int failure = pthread_create(thread, &attributes, main, argument);
  pthread_attr_destroy(&attributes);
  return !failure || sts_fail(error, "cannot start another thread: %s", strerror(failure));
}

void sts_thread_yield(void) {
  sched_yield();
}

// Not nanosleep, which in Emscripten spins for anything under 100 microseconds.
void sts_sleep_until(sts_ns deadline) {
  sts_parker parker;
  sts_parker_init(&parker);
  sts_park(&parker, deadline);
  sts_parker_destroy(&parker);
}

// A long wait means that the holder has lost its core, perhaps to this thread. A yield may not
// give it back.
void sts_spin_lock_wait(sts_spin_lock *lock) {
  enum { SPINS = 200, YIELDS = 20 };
  for (int64_t turn = 0; atomic_load_explicit(&lock->held, memory_order_relaxed); turn++) {
    if (turn < SPINS)
      sts_spin_hint();
    else if (turn < SPINS + YIELDS && sts_can_yield())
      sts_thread_yield();
    else
      sts_sleep_until(sts_host_time() + 50 * STS_MICROSECOND);
  }
}

enum { AWAKE, PARKED, NOTIFIED };

void sts_parker_init(sts_parker *parker) {
  atomic_init(&parker->state, AWAKE);
  pthread_mutex_init(&parker->lock, NULL);
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
#ifndef __APPLE__
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
  pthread_cond_init(&parker->woken, &attributes);
  pthread_condattr_destroy(&attributes);
}

void sts_parker_destroy(sts_parker *parker) {
  pthread_mutex_destroy(&parker->lock);
  pthread_cond_destroy(&parker->woken);
}

// False once the deadline has passed.
static bool wait_until(sts_parker *parker, sts_ns deadline) {
  if (deadline == STS_NEVER) return pthread_cond_wait(&parker->woken, &parker->lock) == 0;
#ifdef __APPLE__
  sts_ns left = deadline - sts_host_time();
  struct timespec time = {left / STS_SECOND, left % STS_SECOND};
  return left > 0 && pthread_cond_timedwait_relative_np(&parker->woken, &parker->lock, &time) == 0;
#else
  struct timespec time = {deadline / STS_SECOND, (long)(deadline % STS_SECOND)};
  return pthread_cond_timedwait(&parker->woken, &parker->lock, &time) == 0;
#endif
}

void sts_park(sts_parker *parker, sts_ns deadline) {
  pthread_mutex_lock(&parker->lock);
  int expected = AWAKE;
  if (atomic_compare_exchange_strong(&parker->state, &expected, PARKED)) {
    while (atomic_load(&parker->state) == PARKED && wait_until(parker, deadline)) {
    }
  }
  // An exchange, so that this also acquires what a wake that raced with the timeout published.
  atomic_exchange(&parker->state, AWAKE);
  pthread_mutex_unlock(&parker->lock);
}

void sts_unpark(sts_parker *parker) {
  if (atomic_exchange(&parker->state, NOTIFIED) != PARKED) return;
  // The sleeper holds the lock from saying PARKED until it waits, so after this it is waiting.
  // Signalling outside the lock spares it a second sleep.
  pthread_mutex_lock(&parker->lock);
  pthread_mutex_unlock(&parker->lock);
  pthread_cond_signal(&parker->woken);
}
