// A model taken apart into its leaves, twigs and solids, each of which can be reduced alone.
#ifndef FOLIAGE_LEVELS_PIECES_H
#define FOLIAGE_LEVELS_PIECES_H

#include "base/array.h"
#include "base/maths.h"
#include "foliage/files.h"

// Triangles of one part that hang together.
typedef struct fol_piece {
  uint32_t part;
  uint32_t first_vertex, vertex_count;
  uint32_t first_index, index_count; // the indices count from the piece's first vertex
  fol_vec3 center;
  float area, length; // the length is its box's diagonal
  float share;        // of its part's area
  float rank;         // 0 to 1: the pieces below any rank are spread evenly over their part
  bool limb;          // a trunk, twig or boulder: it grows thicker, where a leaf grows larger
  bool sheet;         // small and open, as a modelled leaf is
  bool faceted;       // each triangle has a normal of its own
} fol_piece;

typedef struct fol_pieces {
  const fol_model *model;
  float min[3], max[3];
  FOL_ARRAY(fol_piece) list; // in the order of their parts
  fol_vertex *vertices;
  float (*outwards)[3]; // for each vertex: the way that thickens a limb, alike across a seam
  uint32_t *indices;
  uint32_t vertex_count, index_count;
  bool leafy; // much of its area is not in limbs
} fol_pieces;

// False when memory runs out. Free the pieces either way.
bool fol_split_model(const fol_model *model, fol_pieces *pieces);
void fol_free_pieces(fol_pieces *pieces);

#endif
