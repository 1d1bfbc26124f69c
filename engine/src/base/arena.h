// Memory that is handed out piece by piece and freed all at once.
#ifndef STS_BASE_ARENA_H
#define STS_BASE_ARENA_H

#include <stddef.h>

// Starts zeroed.
typedef struct {
  struct sts_arena_block *blocks;
} sts_arena;

// Zeroed, and aligned for any number or pointer. NULL when memory runs out.
void *sts_arena_allocate(sts_arena *arena, size_t count, size_t item_size);
// A copy of `length` bytes, with a zero after them.
char *sts_arena_copy(sts_arena *arena, const char *text, size_t length);
void sts_arena_free(sts_arena *arena);

#endif
