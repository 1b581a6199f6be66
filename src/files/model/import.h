// A model file as assimp reads it, with its tree of nodes flattened into a list of meshes.
#ifndef FOLIAGE_MODEL_IMPORT_H
#define FOLIAGE_MODEL_IMPORT_H

#include "disk/input.h"

#include <assimp/scene.h>

typedef enum fol_model_format { FOL_GLTF, FOL_OBJ, FOL_FBX } fol_model_format;

typedef enum fol_import_purpose {
  FOL_IMPORT_GROUND, // materials do not matter, and the mesh may be huge
  FOL_IMPORT_PLANT,
} fol_import_purpose;

// One use of a mesh by a node.
typedef struct fol_mesh_use {
  const struct aiMesh *mesh;
  const struct aiNode *node;
  struct aiMatrix4x4 transform; // to the file's own space, in metres with Y up
} fol_mesh_use;

typedef FOL_ARRAY(fol_mesh_use) fol_mesh_uses;

typedef struct fol_import {
  const char *path;
  fol_model_format format;
  fol_import_purpose purpose;
  const struct aiScene *scene;
  fol_mesh_uses instances;
  fol_inputs *inputs; // gains each file that the model names
} fol_import;

// Whether its extension is that of a format that can be read.
bool fol_is_model_path(const char *path);

bool fol_import_model(fol_import *import, const char *path, fol_import_purpose purpose,
                      fol_inputs *inputs, fol_error *error);
void fol_free_import(fol_import *import);

#endif
