// The models and terrains that a scene names as builtin:NAME. Names here leave out the prefix.
#ifndef FOLIAGE_BUILTIN_BUILTIN_H
#define FOLIAGE_BUILTIN_BUILTIN_H

#include "foliage/files.h"

// Generates a model, which the caller gives to fol_free_model(). An unknown name is an error that
// lists the known ones.
bool fol_builtin_model(const char *name, fol_model *model, fol_error *error);

// The same check of the name, without generating anything.
bool fol_is_builtin_model(const char *name, fol_error *error);

// Sets heights (metres; the caller frees them), columns, rows and cell_size, and nothing else.
bool fol_builtin_terrain(const char *name, fol_heightfield_def *terrain, fol_error *error);

#endif
