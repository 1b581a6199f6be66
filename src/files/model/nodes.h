// Flattening an imported tree of nodes into a list of meshes and where they stand.
#ifndef FOLIAGE_MODEL_NODES_H
#define FOLIAGE_MODEL_NODES_H

#include "model/gltf.h"

// Fills in the import's instances. `gltf` is zeroed for the other formats.
bool fol_list_mesh_uses(fol_import *import, fol_gltf *gltf, fol_error *error);

#endif
