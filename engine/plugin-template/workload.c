// A workload: counts the primes under a limit by trial division, and checks that with a sieve.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <stealscope.h>

#define GRAIN 1000         // numbers in a leaf
#define COST_OF_NUMBER 150 // nanoseconds, roughly

typedef struct {
  int64_t limit;
} primes_config;

typedef struct {
  int64_t limit, count;
} primes_job;

// Serial code needs no change, and its locals are ordinary ones.
static int64_t count_serially(int64_t begin, int64_t end) {
  int64_t count = 0;
  for (int64_t number = begin; number < end; number++) {
    int64_t divisor = 2;
    while (divisor * divisor <= number && number % divisor != 0)
      divisor++;
    count += divisor * divisor > number;
  }
  return count;
}

// `middle` is used after the spawn, so it must be in the frame: a plain local would be lost.
STS_TASK(int64_t, count_primes, (int64_t begin, int64_t end), (int64_t middle, left, right)) {
  STS_BEGIN;
  if (f->end - f->begin <= GRAIN) {
    STS_COST((f->end - f->begin) * COST_OF_NUMBER);
    STS_RETURN(count_serially(f->begin, f->end));
  }
  f->middle = f->begin + (f->end - f->begin) / 2;
  STS_SPAWN(f->left, count_primes, f->begin, f->middle);
  STS_CALL(f->right, count_primes, f->middle, f->end);
  STS_SYNC();
  STS_RETURN(f->left + f->right);
  STS_END;
}

static void *create(const void *config, const sts_setup *setup, sts_error *error) {
  (void)setup;
  primes_job *job = calloc(1, sizeof *job);
  if (job)
    job->limit = ((const primes_config *)config)->limit;
  else
    sts_out_of_memory(error);
  return job;
}

static void start(sts_worker *worker, void *instance) {
  primes_job *job = instance;
  STS_START(worker, job->count, count_primes, 2, job->limit);
}

static sts_verdict verify(void *instance, char answer[STS_ANSWER_SIZE]) {
  const primes_job *job = instance;
  (void)snprintf(answer, STS_ANSWER_SIZE, "%" PRId64, job->count);
  bool *composite = calloc((size_t)job->limit, sizeof *composite);
  if (!composite) return STS_UNCHECKED;
  int64_t expected = 0;
  for (int64_t number = 2; number < job->limit; number++) {
    if (composite[number]) continue;
    expected++;
    for (int64_t multiple = number * number; multiple < job->limit; multiple += number)
      composite[multiple] = true;
  }
  free(composite);
  return job->count == expected ? STS_RIGHT : STS_WRONG;
}

static const sts_param params[] = {
    {"limit", STS_INTEGER, offsetof(primes_config, limit), "1000000", .min = 2, .max = 1e9,
     .help = "Primes under this are counted."},
    {0},
};

const sts_workload primes_workload = {
    .name = "primes",
    .help = "Counts primes by trial division.",
    .params = params,
    .config_size = sizeof(primes_config),
    .declares_costs = true,
    .create = create,
    .start = start,
    .verify = verify,
    .destroy = free,
};
