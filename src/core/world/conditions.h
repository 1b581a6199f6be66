// A world's masks and shapes, and how its species depend on one another.
#ifndef FOLIAGE_WORLD_CONDITIONS_H
#define FOLIAGE_WORLD_CONDITIONS_H

#include "base/locator.h"
#include "base/region.h"

// One allocation. It has two columns and rows at least, and voids are FOL_VOID_SAMPLE.
typedef struct fol_mask {
  uint64_t serial; // the world's revision when it was added
  const char *name, *mesh;
  uint32_t columns, rows;
  fol_region extent;
  float values[]; // and one to spare
} fol_mask;

enum { FOL_STRETCH_EDGES = 128 };

// One allocation. A box is kept as a polygon, and a circle as a path of one point.
typedef struct fol_shape {
  bool closed, include;
  float radius, falloff;
  fol_region reach;
  uint32_t volume;
  uint32_t species_count, point_count;
  const char **species;
  fol_region *stretches; // the bounds of each FOL_STRETCH_EDGES edges
  uint32_t id;
  fol_location location;
  // In its volume's list, or the world's of those that include. `link` points to it, or is null.
  struct fol_shape *next, **link;
  double points[][2];
} fol_shape;

// There is an edge from each point. A path's last has no length.
static inline const double *fol_end_of_edge(const fol_shape *shape, uint32_t edge) {
  if (edge + 1 < shape->point_count) return shape->points[edge + 1];
  return shape->points[shape->closed ? 0 : edge];
}

static inline fol_region fol_bounds_of_edge(const fol_shape *shape, uint32_t edge) {
  const double *from = shape->points[edge], *to = fol_end_of_edge(shape, edge);
  return (fol_region){FOL_MIN(from[0], to[0]), FOL_MIN(from[1], to[1]), FOL_MAX(from[0], to[0]),
                      FOL_MAX(from[1], to[1])};
}

bool fol_shape_acts_on(const fol_shape *shape, uint32_t volume, const char *species);

// Whether any shape that includes acts on a species in a volume.
bool fol_is_included(const fol_world *world, uint32_t volume, const char *species);

bool fol_check_conditions(fol_error *error, const fol_species_def *def);

// How far `other` keeps `species` away, or 0 if it does not.
float fol_clearance_from(const fol_species_def *species, const fol_species_def *other);
bool fol_grows_near(const fol_species_def *species, const fol_species_def *other);

typedef struct fol_standing {
  uint32_t depth;   // more than that of all that it depends on
  uint32_t clearer; // the place of the species whose clearance comes just before its own, if any
  bool affects;     // whether any plant depends on its plants
} fol_standing;

// One for each place in the registry: fol_release() them. Null if they go round in a cycle.
fol_standing *fol_order_species(const fol_world *world, fol_error *error);

#endif
