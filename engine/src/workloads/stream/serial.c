// The serial version of a graph of filters: one loop over plain arrays, which grow as needed. It
// shares the filters' arithmetic with a scheduled run, and nothing else.
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "workloads/stream/filter.h"

typedef struct {
  float *items;
  size_t capacity, head, tail;
} channel;

typedef struct {
  const sts_queue_spec *queues;
  channel *channels;
} wiring;

static channel *channel_of(wiring wires, const sts_filter *filter, sts_side side, int port) {
  return &wires.channels[filter->ports[side][port] - wires.queues];
}

static bool make_room(channel *self, size_t count) {
  size_t length = self->tail - self->head;
  if (self->head > length) {
    memmove(self->items, self->items + self->head, length * sizeof *self->items);
    self->head = 0;
    self->tail = length;
  }
  return STS_RESERVE(self->items, self->capacity, self->tail + count);
}

static bool has_input(wiring wires, const sts_filter *filter) {
  for (int i = 0; i < filter->port_count[STS_INPUT]; i++) {
    const channel *input = channel_of(wires, filter, STS_INPUT, i);
    if ((int64_t)(input->tail - input->head) < filter->ports[STS_INPUT][i]->peek) return false;
  }
  return filter->port_count[STS_INPUT] > 0;
}

static bool fire(wiring wires, const sts_filter *filter, int64_t index, sts_checksum *output) {
  sts_firing firing = {.index = index};
  int inputs = filter->port_count[STS_INPUT], outputs = filter->port_count[STS_OUTPUT];
  for (int i = 0; i < outputs; i++) {
    channel *out = channel_of(wires, filter, STS_OUTPUT, i);
    if (!make_room(out, (size_t)filter->ports[STS_OUTPUT][i]->push)) return false;
    firing.out[i] = out->items + out->tail;
  }
  for (int i = 0; i < inputs; i++) {
    channel *in = channel_of(wires, filter, STS_INPUT, i);
    firing.in[i] = in->items + in->head;
    in->head += (size_t)filter->ports[STS_INPUT][i]->pop;
    if (!outputs) sts_checksum_add(output, firing.in[i], filter->ports[STS_INPUT][i]->pop);
  }
  if (outputs) filter->apply(filter, &firing);
  for (int i = 0; i < outputs; i++)
    if (!(firing.skipped >> i & 1))
      channel_of(wires, filter, STS_OUTPUT, i)->tail += (size_t)filter->ports[STS_OUTPUT][i]->push;
  return true;
}

bool sts_run_filters_serially(const sts_stream_job *job, sts_checksum *outputs) {
  wiring wires = {job->rates, calloc((size_t)job->queue_count, sizeof(channel))};
  if (!wires.channels) return false;
  bool ok = true, fired = true;
  for (int i = 0; ok && i < job->queue_count; i++) {
    channel *self = &wires.channels[i];
    self->tail = (size_t)wires.queues[i].initial;
    self->capacity = self->tail + 1;
    self->items = calloc(self->capacity, sizeof *self->items);
    ok = self->items;
  }
  for (int64_t pass = 0; ok && fired; pass++) {
    fired = false;
    for (int i = 0; ok && i < job->kernel_count; i++) {
      const sts_filter *filter = job->program->kernels[job->first_kernel + i].context;
      for (bool due = pass < filter->firings; ok && (due || has_input(wires, filter));
           due = false) {
        ok = fire(wires, filter, pass, &outputs[i]);
        fired = true;
      }
    }
  }
  for (int i = 0; i < job->queue_count; i++)
    free(wires.channels[i].items);
  free(wires.channels);
  return ok;
}
