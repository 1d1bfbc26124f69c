// A server's reply as tables, for people.
#ifndef STS_CLI_HOST_READOUT_H
#define STS_CLI_HOST_READOUT_H

#include "base/json.h"

// Plain members go on one line, an object on a line of its own, and a list in a table. Keys say
// their units: `_s` is seconds, and `_bytes` bytes.
bool sts_print_readout(const sts_json *reply, sts_error *error);

#endif
