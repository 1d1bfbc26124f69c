#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool sts_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
  if (needed > SIZE_MAX / 2 / item_size) return false;
  size_t larger = needed > 2 * *capacity ? needed : 2 * *capacity;
  void *items;
  memcpy(&items, items_address, sizeof items);
  items = realloc(items, larger * item_size);
  if (!items) return false;
  memcpy(items_address, &items, sizeof items);
  *capacity = larger;
  return true;
}
