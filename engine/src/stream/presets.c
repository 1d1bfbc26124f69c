// The schedulers' names and parameters.
#include "stream/stream.h"

#define KEY(field, type, ...) \
  { #field, type, offsetof(sts_stream_scheduler, field), __VA_ARGS__ }

static const char *const ticket_designs[] = {"scalable", "naive", NULL};

#define DYNAMIC_KEYS                                                                 \
  KEY(tickets, STS_CHOICE, "\"scalable\"", .choices = ticket_designs,                \
      .help = "The ticket server: a counter for each core, or one that all watch."), \
      KEY(queue_scale, STS_NUMBER, "1", .min = 0.01, .max = 16,                      \
          .help = "Multiplies the size of each queue that is not given one of its own.")

static const sts_param qes_params[] = {DYNAMIC_KEYS, {0}};
static const sts_param stealing_params[] = {
    DYNAMIC_KEYS,
    KEY(steal_on_stall, STS_FLAG, "false",
        .help = "Whether a core also leaves a thread that only waits for its turn."),
    {0},
};
static const sts_param prs_params[] = {
    DYNAMIC_KEYS,
    KEY(wait_limit, STS_INTEGER, "10000", .min = 1, .max = 1e9, .symbol = "C",
        .help = "After this many waiting events in a row, of 100 ns each, a move is certain."),
    {0},
};
static const sts_param no_params[] = {{0}};

const sts_stream_preset sts_stream_presets[] = {
    {"random-stealing", "Random stealing",
     "A core that meets a full or empty queue turns to a random kernel.", stealing_params},
    {"qes", "QES", "A core turns to the producer of an empty queue, or the consumer of a full one.",
     qes_params},
    {"qes-pss", "QES + PSS",
     "As qes, and a core may move early: the further a queue is from half full, the likelier.",
     qes_params},
    {"qes-pss-prs", "QES + PSS + PRS",
     "As qes-pss, and a core that waited long for its turn may move to a random kernel.",
     prs_params},
    {"static", "Static",
     "Rounds planned from fixed rates and estimated costs, with a barrier after each.", no_params},
};
