// The experiments of the DANBI paper. A stream's declared costs are not scaled to the host, so
// the simulator is judged by ratios of times.
#include "evaluation/experiment.h"

static const sts_paper paper = {"DANBI", 40};

#define ALL_RULES "qes-pss-prs"
#define STATIC_PAIR (STS_ONLY(STS_FMRADIO) | STS_ONLY(STS_TDE))

static void write_streams(sts_draft *draft, const char *schedulers, sts_benchmark_set set) {
  sts_draft_machine(draft, draft->cores, "");
  sts_draft_put(draft, "'model': 'stream', 'schedulers': [%s],", schedulers);
  sts_draft_each_benchmark(draft, set);
}

static void write_scaling(sts_draft *draft) {
  write_streams(draft,
                draft->brief ? "'random-stealing', '" ALL_RULES "'"
                             : "'random-stealing', 'qes', 'qes-pss', '" ALL_RULES "'",
                STS_STREAM_BENCHMARKS);
  sts_draft_cores_axis(draft, true);
}

const sts_experiment sts_danbi_scaling_experiment = {
    "danbi-scaling",
    "danbi",
    "How stream programs speed up",
    "Seven programs run under dynamic schedulers. A speedup is over the same scheduler on one "
    "core.",
    &paper,
    "Fig. 5",
    write_scaling,
    STS_STREAM_BENCHMARKS,
    .least_cores = 2,
    .metrics = {"measured_speedup"},
    .across = "cores",
    .added = &sts_measured_speedup,
    .traced = "[\"" ALL_RULES "\"]",
    .claims = (const sts_claim[]){
        {"danbi-speedup",
         "Fig. 5",
         "With all three rules the mean speedup is 33.7× on 40 cores (here: over 0.75 of the "
         "cores)",
         "measured_speedup",
         ALL_RULES,
         {"cores=last"},
         .test = STS_ABOVE,
         .bound = 0.75,
         .pooling = STS_MEAN_CASE,
         .per_core = true},
        {"danbi-rules",
         "Fig. 5",
         "QES, PSS and PRS together are 33% faster than random stealing",
         "makespan_s",
         "random-stealing",
         {"cores=last"},
         ALL_RULES,
         .test = STS_ABOVE,
         .published = 1.33,
         .pooling = STS_MEAN_CASE},
        {"danbi-application",
         "Fig. 6",
         "With all three rules 91% of the time is the application's (here: over 85%)",
         "application_share",
         ALL_RULES,
         {"cores=last"},
         .test = STS_ABOVE,
         .bound = 0.85,
         .pooling = STS_MEAN_CASE},
        {0},
    }};

static void write_static(sts_draft *draft) {
  write_streams(draft, "'static'", STATIC_PAIR);
  sts_draft_cores_axis(draft, draft->brief);
}

const sts_experiment sts_danbi_static_experiment = {
    "danbi-static",
    "danbi",
    "A static schedule",
    "Two stream programs run as software pipelines, with a barrier after each round.",
    &paper,
    "Fig. 1",
    write_static,
    STATIC_PAIR,
    .least_cores = 2,
    .metrics = {"measured_speedup", "stall_share"},
    .across = "cores",
    .added = &sts_measured_speedup,
    .claims = (const sts_claim[]){
        {"danbi-barriers",
         "Fig. 1",
         "Statically scheduled, TDE spends most of its time at barriers: 85.3%",
         "stall_share",
         "static",
         {"benchmark=tde", "cores=last"},
         .test = STS_ABOVE,
         .bound = 0.5,
         .published = 0.853},
        {0},
    }};

static void write_slow_core(sts_draft *draft) {
  write_streams(draft, "'" ALL_RULES "'", STS_STREAM_BENCHMARKS);
  sts_draft_put(draft, "'slowdown': {'path': 'machine.slowdown', 'values': [1, 10]},");
}

const sts_experiment sts_danbi_slow_core_experiment = {
    "danbi-slow-core",
    "danbi",
    "One slow core",
    "Core 0 runs kernels ten times slower, as if another program shared it.",
    &paper,
    "Fig. 12",
    write_slow_core,
    STS_STREAM_BENCHMARKS,
    .least_cores = 2,
    .metrics = {"over_even"},
    .across = "benchmark",
    .added = &(const sts_added_metric){"over_even", "makespan over that with no slow core",
                                       "number", STS_SLOWDOWN},
    .claims = (const sts_claim[]){
        {"danbi-slow-core",
         "Fig. 12",
         "One core ten times slower costs only 20% of the speed",
         "over_even",
         ALL_RULES,
         {"slowdown=last"},
         .test = STS_BELOW,
         .bound = 1.25,
         .pooling = STS_MEAN_CASE},
        {0},
    }};

static void write_tickets(sts_draft *draft) {
  write_streams(draft,
                "{'use': '" ALL_RULES "', 'name': 'scalable'},"
                "{'use': '" ALL_RULES "', 'name': 'naive', 'tickets': 'naive'}",
                STS_STREAM_BENCHMARKS);
}

const sts_experiment sts_danbi_tickets_experiment = {
    "danbi-tickets",
    "danbi",
    "Ticket servers",
    "Each core watches a counter of its own, or all watch one.",
    &paper,
    "Fig. 10",
    write_tickets,
    STS_STREAM_BENCHMARKS,
    .least_cores = 2,
    .metrics = {"over_scalable"},
    .across = "benchmark",
    .added = &(const sts_added_metric){"over_scalable", "makespan over the scalable server's",
                                       "number", STS_OVER_FIRST_RUN},
    .claims = (const sts_claim[]){
        {"danbi-tickets", "Fig. 10",
         "A naive ticket server lowers the mean speedup from 33.7× to 26.2×", "makespan_s", "naive",
         .rival = "scalable", .test = STS_ABOVE, .published = 33.7 / 26.2,
         .pooling = STS_MEAN_CASE},
        {0},
    }};

static void write_queues(sts_draft *draft) {
  write_streams(draft, "{'use': '" ALL_RULES "', 'name': '" ALL_RULES "'}", STS_STREAM_BENCHMARKS);
  sts_draft_put(draft,
                "'queue size': {'path': 'schedulers.0.queue_scale', 'values': [0.333, 1, 3]},");
}

const sts_experiment sts_danbi_queues_experiment = {
    "danbi-queues",
    "danbi",
    "The sizes of queues",
    "Queues have from a third to three times the room that the cores need.",
    &paper,
    "Fig. 9",
    write_queues,
    STS_STREAM_BENCHMARKS,
    .least_cores = 2,
    .metrics = {"over_usual"},
    .across = "queue size",
    .log_x = true,
    .added = &(const sts_added_metric){"over_usual", "makespan over that with the usual queues",
                                       "number", STS_SLOWDOWN},
    .claims = (const sts_claim[]){
        {"danbi-queues",
         "Fig. 9",
         "Queues from a third to three times the size change the speed by under 2%",
         "makespan_s",
         ALL_RULES,
         {"queue size=first|last"},
         .rival_where = "queue size=1",
         .test = STS_NEAR_ONE,
         .bound = 0.02},
        {0},
    }};
