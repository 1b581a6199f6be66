// Drawing parallel views of a model on the CPU, one to a thread.
#ifndef FOLIAGE_LEVELS_STUDIO_H
#define FOLIAGE_LEVELS_STUDIO_H

#include "base/array.h"
#include "base/threads.h"
#include "model/levels/swatch.h"

// What is kept from one drawing to the next. Starts zeroed but for the threads.
typedef struct fol_studio {
  fol_threads *threads;
  FOL_ARRAY(fol_swatch) swatches;
} fol_studio;

void fol_free_studio(fol_studio *studio);

typedef struct fol_sphere {
  float center[3], radius;
} fol_sphere;

// About the middle of the model's box.
fol_sphere fol_get_model_sphere(const fol_model *model);

// The view's right, its up, and the way to the viewer.
typedef struct fol_view_axes {
  float x[3], y[3], z[3];
} fol_view_axes;

// Sums over the samples that the model covers.
typedef struct fol_sample_sums {
  float count, color[3];
  float normal[3], depth; // from 0 at the back of the sphere to 1 at its front
  float translucency, roughness, ground_normal;
} fol_sample_sums;

typedef struct fol_shoot {
  const fol_model *model;
  fol_sphere sphere; // fills each view, and holds the model
  const fol_view_axes *views;
  uint32_t view_count;
  uint32_t texels, samples; // across a view, and across a texel
  bool color_only;          // leaves the sums after `color` at 0
  // Is given each view's texels, top row first, on any thread. False when memory runs out.
  bool (*take)(void *context, uint32_t view, const fol_sample_sums *texels);
  void *context;
} fol_shoot;

// False when memory runs out.
bool fol_run_shoot(fol_studio *studio, const fol_shoot *shoot);

#endif
