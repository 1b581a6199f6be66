// Grows a tree's wood towards the buds of its crown.
#ifndef FOLIAGE_BUILTIN_BRANCHES_H
#define FOLIAGE_BUILTIN_BRANCHES_H

#include "builtin/noise.h"
#include "builtin/shapes.h"

typedef struct fol_bud {
  fol_vec3 at;
  fol_vec3 twig; // is set to the nearest point of the wood
} fol_bud;

// Lengths are metres.
typedef struct fol_wood {
  double trunk_height; // that grows before any branch does
  double bare_height;  // of that, the part that never has any
  double trunk_radius, twig_radius;
  double step;    // between one possible fork and the next
  double crooked; // 0 to 1
  double rising;  // how much branches turn up, or below 0 hang
} fol_wood;

// Adds tubes to the current part, which come within two steps of nearly every bud.
void fol_grow_branches(fol_builder *builder, const fol_wood *wood, fol_bud *buds, int count,
                       fol_dice *dice);

#endif
