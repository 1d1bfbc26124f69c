// A straight pipeline whose first and last stages are serial and in order, and the rest parallel.
#ifndef BENCH_PIPELINE_H
#define BENCH_PIPELINE_H

#ifdef __cplusplus
extern "C" {
#endif

// At most `tokens` consecutive blocks are under way at once.
void run_pipeline(int stages, long blocks, int threads, int tokens,
                  void (*apply)(int stage, long block));

#ifdef __cplusplus
}
#endif

#endif
