#include "workloads/stream/synthetic.h"

#include "base/text.h"
#include "workloads/support.h"

static uint64_t first_digest(const sts_filter *filter, int64_t index) {
  const sts_synthetic *kernel = filter->data;
  return sts_input_bits(kernel->salt, filter->port_count[STS_INPUT] ? 0 : (uint64_t)index);
}

static uint64_t digest_input(const sts_filter *filter, int input, const void *items,
                             uint64_t digest) {
  return sts_hash_bytes(digest, items,
                        (size_t)filter->ports[STS_INPUT][input]->peek * sizeof(float));
}

static double draw(uint64_t digest, int which) {
  return (double)(sts_input_bits(digest, (uint64_t)which) >> 11) * 0x1p-53;
}

static bool pushes(const sts_filter *filter, int output, uint64_t digest) {
  return draw(digest, 1 + output) < ((const sts_synthetic *)filter->data)->chances[output];
}

static void fill(const sts_filter *filter, int output, float *items, uint64_t digest) {
  for (int64_t i = 0; i < filter->ports[STS_OUTPUT][output]->push; i++)
    items[i] = (float)(sts_input_bits(~digest, (uint64_t)(i * STS_MAX_PORTS + output)) >> 40);
}

// Like Fig. 3, it works between its pops and its pushes, and so needs its ticket to push.
STS_KERNEL(synthetic, (int i; uint64_t digest; sts_access in, out)) {
  const sts_filter *filter = sts_kernel_context(thread);
  const sts_synthetic *kernel = filter->data;
  const sts_queue_spec *const *inputs = filter->ports[STS_INPUT];
  STS_KERNEL_BEGIN;
  f->digest = first_digest(filter, sts_kernel_firing(thread));
  for (f->i = 0; f->i < filter->port_count[STS_INPUT]; f->i++) {
    STS_RESERVE_PEEK_POP(f->in, f->i, inputs[f->i]->peek, inputs[f->i]->pop);
    f->digest = digest_input(filter, f->i, f->in.items, f->digest);
    if (!filter->port_count[STS_OUTPUT])
      sts_checksum_add(filter->output, f->in.items, inputs[f->i]->pop);
    STS_COMMIT_PEEK_POP(f->in);
  }
  sts_kernel_work(thread, (sts_ns)((double)kernel->work *
                                   (1 + kernel->variability * (2 * draw(f->digest, 0) - 1))));
  for (f->i = 0; f->i < filter->port_count[STS_OUTPUT]; f->i++) {
    if (pushes(filter, f->i, f->digest)) {
      STS_RESERVE_PUSH(f->out, f->i, filter->ports[STS_OUTPUT][f->i]->push);
      fill(filter, f->i, f->out.items, f->digest);
      STS_COMMIT_PUSH(f->out);
    } else {
      STS_CONSUME_TICKET(STS_OUTPUT, f->i);
    }
  }
  STS_KERNEL_END;
}

static void apply_serially(const sts_filter *filter, sts_firing *firing) {
  uint64_t digest = first_digest(filter, firing->index);
  for (int i = 0; i < filter->port_count[STS_INPUT]; i++)
    digest = digest_input(filter, i, firing->in[i], digest);
  for (int i = 0; i < filter->port_count[STS_OUTPUT]; i++) {
    fill(filter, i, firing->out[i], digest);
    firing->skipped |= (uint32_t)!pushes(filter, i, digest) << i;
  }
}

sts_filter sts_synthetic_filter(const sts_synthetic *kernel) {
  return (sts_filter){kernel->name,
                      apply_serially,
                      kernel,
                      .operations = (double)kernel->work,
                      .sequential = !kernel->parallel,
                      .code = &synthetic};
}
