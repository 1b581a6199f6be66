// Finding the volumes near a place, in time that does not grow with the number that are far away.
// Each is filed under the square that holds its center, in a grid at least as coarse as it is wide.
#ifndef FOLIAGE_WORLD_VOLUME_INDEX_H
#define FOLIAGE_WORLD_VOLUME_INDEX_H

#include "base/registry.h"

enum { FOL_VOLUME_LEVELS = 20 };

// One allocation, with the def's names after it.
typedef struct fol_volume {
  fol_volume_def def;
  uint32_t id;
  uint64_t square;
  struct fol_volume *next; // in its bucket
} fol_volume;

// Starts zeroed; fol_release() its buckets.
typedef struct fol_volume_index {
  fol_volume **buckets;
  size_t bucket_count; // a power of two
  uint32_t level_counts[FOL_VOLUME_LEVELS];
} fol_volume_index;

// Makes room for one more than `volumes`, which are those that it holds.
bool fol_grow_volume_index(fol_memory *memory, fol_volume_index *index,
                           const fol_registry *volumes);
void fol_index_volume(fol_volume_index *index, fol_volume *volume);
void fol_unindex_volume(fol_volume_index *index, const fol_volume *volume);

// Visits each volume that meets the region, in no set order, until `visit` returns false.
bool fol_visit_volumes(const fol_volume_index *index, const fol_registry *volumes,
                       fol_region region, bool (*visit)(void *context, const fol_volume *volume),
                       void *context);

#endif
