// A desire rule: SAWS with a moving average, so that one odd quantum moves few cores.
#include <stealscope.h>

typedef struct {
  double memory;
} smoothed_config;

static sts_desire next(const void *config, void *state, const sts_measurements *last) {
  (void)state; // `state_size` bytes for each job, had we asked for any
  const smoothed_config *rule = config;
  double wanted = last->busy + 2 * last->ready;
  return (sts_desire){rule->memory * last->desire + (1 - rule->memory) * wanted};
}

static const sts_param params[] = {
    {"memory", STS_NUMBER, offsetof(smoothed_config, memory), "0.5", .min = 0, .max = 0.99,
     .help = "The weight of the last desire in the next."},
    {0},
};

const sts_desire_rule smoothed_rule = {
    .name = "smoothed",
    .help = "A moving average of SAWS's desire.",
    .params = params,
    .config_size = sizeof(smoothed_config),
    .next = next,
};
