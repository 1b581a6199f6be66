// Arrays that grow.
#include "base/array.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool fol_grow_items(fol_memory *memory, void *items_address, size_t *capacity, size_t wanted,
                    size_t item_size) {
  size_t grown = *capacity * 2 > wanted ? *capacity * 2 : wanted;
  if (grown < 8) grown = 8;
  if (grown > SIZE_MAX / 2 / item_size) return false;
  void *items = NULL;
  memcpy(&items, items_address, sizeof items);
  void *moved =
      memory ? fol_allocate(memory, grown * item_size) : realloc(items, grown * item_size);
  if (!moved) return false;
  if (memory && items) {
    memcpy(moved, items, *capacity * item_size);
    fol_release(items);
  }
  memcpy(items_address, &moved, sizeof moved);
  *capacity = grown;
  return true;
}
