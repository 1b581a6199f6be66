// The rules, regrouped by pattern. A layer is one species and seed on one surface; each volume that
// grows it there has a claim on part of it.
#ifndef FOLIAGE_CELLS_LAYERS_H
#define FOLIAGE_CELLS_LAYERS_H

#include "base/array.h"
#include "base/region.h"
#include "surface/surface.h"

// Half-open, in lattice steps from a layer's origin.
typedef struct fol_box {
  int64_t min[3], max[3];
} fol_box;

// What tells one layer from another.
typedef struct fol_layer_name {
  const fol_species_def *species;
  fol_surface *surface; // null for a plane
  double plane_height;
  uint32_t species_id, seed;
  uint32_t depth; // in a context: above that of all that it depends on

} fol_layer_name;

typedef struct fol_claim {
  fol_box box;
  float min_level, max_level; // as in fol_filter
  float density;              // that fits; 0 in the claim that paint has on bare ground
  float asked;
  uint32_t volume_id;
  const fol_volume_def *volume;
  bool included;  // whether a shape that includes acts on it
  uint64_t terms; // a hash of what only programs read
  fol_layer_name layer;
} fol_claim;

typedef struct fol_layer {
  fol_layer_name name;
  uint32_t kind; // FOL_ON_…
  double origin[3];
  uint64_t pattern_key;
  uint64_t id_key; // a plant's id is this XOR its address in the layer
  fol_ground ground;
  fol_habit habit;
  const fol_reader *reader; // if the engine keeps the heights
  const fol_claim *claims;
  size_t claim_count;
  fol_box bounds;                   // of the claims, in plan
  fol_region span;                  // the same, in the world
  const fol_locator *claim_locator; // if it has many, after fol_locate_layers()

  // For the rules beyond slope and altitude.
  const fol_world *world;
  const struct fol_canvas *canvas;  // if it has edits
  const struct fol_layers *context; // if it depends on other plants: their layers, in order
  bool ruled, dependent;            // whether all its cells have programs; whether it has a context
  uint64_t terms;                   // a hash of what they read of the species
  float paint_scale;
  float neighbour_density;
  int32_t tile_side;   // lattice steps, if it is spaced and not on a mesh
  int32_t sink_margin; // likewise
  fol_stance stance;

  const fol_plant *by_hand; // for FOL_BY_HAND, which has no claims
  size_t hand_count;
} fol_layer;

// Which claims to take.
typedef struct fol_selection {
  fol_region region;             // those of the volumes that meet it
  fol_volume_id volume;          // or, if not null, those of this one
  const fol_species_id *species; // if not null, only these
  size_t species_count;
  bool rules_only;   // leaves out plants by hand
  double hand_inset; // or those within this of the region's edge

} fol_selection;

// Sorted by species name, seed and surface, so that the order of adding things does not show.
typedef struct fol_layers {
  FOL_ARRAY(fol_layer) layers;
  FOL_ARRAY(fol_claim) claims;
  FOL_ARRAY(fol_plant) by_hand;
  struct fol_layers *context; // all that they may depend on, with the global density at 1 or more

  FOL_ARRAY(fol_locator) locators; // after fol_locate_layers(), the first is of the layers
  FOL_ARRAY(fol_location) locations;
  double longest_reach; // in a context, no less than any fol_reach_between() two layers

  uint64_t revision; // of the world that they were built from; 0 if that failed
  fol_region region; // that they serve: everywhere, if the selection's left nothing out
} fol_layers;

bool fol_build_layers(const fol_world *world, const fol_selection *selection, fol_layers *layers,
                      fol_error *error);
void fol_free_layers(fol_layers *layers);

// Of two layers of one species. With spacing, the first has the right of way.
int fol_compare_patterns(const fol_layer_name *a, const fol_layer_name *b);

uint64_t fol_id_key_of(const fol_layer_name *name);
bool fol_counts_per_triangle(const fol_layer_name *name);
bool fol_is_selected(const fol_selection *selection, uint32_t species);

// Holds all of a layer's claims, in plan.
fol_box fol_span_of_claims(const fol_layer *layer);

// Files the layers and their claims, for those who ask of many small places. False when memory runs
// out.
bool fol_locate_layers(fol_memory *memory, fol_layers *layers);

// Visits those that meet a box in plan, in no set order, until `visit` returns false.
bool fol_visit_claims(const fol_layer *layer, const fol_box *box, fol_visitor *visit,
                      void *context);

static inline fol_habit fol_habit_of(const fol_species_def *species) {
  bool leans = species->tilt > 0 || (species->align_to_surface && species->alignment > 0);
  return (fol_habit){species->min_scale, species->max_scale, leans, species->random_yaw};
}

// In metres from the lattice's origin, and in the world.
static inline fol_region fol_region_of_box(const fol_box *box) {
  return (fol_region){(double)box->min[0] * FOL_STEP, (double)box->min[2] * FOL_STEP,
                      (double)box->max[0] * FOL_STEP, (double)box->max[2] * FOL_STEP};
}

static inline fol_region fol_region_in_world(const fol_layer *layer, const fol_box *box) {
  return fol_move_region(fol_region_of_box(box), layer->origin[0], layer->origin[2]);
}

// Along one axis, and held to what a 64-bit integer can take.
double fol_steps_from(double origin, double coordinate);

// The lattice points of a region, at any height.
fol_box fol_box_of_region(const double origin[3], fol_region region);

static inline bool fol_overlap_in_plan(const fol_box *a, const fol_box *b) {
  return a->min[0] < b->max[0] && b->min[0] < a->max[0] && a->min[2] < b->max[2] &&
         b->min[2] < a->max[2];
}

// Has no width where they do not meet.
static inline fol_box fol_intersect(fol_box a, const fol_box *b) {
  for (int axis = 0; axis < 3; axis++) {
    a.min[axis] = FOL_CLAMP(a.min[axis], b->min[axis], b->max[axis]);
    a.max[axis] = FOL_CLAMP(a.max[axis], a.min[axis], b->max[axis]);
  }
  return a;
}

static inline fol_box fol_join_boxes(fol_box a, const fol_box *b) {
  for (int axis = 0; axis < 3; axis++) {
    a.min[axis] = FOL_MIN(a.min[axis], b->min[axis]);
    a.max[axis] = FOL_MAX(a.max[axis], b->max[axis]);
  }
  return a;
}

static inline double fol_plan_area(const fol_box *box) {
  return (double)(box->max[0] - box->min[0]) * (double)(box->max[2] - box->min[2]);
}

// Holds every plant on triangles of these bounds.
fol_box fol_box_of_triangles(const fol_triangle_bounds *bounds);

#endif
