// Arrays that grow.
#ifndef STS_BASE_ARRAY_H
#define STS_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define STS_COUNT(array) (sizeof(array) / sizeof *(array))

// Makes room for `needed` items in the pointer `items`, whose size_t `capacity` it updates.
// False when memory runs out; the array is then as it was.
#define STS_RESERVE(items, capacity, needed) \
  ((size_t)(needed) <= (capacity) ||         \
   sts_array_grow(&(items), &(capacity), needed, sizeof(__typeof__(*(items)))))

bool sts_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);

#endif
