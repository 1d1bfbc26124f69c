// Separate programs that share a host's cores, as in ACilk and the Cilk allocation report. Each
// publishes its desire in shared memory, and keeps to the allotment that it finds there. Linux
// only.
//
// Whoever changes a desire runs the incremental allocator, unless a controller is alive, which then
// allocates once a quantum. Every lock is one that the kernel drops when its process dies, so a
// death is seen for certain, even of a zombie or after its id is reused, and wedges nobody.
#ifndef STS_HOST_REGISTRY_H
#define STS_HOST_REGISTRY_H

#include "stealscope/policy.h"

#define STS_MAX_SHARERS 256

typedef struct sts_registry sts_registry;

typedef struct {
  int32_t pid; // 0 in a free slot
  int32_t desire, allotment;
  int32_t unused;
  int64_t joined; // orders them by age
  char name[40];
} sts_sharer;

typedef struct {
  int cores;
  bool has_controller;
  int count;
  sts_sharer sharers[STS_MAX_SHARERS]; // oldest first
} sts_registry_view;

// `cores` counts only if this creates the registry; 0 is the host's. The last to close removes it.
sts_registry *sts_registry_open(const char *name, int cores, sts_error *error);
void sts_registry_close(sts_registry *registry);

bool sts_registry_join(sts_registry *registry, const char *program, sts_error *error);
// Publishes a member's desire, and returns its allotment. It never waits for long: while a stopped
// process holds the lock, the allotment stands. It is a run's `share`, whose context is the
// registry.
int sts_registry_exchange(void *context, int desire);

// Fails if the registry has a controller already. A `cores` above 0 replaces the registry's.
bool sts_registry_take_control(sts_registry *registry, int cores, sts_ns quantum, sts_error *error);
// For the controller, once a quantum.
void sts_registry_allocate(sts_registry *registry, const sts_policy *allocator);

// False if the lock could not be had just now.
bool sts_registry_look(sts_registry *registry, sts_registry_view *view);

#endif
