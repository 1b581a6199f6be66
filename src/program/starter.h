// The scene that init writes: measuring a terrain, and plants to suit it.
#ifndef FOLIAGE_PROGRAM_STARTER_H
#define FOLIAGE_PROGRAM_STARTER_H

#include "foliage/files.h"

#include <stdio.h>

typedef struct ground {
  bool is_mesh;
  fol_raster_def reading;
  double cell_size, top; // guesses for what the file does not say, or 0: height_range is [0, top]
  bool in_metres;        // floats with no unit, which are plainly not from 0 to 1
  double width, depth;   // metres, as the rest are
  double low, high;
} ground;

bool measure_ground(const char *path, const fol_raster_def *reading, ground *land,
                    fol_error *error);

// `terrain` is the path as the scene is to have it.
void write_starter(FILE *file, const char *terrain, const ground *land);

#endif
