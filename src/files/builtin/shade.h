// Bakes the shade that a plant's leaves cast on it into its vertices.
#ifndef FOLIAGE_BUILTIN_SHADE_H
#define FOLIAGE_BUILTIN_SHADE_H

#include "builtin/builder.h"

// Darkens every vertex by the sky that alpha-tested parts hide from it, and turns those parts'
// normals towards the open, so that a crown shades as one body. `opacity` is the share of a card
// that stops light, and `bend` (0 to 1) is how far the normals turn.
void fol_bake_shade(fol_builder *builder, double opacity, double bend);

#endif
