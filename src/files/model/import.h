// A model file as assimp reads it, with its tree of nodes flattened into a list of meshes.
#ifndef FOLIAGE_MODEL_IMPORT_H
#define FOLIAGE_MODEL_IMPORT_H

#include "disk/input.h"

#include <assimp/scene.h>

// One use of a mesh by a node.
typedef struct fol_mesh_use {
  const struct aiMesh *mesh;
  struct aiMatrix4x4 transform; // to the file's own space
} fol_mesh_use;

typedef struct fol_import {
  const char *path;
  bool is_obj; // otherwise glTF
  const struct aiScene *scene;
  FOL_ARRAY(fol_mesh_use) instances;
  fol_inputs *inputs; // gains each file that the model names
} fol_import;

typedef enum fol_import_purpose {
  FOL_IMPORT_GROUND, // materials do not matter, and the mesh may be huge
  FOL_IMPORT_PLANT,
} fol_import_purpose;

bool fol_import_model(fol_import *import, const char *path, fol_import_purpose purpose,
                      fol_inputs *inputs, fol_error *error);
void fol_free_import(fol_import *import);

#endif
