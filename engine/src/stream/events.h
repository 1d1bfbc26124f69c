// The stream model's trace events. Those about one kernel or queue name its job.
#ifndef STS_STREAM_EVENTS_H
#define STS_STREAM_EVENTS_H

typedef enum {
  // The program, at time 0.
  STS_EV_STREAM_KERNEL = 96, // a = a kernel, b = its name, detail = sts_kernel_kind
  STS_EV_STREAM_QUEUE = 97,  // a = a queue, b = its capacity, c = its producer, d = its consumer

  STS_EV_STREAM_KERNEL_ENDS = 98, // a = a kernel, which passes its termination token on
  STS_EV_STREAM_ROUND = 99,       // of a static schedule; a = its number, from 1

  STS_EV_STREAM_LENGTH = 104, // queue a holds b items
  STS_EV_STREAM_READY = 105,  // kernel a has b suspended threads
  // A core turns to kernel a. detail = sts_stream_move, b = the queue that decided it or STS_NONE,
  // value = the probability that the move had.
  STS_EV_STREAM_MOVE = 106,
  // detail = sts_stream_state, a = the kernel, b = the thread's ticket or STS_NONE. In a stall,
  // c = the queue and d = sts_stream_block. Queue operations show as the application.
  STS_EV_STREAM_STATE = 107,
} sts_stream_trace_kind;

typedef enum {
  STS_IN_IDLE, // nothing anywhere can run
  STS_IN_APPLICATION,
  STS_IN_SCHEDULER,
  STS_IN_STALL,
  STS_IN_QUEUE,
  STS_STREAM_STATE_COUNT,
} sts_stream_state;

typedef enum {
  STS_NOT_BLOCKED,
  STS_BLOCKED_EMPTY,
  STS_BLOCKED_FULL,
  STS_BLOCKED_TICKET,
  STS_BLOCKED_COMMIT,
  STS_BLOCKED_BARRIER,
} sts_stream_block;

typedef enum {
  STS_MOVE_START,
  STS_MOVE_EMPTY,        // QES: to the producer
  STS_MOVE_FULL,         // QES: to the consumer
  STS_MOVE_PSS_BACKWARD, // to the producer of the emptiest input
  STS_MOVE_PSS_FORWARD,  // to the consumer of the fullest output
  STS_MOVE_PRS,
  STS_MOVE_STEAL,
  STS_MOVE_NO_THREAD, // the chosen kernel had none to give, so to a random one
  STS_MOVE_PLANNED,
  STS_MOVE_COUNT,
} sts_stream_move;

#endif
