// What a layer's rules beyond slope and altitude come to: how many plants fit, which other layers
// they depend on, and what a cell's signature must take in.
#ifndef FOLIAGE_CELLS_TERMS_H
#define FOLIAGE_CELLS_TERMS_H

#include "cells/layers.h"

void fol_set_claim_terms(const fol_world *world, fol_claim *claim);

// `scale` is the global density scale. Fails if a rule cannot work on the layer's surface.
bool fol_set_layer_terms(const fol_world *world, float scale, fol_layer *layer, fol_error *error);

bool fol_may_have_conditions(const fol_layer *layer);
fol_stance fol_stance_of(const fol_species_def *species);

static inline uint32_t fol_variants_of(const fol_species_def *species) {
  return FOL_MAX(species->variant_count, 1);
}

// Where each variant's lots start, and the last one's end.
void fol_share_lots(const fol_species_def *species, uint32_t lots[FOL_MAX_VARIANTS + 1]);

// ---- Spacing

// In lattice steps, or 0 if the layer's pattern is not tiled.
int32_t fol_tile_side_of(const fol_layer_name *name);

static inline double fol_tile_area(int32_t side) {
  return (double)side * side * FOL_STEP * FOL_STEP;
}

// As in fol_program.
float fol_disc_area(const fol_layer_name *name);

// The greatest density that fits, and the candidates that it takes to reach one.
float fol_capacity_of(const fol_layer_name *name);
float fol_candidate_density(const fol_layer_name *name, float density);

// ---- Marks

// The latest stamps on some ground; 0 where there are none.
typedef struct fol_marks {
  uint64_t paint, struck, shapes, sculpts;
} fol_marks;

fol_marks fol_marks_on(const fol_layer *layer, fol_region region);
uint64_t fol_sign_conditions(uint64_t signature, const fol_layer *layer, fol_marks marks);

// The most density that paint may add in a box.
float fol_most_added(const fol_layer *layer, const fol_box *box);

// ---- Needs

// How far the plants of `other` keep those of `layer` away, and how far they matter to it at all.
float fol_distance_kept(const fol_layer *layer, const fol_layer *other);
double fol_reach_between(const fol_layer *layer, const fol_layer *other);

// No less than any of those in a world.
double fol_longest_reach(const fol_world *world);

// The furthest that one plant can tell on another, through any chain of these layers.
double fol_longest_chain(const fol_world *world, const fol_layers *context);

// The plants of one layer that some ground depends on.
typedef struct fol_need {
  const fol_layer *layer;
  double margin;       // around that ground
  size_t first, count; // where they are kept, once they are generated
} fol_need;

typedef FOL_ARRAY(fol_need) fol_needs;

// Those that meet a region, last first, after fol_locate_layers(). False when memory runs out.
bool fol_list_layers(fol_memory *memory, const fol_layers *layers, fol_region region,
                     fol_needs *list);

// Each before all that it depends on. These two return false when memory runs out.
bool fol_list_needs(fol_memory *memory, const fol_layer *layer, fol_region region,
                    fol_needs *needs);
bool fol_sign_needs(fol_memory *memory, const fol_layer *layer, fol_region region, fol_needs *needs,
                    uint64_t *signature);

#endif
