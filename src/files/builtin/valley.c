// builtin:valley: a meadow between mountains.
#include "builtin/valley.h"

#include <stdlib.h>

enum { SAMPLES = 513, CELL_SIZE = 2 };

static double height_at(double x, double z) { return (x * x + z * z / 2) / 2000; }

bool fol_build_valley(fol_heightfield_def *terrain) {
  float *heights = malloc(sizeof *heights * SAMPLES * SAMPLES);
  if (!heights) return false;
  const int middle = SAMPLES / 2;
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++)
      heights[row * SAMPLES + column] =
          (float)height_at((column - middle) * CELL_SIZE, (row - middle) * CELL_SIZE);
  terrain->heights = heights;
  terrain->columns = terrain->rows = SAMPLES;
  terrain->cell_size[0] = terrain->cell_size[1] = CELL_SIZE;
  return true;
}
