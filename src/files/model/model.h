// The model readers, for a caller that keeps a list of the files that they read.
#ifndef FOLIAGE_MODEL_MODEL_H
#define FOLIAGE_MODEL_MODEL_H

#include "disk/input.h"
#include "foliage/files.h"

bool fol_load_model(const char *path, fol_inputs *inputs, fol_model *model, fol_error *error);
bool fol_load_ground(const char *path, fol_inputs *inputs, fol_mesh_def *def, fol_error *error);

#endif
