// The model readers, for a caller that keeps a list of the files that they read.
#ifndef FOLIAGE_MODEL_MODEL_H
#define FOLIAGE_MODEL_MODEL_H

#include "disk/input.h"
#include "foliage/files.h"

bool fol_load_model(const char *path, fol_inputs *inputs, fol_model *model, fol_error *error);

// A ground's vertex colours. Both are null if its file has none.
typedef struct fol_ground_colors {
  const fol_vertex *vertices; // freed with the ground
  float *alphas;              // free() them
} fol_ground_colors;

// `colors` may be null.
bool fol_load_ground(const char *path, fol_inputs *inputs, fol_mesh_def *def,
                     fol_ground_colors *colors, fol_error *error);

#endif
