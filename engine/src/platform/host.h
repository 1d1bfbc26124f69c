// What a measurement should record about the host that it was taken on.
#ifndef STS_PLATFORM_HOST_H
#define STS_PLATFORM_HOST_H

// A text that the system does not give is "unknown".
typedef struct {
  char name[72], system[216], processor[96];
  const char *memory_policy; // this process's, as numactl sets it
  const char *compiler;
} sts_host;

sts_host sts_host_read(void);

// The mean number of runnable threads over the last minute; NaN if it is not known.
double sts_host_load(void);

// The bytes of memory that this process occupies; NaN if it is not known.
double sts_resident_memory(void);

#endif
