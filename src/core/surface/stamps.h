// When each part of the world was last touched by edits of one kind, as a sparse quadtree. A cell's
// signature takes in the stamps under it, so an edit gives just the cells there new signatures.
#ifndef FOLIAGE_SURFACE_STAMPS_H
#define FOLIAGE_SURFACE_STAMPS_H

#include "base/array.h"
#include "base/memory.h"

typedef struct fol_stamp_node {
  uint64_t all, any;    // the latest stamp on all of it, and on any of it
  uint32_t children[4]; // 0 where there is none
} fol_stamp_node;

// Starts zeroed; fol_release() its items.
typedef FOL_ARRAY(fol_stamp_node) fol_stamps;

// The greater stamp stays. It may stamp a margin of `finest` metres, or 1/32 of the region's size.
// False when memory runs out, with some of the region stamped.
bool fol_stamp_region(fol_memory *memory, fol_stamps *stamps, fol_region region, double finest,
                      uint64_t stamp);

// The latest stamp on any of a region, or 0.
uint64_t fol_latest_stamp(const fol_stamps *stamps, fol_region region);

#endif
