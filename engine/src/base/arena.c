#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

enum { BLOCK_ALIGNMENT = 8 };

// AddressSanitizer sees an overrun only at the end of a block, so there each piece is one.
#if __has_feature(address_sanitizer)
enum { ALIGNMENT = 1, FIRST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { ALIGNMENT = BLOCK_ALIGNMENT, FIRST_BLOCK = 512, LARGEST_BLOCK = 1 << 20 };
#endif

typedef struct sts_arena_block {
  struct sts_arena_block *next;
  size_t used, size;
  _Alignas(BLOCK_ALIGNMENT) char bytes[];
} block;

static block *add_block(sts_arena *arena, size_t needed) {
  block *current = arena->blocks;
  size_t size = current ? 2 * current->size : FIRST_BLOCK;
  if (size > LARGEST_BLOCK) size = LARGEST_BLOCK;
  bool oversize = needed > size;
  block *added = calloc(1, sizeof *added + (oversize ? needed : size));
  if (!added) return NULL;
  added->size = oversize ? needed : size;
  // A block made for one large piece goes second, so that the room left in the first is not lost.
  block **link = oversize && current ? &current->next : &arena->blocks;
  added->next = *link;
  *link = added;
  return added;
}

void *sts_arena_allocate(sts_arena *arena, size_t count, size_t item_size) {
  if (item_size && count > SIZE_MAX / 4 / item_size) return NULL;
  size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  block *current = arena->blocks;
  if (!current || current->size - current->used < size) current = add_block(arena, size);
  if (!current) return NULL;
  current->used += size;
  return current->bytes + current->used - size;
}

char *sts_arena_copy(sts_arena *arena, const char *text, size_t length) {
  char *copy = sts_arena_allocate(arena, length + 1, 1);
  if (copy && length) memcpy(copy, text, length);
  return copy;
}

void sts_arena_free(sts_arena *arena) {
  while (arena->blocks) {
    block *next = arena->blocks->next;
    free(arena->blocks);
    arena->blocks = next;
  }
}
