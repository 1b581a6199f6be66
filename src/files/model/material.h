// Turning an imported material into ours, and loading its texture.
#ifndef FOLIAGE_MODEL_MATERIAL_H
#define FOLIAGE_MODEL_MATERIAL_H

#include "model/geometry.h"

fol_uv_map fol_get_uv_map(const fol_import *import, unsigned material);

// Gives each part the material that `materials` numbers for it, and the model their textures.
bool fol_import_materials(const fol_import *import, const unsigned *materials, fol_model *model,
                          fol_error *error);

#endif
