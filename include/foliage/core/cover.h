// How densely a species covers the ground, at any distance: for colouring terrain, and for maps.
#ifndef FOLIAGE_CORE_COVER_H
#define FOLIAGE_CORE_COVER_H

#include "foliage/core/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MAX_GRID_SIDE 16384u // squares

// Square (i, j) covers x from (column + i) × cell_size, and z from (row + j) × cell_size.
typedef struct fol_density_grid {
  int32_t column, row;
  uint32_t columns, rows;
  double cell_size; // a power of two from 1/8 to 512 m
} fol_density_grid;

// Writes the plants that the rules and paint lead one to expect in each square, per m² of map: the
// grids one after another, row by row. No plant of the species is placed, so the time follows the
// number of squares, and a square's value is the same however it is asked for.
//
// The rules are read at a square's middle or, from 2 m up, at four points. Spacing is a cap on
// density. Where squares are so large that each would hold a plant of some species that others
// keep clear of or grow near, clearance is left out and nearness is an average. Of a mesh, only
// the top counts. Edits to single plants are left out.
bool fol_sample_density(fol_world *world, fol_species_id species, const fol_density_grid *grids,
                        size_t grid_count, float *plants_per_m2);

#ifdef __cplusplus
}
#endif

#endif
