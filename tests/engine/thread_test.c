// Locks between host threads.
#include "platform/thread.h"

#include <sys/resource.h>

#include "check.h"
#include "platform/clock.h"

static sts_spin_lock lock;
static bool entered;

static void *enter(void *unused) {
  sts_lock(&lock);
  entered = true;
  sts_unlock(&lock);
  return unused;
}

static long sleeps_so_far(void) {
  struct rusage usage;
  CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
  return usage.ru_nvcsw;
}

// The holder never sleeps, so the sleeps that are counted are the waiter's.
TEST(a_long_wait_for_a_spin_lock_gives_up_the_core) {
  sts_error error;
  pthread_t waiter;
  sts_lock(&lock);
  CHECK(sts_thread_start(&waiter, enter, NULL, &error));
  sts_ns deadline = sts_host_time() + 10 * STS_SECOND;
  for (long before = sleeps_so_far(); sleeps_so_far() < before + 100; sts_thread_yield())
    CHECK_THAT(sts_host_time() < deadline, "the waiter does not sleep");
  CHECK(!entered);
  sts_unlock(&lock);
  pthread_join(waiter, NULL);
  CHECK(entered);
}
