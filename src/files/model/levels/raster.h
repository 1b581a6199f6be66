// The CPU's rasteriser: which triangle each sample sees, and what it looks like there.
#ifndef FOLIAGE_LEVELS_RASTER_H
#define FOLIAGE_LEVELS_RASTER_H

#include "model/levels/studio.h"

// Those of one part. Each may be null.
typedef struct fol_part_swatches {
  const fol_swatch *texture, *normal_map, *roughness_map;
} fol_part_swatches;

typedef struct fol_sample_hit {
  uint32_t first_index, part : 28, detail : 4;
  float weights[2]; // of the second and third corners
} fol_sample_hit;

typedef struct fol_projected {
  float x, y, depth; // samples lie at whole x and y
} fol_projected;

// One thread's memory, and the view that it is drawing.
typedef struct fol_easel {
  const fol_shoot *shoot;
  const fol_part_swatches *swatches;
  const fol_view_axes *view;
  fol_projected *points; // for each vertex
  float *depths;         // for each sample; 0 where there is nothing
  fol_sample_hit *hits;
  fol_sample_sums *texels;
} fol_easel;

// Fills `depths` and `hits`.
void fol_rasterize(const fol_easel *easel);

// Fills `texels` from them.
void fol_shade_samples(const fol_easel *easel);

#endif
