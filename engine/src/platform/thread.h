// Threads, locks and parking. The single-threaded WebAssembly build has them all, but cannot start
// a thread.
#ifndef STS_PLATFORM_THREAD_H
#define STS_PLATFORM_THREAD_H

#include <pthread.h>
#include <stdatomic.h>

#include "stealscope/common.h"

// Two lines, because x86 prefetches them in pairs and Apple's Arm cores have lines this long.
#define STS_CACHE_LINE 128

// Zeroed memory on a cache line of its own, to be given to free().
void *sts_allocate_aligned(size_t size);

bool sts_thread_start(pthread_t *thread, void *(*main)(void *), void *argument, sts_error *error);
void sts_thread_yield(void);
// `deadline` is a host time.
void sts_sleep_until(sts_ns deadline);

// In WebAssembly a yield returns at once, and only sleeping gives up the core.
static inline bool sts_can_yield(void) {
#ifdef __EMSCRIPTEN__
  return false;
#else
  return true;
#endif
}

// For the body of a spin loop.
static inline void sts_spin_hint(void) {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

// For a few instructions that busy threads contend for. A mutex would put the loser to sleep, which
// takes a hundred times as long as the wait. Zeroed, it is free.
typedef struct {
  atomic_bool held;
} sts_spin_lock;

void sts_spin_lock_wait(sts_spin_lock *lock);

static inline void sts_lock(sts_spin_lock *lock) {
  while (atomic_exchange_explicit(&lock->held, true, memory_order_acquire))
    sts_spin_lock_wait(lock);
}

static inline void sts_unlock(sts_spin_lock *lock) {
  atomic_store_explicit(&lock->held, false, memory_order_release);
}

// Lets one thread sleep until any other wakes it. A wake that comes first is kept, so none is lost;
// several count as one, so the sleeper must look again at what it was waiting for.
typedef struct {
  atomic_int state;
  pthread_mutex_t lock;
  pthread_cond_t woken;
} sts_parker;

void sts_parker_init(sts_parker *parker);
void sts_parker_destroy(sts_parker *parker);
// `deadline` is a host time, or STS_NEVER.
void sts_park(sts_parker *parker, sts_ns deadline);
void sts_unpark(sts_parker *parker);

#endif
