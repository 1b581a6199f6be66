// Finding the things near a place.
#include "base/locator.h"

#include "base/region.h"

#define FINEST_SIDE 32.0 // metres; the coarsest level's one square is the whole world

static double side_of(uint32_t level) { return FINEST_SIDE * (1u << level); }

static double in_world(double coordinate) {
  return FOL_CLAMP(coordinate, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE);
}

static uint64_t place_along(uint32_t level, double coordinate) {
  return (uint64_t)((in_world(coordinate) + FOL_MAX_COORDINATE) / side_of(level));
}

static uint64_t square_at(uint32_t level, uint64_t x, uint64_t z) {
  return x << 32 | z << 8 | level;
}

static fol_location **bucket_of(const fol_locator *locator, uint64_t square) {
  return &locator->buckets[fol_hash(0, square) & (locator->bucket_count - 1)];
}

static void link_in(const fol_locator *locator, fol_location *location) {
  location->link = bucket_of(locator, location->square);
  location->next = *location->link;
  if (location->next) location->next->link = &location->next;
  *location->link = location;
}

void fol_file(fol_locator *locator, fol_location *location, fol_region region, void *thing) {
  const double min[2] = {in_world(region.min_x), in_world(region.min_z)},
               max[2] = {in_world(region.max_x), in_world(region.max_z)};
  uint32_t level = 0;
  while (side_of(level) < FOL_MAX(max[0] - min[0], max[1] - min[1])) level++;
  *location = (fol_location){region, thing,
                             .square = square_at(level, place_along(level, (min[0] + max[0]) / 2),
                                                 place_along(level, (min[1] + max[1]) / 2))};
  link_in(locator, location);
  locator->level_counts[level]++;
  locator->count++;
}

void fol_unfile(fol_locator *locator, const fol_location *location) {
  *location->link = location->next;
  if (location->next) location->next->link = location->link;
  locator->level_counts[location->square & 0xff]--;
  locator->count--;
}

bool fol_fit_locator(fol_memory *memory, fol_locator *locator, size_t count) {
  if (count <= locator->bucket_count) return true;
  fol_locator grown = *locator;
  for (grown.bucket_count = 4; grown.bucket_count < count;) grown.bucket_count *= 2;
  grown.buckets = fol_allocate_zeroed(memory, grown.bucket_count * sizeof(void *));
  if (!grown.buckets) return false;
  for (size_t i = 0; i < locator->bucket_count; i++)
    for (fol_location *each = locator->buckets[i], *next = NULL; each; each = next) {
      next = each->next;
      link_in(&grown, each);
    }
  fol_release(locator->buckets);
  *locator = grown;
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

static uint64_t count_squares(const fol_locator *locator, fol_region region) {
  uint64_t total = 0;
  for (uint32_t level = 0; level < FOL_LOCATOR_LEVELS; level++) {
    if (!locator->level_counts[level]) continue;
    squares near = squares_near(level, region);
    total += (near.last_x - near.first_x + 1) * (near.last_z - near.first_z + 1);
  }
  return total;
}

bool fol_visit(const fol_locator *locator, fol_region region, fol_visitor *visit, void *context) {
  bool going = true;
  if (locator->bucket_count <= 16 || count_squares(locator, region) > locator->bucket_count) {
    for (size_t i = 0; i < locator->bucket_count; i++)
      for (const fol_location *each = locator->buckets[i]; going && each; each = each->next)
        going = !fol_regions_meet(region, each->region) || visit(context, each->thing);
    return going;
  }
  for (uint32_t level = 0; level < FOL_LOCATOR_LEVELS; level++) {
    if (!locator->level_counts[level]) continue;
    squares near = squares_near(level, region);
    for (uint64_t z = near.first_z; z <= near.last_z; z++)
      for (uint64_t x = near.first_x; x <= near.last_x; x++) {
        uint64_t square = square_at(level, x, z);
        for (const fol_location *each = *bucket_of(locator, square); going && each;
             each = each->next)
          going = each->square != square || !fol_regions_meet(region, each->region) ||
                  visit(context, each->thing);
      }
  }
  return going;
}
