#include "trace/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"

static uint32_t *slot_for(const sts_names *names, const char *text) {
  for (uint64_t hash = sts_hash_text(STS_HASH_START, text);; hash++) {
    uint32_t *slot = &names->slots[hash & (names->slot_count - 1)];
    if (!*slot || strcmp(names->texts[*slot - 1], text) == 0) return slot;
  }
}

static bool grow_slots(sts_names *names) {
  size_t count = names->slot_count ? 2 * names->slot_count : 64;
  uint32_t *slots = calloc(count, sizeof *slots);
  if (!slots) return false;
  free(names->slots);
  names->slots = slots;
  names->slot_count = count;
  for (uint32_t id = 0; id < names->count; id++)
    *slot_for(names, names->texts[id]) = id + 1;
  return true;
}

uint32_t sts_names_intern(sts_names *names, const char *text) {
  if (2 * names->count >= names->slot_count && !grow_slots(names)) return STS_NONE;
  uint32_t *slot = slot_for(names, text);
  if (*slot) return *slot - 1;
  if (!STS_RESERVE(names->texts, names->capacity, names->count + 1)) return STS_NONE;
  names->texts[names->count] = strdup(text);
  if (!names->texts[names->count]) return STS_NONE;
  *slot = (uint32_t)++names->count;
  return *slot - 1;
}

uint32_t sts_names_find(const sts_names *names, const char *text) {
  uint32_t slot = names->slot_count ? *slot_for(names, text) : 0;
  return slot ? slot - 1 : STS_NONE;
}

void sts_names_destroy(sts_names *names) {
  for (size_t id = 0; id < names->count; id++)
    free(names->texts[id]);
  free(names->texts);
  free(names->slots);
}
