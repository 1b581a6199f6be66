// Finding the volumes near a place.
#include "world/volume_index.h"

#include "base/region.h"

#include <string.h>

#define FINEST_SIDE 128.0 // metres; the coarsest level's one square is the whole world

static double side_of(uint32_t level) { return FINEST_SIDE * (1u << level); }

static uint64_t place_along(uint32_t level, double coordinate) {
  double shifted =
      FOL_CLAMP(coordinate, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE) + FOL_MAX_COORDINATE;
  return (uint64_t)(shifted / side_of(level));
}

static uint64_t square_at(uint32_t level, uint64_t x, uint64_t z) {
  return x << 32 | z << 8 | level;
}

static fol_volume **bucket_of(const fol_volume_index *index, uint64_t square) {
  return &index->buckets[fol_hash(0, square) & (index->bucket_count - 1)];
}

void fol_index_volume(fol_volume_index *index, fol_volume *volume) {
  const double *center = volume->def.center, *half = volume->def.half_extents;
  uint32_t level = 0;
  while (level + 1 < FOL_VOLUME_LEVELS && side_of(level) < 2 * FOL_MAX(half[0], half[2])) level++;
  volume->square = square_at(level, place_along(level, center[0]), place_along(level, center[2]));
  fol_volume **bucket = bucket_of(index, volume->square);
  volume->next = *bucket;
  *bucket = volume;
  index->level_counts[level]++;
}

void fol_unindex_volume(fol_volume_index *index, const fol_volume *volume) {
  fol_volume **link = bucket_of(index, volume->square);
  while (*link != volume) link = &(*link)->next;
  *link = volume->next;
  index->level_counts[volume->square & 0xff]--;
}

bool fol_grow_volume_index(fol_memory *memory, fol_volume_index *index,
                           const fol_registry *volumes) {
  if (volumes->entries.count < index->bucket_count) return true;
  size_t count = FOL_MAX(2 * index->bucket_count, 16);
  fol_volume **buckets = fol_allocate_zeroed(memory, count * sizeof(void *));
  if (!buckets) return false;
  fol_release(index->buckets);
  *index = (fol_volume_index){buckets, count, {0}};
  for (size_t i = 0; i < volumes->entries.count; i++)
    fol_index_volume(index, volumes->entries.items[i].thing);
  return true;
}

typedef struct squares {
  uint64_t first_x, first_z, last_x, last_z;
} squares;

static squares squares_near(uint32_t level, fol_region region) {
  region = fol_grow_region(region, side_of(level) / 2);
  return (squares){place_along(level, region.min_x), place_along(level, region.min_z),
                   place_along(level, region.max_x), place_along(level, region.max_z)};
}

static bool meets(const fol_volume *volume, fol_region region) {
  const fol_volume_def *def = &volume->def;
  return fol_regions_meet(
      region, fol_region_around(def->center, def->half_extents[0], def->half_extents[2]));
}

static uint64_t count_squares(const fol_volume_index *index, fol_region region) {
  uint64_t total = 0;
  for (uint32_t level = 0; level < FOL_VOLUME_LEVELS; level++) {
    if (!index->level_counts[level]) continue;
    squares near = squares_near(level, region);
    total += (near.last_x - near.first_x + 1) * (near.last_z - near.first_z + 1);
  }
  return total;
}

bool fol_visit_volumes(const fol_volume_index *index, const fol_registry *volumes,
                       fol_region region, bool (*visit)(void *context, const fol_volume *volume),
                       void *context) {
  bool going = true;
  if (count_squares(index, region) > volumes->entries.count) {
    for (size_t i = 0; going && i < volumes->entries.count; i++) {
      const fol_volume *volume = volumes->entries.items[i].thing;
      going = !meets(volume, region) || visit(context, volume);
    }
    return going;
  }
  for (uint32_t level = 0; level < FOL_VOLUME_LEVELS; level++) {
    squares near = squares_near(level, region);
    for (uint64_t z = near.first_z; index->level_counts[level] && z <= near.last_z; z++)
      for (uint64_t x = near.first_x; x <= near.last_x; x++) {
        uint64_t square = square_at(level, x, z);
        for (const fol_volume *volume = *bucket_of(index, square); going && volume;
             volume = volume->next)
          going = volume->square != square || !meets(volume, region) || visit(context, volume);
      }
  }
  return going;
}
