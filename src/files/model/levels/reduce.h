// Making a model of fewer triangles from its pieces: simplified, thinned, and the rest grown.
#ifndef FOLIAGE_LEVELS_REDUCE_H
#define FOLIAGE_LEVELS_REDUCE_H

#include "model/levels/pieces.h"
#include "model/model.h"

// What is left of one piece.
typedef struct fol_remnant {
  uint32_t index_count; // 0 if it is thinned away
  float area;           // that it should have, to make up for those that are
} fol_remnant;

typedef struct fol_reduction {
  const fol_pieces *pieces;
  float pixel;       // metres, at the largest size that the level is seen at
  uint32_t *indices; // laid out as the pieces' are
  fol_remnant *remnants;
  uint32_t index_count;
} fol_reduction;

// Comes as near to `triangles` as will not be plain to see. Each function is false when memory runs
// out; free the reduction either way.
bool fol_reduce(const fol_pieces *pieces, uint32_t triangles, float pixel,
                fol_reduction *reduction);
void fol_free_reduction(fol_reduction *reduction);

enum { FOL_FROM_SIDE, FOL_FROM_ABOVE, FOL_ASPECTS };

// A model with `growth` times the area that the remnants ask for, as seen each way. It stays inside
// the box of the one that was split, and borrows its images.
bool fol_build_level(const fol_reduction *reduction, const double growth[FOL_ASPECTS],
                     fol_model *level);

#endif
