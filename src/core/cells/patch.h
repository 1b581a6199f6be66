// Patches: the pieces of ground that each have one ranked sequence of candidates. On planes and
// heightfields they are the 512 m squares of a grid fixed to the world. On meshes they are the
// triangles, a large one being cut into tiles.
#ifndef FOLIAGE_CELLS_PATCH_H
#define FOLIAGE_CELLS_PATCH_H

#include "cells/layers.h"

// No triangle with an edge of more lattice steps than this is one patch.
#define FOL_LONGEST_EDGE 250000.0

// A square that is cut in four again and again: the world, or the square that folds onto a
// triangle.
typedef struct fol_sheet {
  const fol_layer *layer;
  uint32_t patch_depth;      // of cuts, at which the parts are patches
  uint32_t triangle, number; // where the mesh keeps it, and where the caller did
} fol_sheet;

// One of the 4^depth parts of a sheet.
typedef struct fol_quad {
  uint32_t depth, u, v;
} fol_quad;

fol_sheet fol_world_sheet(const fol_layer *layer);
fol_sheet fol_triangle_sheet(const fol_layer *layer, uint32_t triangle);

// The quad of the world sheet that holds a point of the lattice.
fol_quad fol_quad_at(uint32_t depth, int64_t x, int64_t z);

// Of its first corner, along the Z-order curve that visits each quad's four parts in turn.
uint64_t fol_place_of_quad(fol_quad quad);

// Holds every candidate of the quad. On the world sheet, at any height.
fol_box fol_quad_box(const fol_sheet *sheet, fol_quad quad);

// The rest take a quad that is a patch, or a part of one.

uint32_t fol_patch_candidates(const fol_sheet *sheet, fol_quad quad, float density);
fol_address fol_patch_address(const fol_sheet *sheet, fol_quad quad);

// What a density multiplies there, and the fraction above which its count rounds up.
void fol_measure_patch(const fol_sheet *sheet, fol_quad quad, float *measure, float *threshold);

// The tiles of spaced points over a box in one patch, and the words that all tiles are made of.
fol_tiling fol_tiles_over(const fol_layer *layer, const fol_box *box);
extern const uint32_t fol_tile_points[];
extern const size_t fol_tile_bytes;

// Where the candidate at an address lands, if there could be one; but for meshes, only in plan.
// Fails only when memory runs out.
bool fol_find_address(fol_memory *memory, const fol_layer *layer, uint64_t address, bool *found,
                      int64_t at[3]);

// Sets the fields that say which candidates a cell holds and where they land, and gives the point
// of the lattice that its positions count from.
void fol_shape_cell(const fol_sheet *sheet, fol_quad quad, const fol_box *box, fol_cell *cell,
                    int64_t base[3]);

// Sets the fields that lead from the lattice to a heightfield's samples.
void fol_map_to_samples(const fol_layer *layer, const int64_t base[3], fol_cell *cell);

#endif
