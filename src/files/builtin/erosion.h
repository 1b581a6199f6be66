// Wears a square of heights down as running water would, and refines it.
#ifndef FOLIAGE_BUILTIN_EROSION_H
#define FOLIAGE_BUILTIN_EROSION_H

#include <stdbool.h>

typedef struct fol_land {
  float *heights; // row by row
  int side;       // in samples
  float cell_size;
} fol_land;

typedef struct fol_rain {
  int storms;
  float depth;     // of the deepest gullies, in cells, where the slope is 45°
  float low, high; // the heights between which it takes hold
} fol_rain;

// Cuts branching gullies a few cells apart. False when memory runs out.
bool fol_erode(fol_land land, fol_rain rain);

// Halves the cells, in place: the heights must have room for (2 × side - 1)².
void fol_refine(fol_land *land);

#endif
