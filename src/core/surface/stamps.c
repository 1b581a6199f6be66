// When each part of the world was last touched.
#include "surface/stamps.h"

#include "base/region.h"

#define WORLD_HALF 0x1p24

static const fol_region world = {-WORLD_HALF, -WORLD_HALF, WORLD_HALF, WORLD_HALF};

static fol_region quarter(fol_region square, int child) {
  double x = (square.min_x + square.max_x) / 2, z = (square.min_z + square.max_z) / 2;
  *(child & 1 ? &square.min_x : &square.max_x) = x;
  *(child & 2 ? &square.min_z : &square.max_z) = z;
  return square;
}

static bool stamp_node(fol_memory *memory, fol_stamps *stamps, uint32_t node, fol_region square,
                       fol_region region, double finest, uint64_t stamp) {
  double size = FOL_MAX(region.max_x - region.min_x, region.max_z - region.min_z);
  stamps->items[node].any = FOL_MAX(stamps->items[node].any, stamp);
  if (square.max_x - square.min_x <= FOL_MAX(finest, size / 32) ||
      fol_region_holds(region, square)) {
    stamps->items[node].all = FOL_MAX(stamps->items[node].all, stamp);
    return true;
  }
  for (int child = 0; child < 4; child++) {
    if (!fol_regions_meet(quarter(square, child), region)) continue;
    if (!stamps->items[node].children[child]) {
      if (!fol_push_in(memory, stamps, (fol_stamp_node){0})) return false;
      stamps->items[node].children[child] = (uint32_t)stamps->count - 1;
    }
    if (!stamp_node(memory, stamps, stamps->items[node].children[child], quarter(square, child),
                    region, finest, stamp))
      return false;
  }
  return true;
}

bool fol_stamp_region(fol_memory *memory, fol_stamps *stamps, fol_region region, double finest,
                      uint64_t stamp) {
  return (stamps->count || fol_push_in(memory, stamps, (fol_stamp_node){0})) &&
         stamp_node(memory, stamps, 0, world, region, finest, stamp);
}

static uint64_t latest_in(const fol_stamps *stamps, const fol_stamp_node *node, fol_region square,
                          fol_region region, uint64_t latest) {
  if (node->any <= latest || !fol_regions_meet(square, region)) return latest;
  if (fol_region_holds(region, square)) return node->any;
  latest = FOL_MAX(latest, node->all);
  for (int child = 0; child < 4; child++)
    if (node->children[child])
      latest = latest_in(stamps, &stamps->items[node->children[child]], quarter(square, child),
                         region, latest);
  return latest;
}

uint64_t fol_latest_stamp(const fol_stamps *stamps, fol_region region) {
  return stamps->count ? latest_in(stamps, stamps->items, world, region, 0) : 0;
}
