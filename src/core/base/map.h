// A hash table from 64-bit keys to places in an array that is kept elsewhere.
#ifndef FOLIAGE_BASE_MAP_H
#define FOLIAGE_BASE_MAP_H

#include "base/memory.h"

#define FOL_ABSENT UINT32_MAX

typedef struct fol_map_entry {
  uint64_t key;
  uint32_t place;
} fol_map_entry;

// Starts zeroed; fol_release() its entries.
typedef struct fol_map {
  fol_map_entry *entries;
  size_t capacity; // a power of two
} fol_map;

// Makes room for `count` keys in all. False when memory runs out.
bool fol_fit_map(fol_memory *memory, fol_map *map, size_t count);
void fol_clear_map(fol_map *map);
void fol_map_put(fol_map *map, uint64_t key, uint32_t place);
void fol_map_remove(fol_map *map, uint64_t key);
uint32_t fol_map_get(const fol_map *map, uint64_t key);

#endif
