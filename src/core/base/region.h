// Rectangles in plan.
#ifndef FOLIAGE_BASE_REGION_H
#define FOLIAGE_BASE_REGION_H

#include "base/maths.h"
#include "foliage/foliage.h"

#define FOL_NOWHERE ((fol_region){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline fol_region fol_region_around(const double center[3], double half_x, double half_z) {
  return (fol_region){center[0] - half_x, center[2] - half_z, center[0] + half_x,
                      center[2] + half_z};
}

static inline fol_region fol_grow_region(fol_region region, double margin) {
  return (fol_region){region.min_x - margin, region.min_z - margin, region.max_x + margin,
                      region.max_z + margin};
}

static inline fol_region fol_move_region(fol_region region, double x, double z) {
  return (fol_region){region.min_x + x, region.min_z + z, region.max_x + x, region.max_z + z};
}

static inline fol_region fol_join_regions(fol_region a, fol_region b) {
  return (fol_region){FOL_MIN(a.min_x, b.min_x), FOL_MIN(a.min_z, b.min_z),
                      FOL_MAX(a.max_x, b.max_x), FOL_MAX(a.max_z, b.max_z)};
}

// Its min may be above its max where they do not meet.
static inline fol_region fol_clip_region(fol_region a, fol_region b) {
  return (fol_region){FOL_MAX(a.min_x, b.min_x), FOL_MAX(a.min_z, b.min_z),
                      FOL_MIN(a.max_x, b.max_x), FOL_MIN(a.max_z, b.max_z)};
}

static inline bool fol_regions_meet(fol_region a, fol_region b) {
  return a.min_x < b.max_x && b.min_x < a.max_x && a.min_z < b.max_z && b.min_z < a.max_z;
}

static inline bool fol_region_holds(fol_region outer, fol_region inner) {
  return outer.min_x <= inner.min_x && outer.min_z <= inner.min_z && outer.max_x >= inner.max_x &&
         outer.max_z >= inner.max_z;
}

#endif
