// The trees of Unbalanced Tree Search (Olivier et al., 2006). A node's state is a SHA-1 digest,
// which decides how many children it has and seeds theirs.
#ifndef STS_WORKLOADS_KERNELS_UTS_H
#define STS_WORKLOADS_KERNELS_UTS_H

#include <stdint.h>

typedef struct {
  uint32_t word[5];
} sts_uts_state;

typedef enum { STS_UTS_LINEAR, STS_UTS_FIXED, STS_UTS_BINOMIAL } sts_uts_kind;

typedef struct {
  sts_uts_kind kind;
  uint32_t seed;
  int branching; // b
  int depth;     // d, of a geometric tree; what the depth comes to, of a binomial one
  double q;      // binomial: a node has m children with this probability
  int m;
  int64_t nodes; // the published size
} sts_uts_tree;

enum { STS_UTS_SMALL, STS_UTS_T1, STS_UTS_T3, STS_UTS_T1L, STS_UTS_T3L };

static const sts_uts_tree sts_uts_trees[] = {
    {STS_UTS_LINEAR, 0, 4, 6, 0, 0, 1732},
    {STS_UTS_FIXED, 19, 4, 10, 0, 0, 4130071},
    {STS_UTS_BINOMIAL, 42, 2000, 1572, 0.124875, 8, 4112897},
    {STS_UTS_FIXED, 29, 4, 13, 0, 0, 102181082},
    {STS_UTS_BINOMIAL, 7, 2000, 17844, 0.200014, 5, 111345631},
};

static inline uint32_t sts_uts_rotate(uint32_t bits, int by) {
  return bits << by | bits >> (32 - by);
}

// SHA-1 (FIPS 180-4) of one padded block. Unrolled, the zeros of the padding fold away.
__attribute__((always_inline)) static inline sts_uts_state sts_uts_sha1(uint32_t w[16]) {
  const uint32_t start[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  uint32_t a = start[0], b = start[1], c = start[2], d = start[3], e = start[4];
#pragma GCC unroll 80
  for (int t = 0; t < 80; t++) {
    if (t >= 16)
      w[t % 16] =
          sts_uts_rotate(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
    uint32_t mixed = t < 20   ? (d ^ (b & (c ^ d))) + 0x5a827999
                     : t < 40 ? (b ^ c ^ d) + 0x6ed9eba1
                     : t < 60 ? (b & c) + (d & (b ^ c)) + 0x8f1bbcdc
                              : (b ^ c ^ d) + 0xca62c1d6;
    uint32_t next = e + w[t % 16] + mixed + sts_uts_rotate(a, 5);
    e = d;
    d = c;
    c = sts_uts_rotate(b, 30);
    b = a;
    a = next;
  }
  sts_uts_state digest = {{start[0] + a, start[1] + b, start[2] + c, start[3] + d, start[4] + e}};
  return digest;
}

static inline sts_uts_state sts_uts_root(const sts_uts_tree *tree) {
  uint32_t block[16] = {0, 0, 0, 0, tree->seed, 0x80000000};
  block[15] = 20 * 8;
  return sts_uts_sha1(block);
}

__attribute__((noinline, unused)) static sts_uts_state sts_uts_child(const sts_uts_state *parent,
                                                                     int index) {
  const uint32_t *word = parent->word;
  uint32_t block[16] = {word[0], word[1], word[2], word[3], word[4], (uint32_t)index, 0x80000000};
  block[15] = 24 * 8;
  return sts_uts_sha1(block);
}

static inline int sts_uts_children(const sts_uts_tree *tree, const sts_uts_state *state,
                                   int depth) {
  double u = (double)(state->word[4] & 0x7fffffff) / 2147483648.0;
  if (tree->kind == STS_UTS_BINOMIAL)
    return depth == 0 ? tree->branching : u < tree->q ? tree->m : 0;
  if (depth >= tree->depth) return 0;

  double mean = tree->branching;
  if (tree->kind == STS_UTS_LINEAR) mean *= 1 - (double)depth / tree->depth;
  // floor(ln(1 - u) / ln(1 - p)), without a logarithm.
  double ratio = 1 - 1 / (1 + mean), power = ratio;
  int children = 0;
  for (; children < 100 && 1 - u <= power; children++)
    power *= ratio;
  return children;
}

#endif
