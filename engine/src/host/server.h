// A job server, as in AMCilk: jobs arrive over a socket and share one pool of workers.
// docs/sharing.md has the protocol.
#ifndef STS_HOST_SERVER_H
#define STS_HOST_SERVER_H

#include "forkjoin/forkjoin.h"
#include "stealscope/plugin.h"

#define STS_PROTOCOL_VERSION 1
#define STS_LONGEST_REQUEST (1 << 20)
#define STS_LONGEST_BUFFER 1000000

typedef struct {
  const char *socket;
  sts_forkjoin_options run; // on the real clock; the server fills in `retired` and `context`
  int containers;           // the most jobs that run at once
  int64_t buffer;           // the most that wait for one
} sts_server_options;

typedef struct sts_server sts_server;

// Once this returns, clients can connect.
sts_server *sts_server_start(const sts_server_options *options, sts_error *error);
// Serves whatever is ready, waiting a tenth of a second at most. False once it has wound down.
bool sts_server_serve(sts_server *server);
// Removes the socket and takes no more jobs. Those accepted still finish.
void sts_server_wind_down(sts_server *server);
// Frees it. False if the run failed.
bool sts_server_end(sts_server *server, sts_error *error);

// Adds a plug-in's key, which must outlast every server.
bool sts_register_watch_key(const sts_watch_key *key, sts_error *error);

#endif
