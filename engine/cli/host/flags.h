// Flags that the commands for a shared host have in common.
#ifndef STS_CLI_HOST_FLAGS_H
#define STS_CLI_HOST_FLAGS_H

#include "../command.h"

#define STS_SOCKET_FLAG \
  { "--socket", "PATH", "The server's socket" }
#define STS_REPLY_FLAG \
  { "--json", NULL, "Print the server's reply as it is" }

// NULL, with the error, if it was not given.
const char *sts_socket_path(const sts_arguments *arguments, sts_error *error);
// From 100 microseconds to a day. Leaves `*period` as it is if the flag was not given.
bool sts_flag_period(const sts_arguments *arguments, const char *name, sts_ns *period,
                     sts_error *error);

#endif
