// What this plug-in offers. Delete the parts that you do not need.
#include <stealscope.h>

extern const sts_workload primes_workload;
extern const sts_desire_rule smoothed_rule;
extern const sts_policy newest_policy;

const sts_plugin sts_plugin_exports = {
    .version = STS_PLUGIN_VERSION,
    .workloads = (const sts_workload *const[]){&primes_workload, NULL},
    .desire_rules = (const sts_desire_rule *const[]){&smoothed_rule, NULL},
    .policies = (const sts_policy *const[]){&newest_policy, NULL},
};
