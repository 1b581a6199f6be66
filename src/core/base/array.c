// Arrays that grow.
#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool fol_grow_items(void *items_address, size_t *capacity, size_t wanted, size_t item_size) {
  size_t grown = *capacity * 2 > wanted ? *capacity * 2 : wanted;
  if (grown < 8) grown = 8;
  if (grown > SIZE_MAX / 2 / item_size) return false;
  void *items = NULL;
  memcpy(&items, items_address, sizeof items);
  items = realloc(items, grown * item_size);
  if (!items) return false;
  memcpy(items_address, &items, sizeof items);
  *capacity = grown;
  return true;
}
