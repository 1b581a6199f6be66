// A model file as assimp reads it, with its tree of nodes flattened into a list of meshes.
#include "model/import.h"

#include "base/error.h"
#include "base/maths.h"
#include "model/obj_text.h"
#include "model/stream.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES UINT32_MAX

// assimp passes over these, even where a file requires them, and returns the wrong model.
static const struct {
  const char *quoted_name;
  bool textures_only;
} unreadable_extensions[] = {
    {"\"EXT_mesh_gpu_instancing\"", false}, {"\"KHR_draco_mesh_compression\"", false},
    {"\"EXT_meshopt_compression\"", false}, {"\"KHR_meshopt_compression\"", false},
    {"\"KHR_mesh_quantization\"", false},   {"\"KHR_texture_basisu\"", true},
    {"\"EXT_texture_webp\"", true},
};

// A GLB starts with five little-endian words, the fourth of which is the length of its JSON.
static size_t find_json_end(const fol_bytes *file) {
  uint32_t header[5];
  if (file->size < sizeof header || memcmp(file->data, "glTF", 4) != 0) return file->size;
  memcpy(header, file->data, sizeof header);
  return FOL_MIN(file->size, sizeof header + header[3]);
}

static bool check_extensions(const fol_bytes *file, fol_import_purpose purpose, fol_error *error) {
  for (size_t i = 0; i < FOL_COUNT_OF(unreadable_extensions); i++) {
    const char *name = unreadable_extensions[i].quoted_name;
    if (unreadable_extensions[i].textures_only && purpose == FOL_IMPORT_GROUND) continue;
    if (memmem(file->data, find_json_end(file), name, strlen(name)))
      return fol_fail(error, FOL_INVALID, NULL,
                      "the extension %s cannot be read; export the model without it", name);
  }
  return true;
}

static bool run_assimp(fol_import *import, const fol_bytes *file, fol_import_purpose purpose,
                       fol_error *error) {
  unsigned steps = aiProcess_Triangulate;
  // An OBJ comes with a vertex for each corner. Joining them is slow, but a plant is drawn often.
  if (import->is_obj && purpose == FOL_IMPORT_PLANT) steps |= aiProcess_JoinIdenticalVertices;
  fol_streams streams;
  fol_start_streams(&streams, import->path, file, import->inputs);
  import->scene = aiImportFileEx(import->path, steps, &streams.io);
  // An OBJ loads without its materials, and a plant would then be grey with no word of why.
  bool needs_more = !import->scene || purpose == FOL_IMPORT_PLANT;
  if (needs_more && streams.missing.status != FOL_OK) {
    *error = streams.missing;
    return false;
  }
  return import->scene || fol_fail(error, FOL_INVALID, NULL, "cannot be read as %s: %s",
                                   import->is_obj ? "an OBJ" : "glTF", aiGetErrorString());
}

static bool list_instances(fol_import *import, const struct aiNode *node,
                           struct aiMatrix4x4 transform, size_t *faces, fol_error *error) {
  aiMultiplyMatrix4(&transform, &node->mTransformation);
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = import->scene->mMeshes[node->mMeshes[i]];
    *faces += mesh->mNumFaces;
    if (*faces > FOL_MAX_TRIANGLES)
      return fol_fail(error, FOL_OVER_LIMIT, NULL, "it is over the limit of %u triangles",
                      FOL_MAX_TRIANGLES);
    if (!fol_push(&import->instances, (fol_mesh_use){mesh, transform}))
      return fol_fail_memory(error);
  }
  for (unsigned i = 0; i < node->mNumChildren; i++)
    if (!list_instances(import, node->mChildren[i], transform, faces, error)) return false;
  return true;
}

static bool read_scene(fol_import *import, fol_bytes *file, fol_import_purpose purpose,
                       fol_error *error) {
  // Both formats allow blanks where a byte-order mark stands, and assimp does not expect one.
  if (strncmp(file->data, "\xef\xbb\xbf", 3) == 0) memset(file->data, ' ', 3);
  if (!(import->is_obj ? fol_tidy_obj(file, error) : check_extensions(file, purpose, error)) ||
      !run_assimp(import, file, purpose, error))
    return false;
  struct aiMatrix4x4 identity;
  aiIdentityMatrix4(&identity);
  const struct aiNode *root = import->scene->mRootNode;
  return !root || list_instances(import, root, identity, &(size_t){0}, error);
}

bool fol_import_model(fol_import *import, const char *path, fol_import_purpose purpose,
                      fol_inputs *inputs, fol_error *error) {
  *import = (fol_import){.path = path, .is_obj = fol_has_extension(path, ".obj"), .inputs = inputs};
  if (!import->is_obj && !fol_has_extension(path, ".gltf") && !fol_has_extension(path, ".glb"))
    return fol_fail(error, FOL_INVALID, NULL,
                    "%s: this kind of model cannot be read; use .gltf, .glb or .obj", path);
  fol_bytes file;
  if (!fol_read_bytes(path, MAX_FILE_BYTES, &file, error)) return false;
  bool ok = read_scene(import, &file, purpose, error);
  free(file.data);
  if (!ok) fol_free_import(import);
  return ok || fol_blame_file(error, path);
}

void fol_free_import(fol_import *import) {
  aiReleaseImport(import->scene);
  free(import->instances.items);
  *import = (fol_import){0};
}
