#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_pipeline.h>

#include "pipeline.h"

void run_pipeline(int stages, long blocks, int threads, int tokens, void (*apply)(int, long)) {
  using tbb::filter_mode;
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  long next = 0;
  auto chain =
      tbb::make_filter<void, long>(filter_mode::serial_in_order, [&](tbb::flow_control &flow) {
        if (next == blocks)
          flow.stop();
        else
          apply(0, next);
        return next++;
      });
  for (int stage = 1; stage < stages - 1; stage++)
    chain = chain & tbb::make_filter<long, long>(filter_mode::parallel, [=](long block) {
              apply(stage, block);
              return block;
            });
  auto sink = tbb::make_filter<long, void>(filter_mode::serial_in_order,
                                           [=](long block) { apply(stages - 1, block); });
  tbb::parallel_pipeline(tokens, chain & sink);
}
