// A hash table with open addressing.
#include "base/map.h"

#include <string.h>

static size_t home_of(uint64_t key) {
  return (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15u >> 32);
}

static fol_map_entry *entry_for(const fol_map *map, uint64_t key) {
  size_t mask = map->capacity - 1, at = home_of(key);
  while (map->entries[at & mask].place != FOL_ABSENT && map->entries[at & mask].key != key) at++;
  return &map->entries[at & mask];
}

void fol_clear_map(fol_map *map) {
  if (map->entries) memset(map->entries, 0xff, map->capacity * sizeof *map->entries);
}

void fol_map_put(fol_map *map, uint64_t key, uint32_t place) {
  *entry_for(map, key) = (fol_map_entry){key, place};
}

// Later entries of the run move back into the gap, unless that would put them before their homes.
void fol_map_remove(fol_map *map, uint64_t key) {
  if (fol_map_get(map, key) == FOL_ABSENT) return;
  size_t mask = map->capacity - 1, gap = (size_t)(entry_for(map, key) - map->entries);
  for (size_t at = (gap + 1) & mask; map->entries[at].place != FOL_ABSENT; at = (at + 1) & mask)
    if (((at - home_of(map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
      map->entries[gap] = map->entries[at];
      gap = at;
    }
  map->entries[gap].place = FOL_ABSENT;
}

uint32_t fol_map_get(const fol_map *map, uint64_t key) {
  return map->entries ? entry_for(map, key)->place : FOL_ABSENT;
}

bool fol_fit_map(fol_memory *memory, fol_map *map, size_t count) {
  if (2 * count < map->capacity) return true;
  fol_map grown = {.capacity = 64};
  while (grown.capacity <= 2 * count) grown.capacity *= 2;
  grown.entries = fol_allocate(memory, grown.capacity * sizeof *grown.entries);
  if (!grown.entries) return false;
  fol_clear_map(&grown);
  for (size_t i = 0; i < map->capacity; i++)
    if (map->entries[i].place != FOL_ABSENT)
      fol_map_put(&grown, map->entries[i].key, map->entries[i].place);
  fol_release(map->entries);
  *map = grown;
  return true;
}
