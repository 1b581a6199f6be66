// The model readers, for a caller that keeps a list of the files that they read.
#ifndef FOLIAGE_MODEL_MODEL_H
#define FOLIAGE_MODEL_MODEL_H

#include "disk/input.h"
#include "foliage/files.h"

// A model and its artist's levels. All share the images, which the first owns. Starts zeroed.
typedef struct fol_lods {
  fol_model models[FOL_MAX_LODS];
  uint32_t count;
} fol_lods;

typedef struct fol_model_source {
  const char *path; // or "builtin:" and a name
  const char *node; // null for the whole file
} fol_model_source;

typedef struct fol_lod_sources {
  fol_model_source items[FOL_MAX_LODS];
  uint32_t count;
  bool listed;     // each is one level; otherwise the one file's names give its levels
  bool untextured; // reads no images, since others will replace them
} fol_lod_sources;

// On failure, `count` is the number of the level at fault. Free them either way.
bool fol_load_lods(const fol_lod_sources *sources, fol_inputs *inputs, fol_lods *lods,
                   fol_error *error);
void fol_free_lods(fol_lods *lods);

// Frees a model but for its images.
void fol_free_borrower(fol_model *model);

// As fol_stand_model(), for all alike. One that was `picked` out of a file of several may not stand
// beside its origin at all.
bool fol_stand_lods(fol_model *models, uint32_t count, float height, bool picked, fol_error *error);

// A ground's vertex colours. Both are null if its file has none.
typedef struct fol_ground_colors {
  const fol_vertex *vertices; // freed with the ground
  float *alphas;              // free() them
} fol_ground_colors;

// `colors` may be null.
bool fol_load_ground(const char *path, fol_inputs *inputs, fol_mesh_def *def,
                     fol_ground_colors *colors, fol_error *error);

#endif
