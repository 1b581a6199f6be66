// Having assimp read a model file.
#include "model/import.h"

#include "base/error.h"
#include "model/nodes.h"
#include "model/obj_text.h"
#include "model/stream.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES UINT32_MAX

static const struct kind {
  const char *extension, *name;
  fol_model_format format;
} kinds[] = {{".gltf", "glTF", FOL_GLTF},
             {".glb", "glTF", FOL_GLTF},
             {".obj", "an OBJ", FOL_OBJ},
             {".fbx", "an FBX", FOL_FBX}};

static const struct kind *find_kind(const char *path) {
  for (size_t i = 0; i < FOL_COUNT_OF(kinds); i++)
    if (fol_has_extension(path, kinds[i].extension)) return &kinds[i];
  return NULL;
}

bool fol_is_model_path(const char *path) { return find_kind(path) != NULL; }

static bool run_assimp(fol_import *import, const fol_bytes *file, fol_error *error) {
  unsigned steps = aiProcess_Triangulate;
  // These come with a vertex for each corner. Joining them is slow, but a plant is drawn often.
  if (import->format != FOL_GLTF && import->purpose == FOL_IMPORT_PLANT)
    steps |= aiProcess_JoinIdenticalVertices;
  fol_streams streams;
  fol_start_streams(&streams, import->path, file, import->inputs);
  streams.are_materials = import->format == FOL_OBJ;
  import->scene = aiImportFileEx(import->path, steps, &streams.io);
  // An OBJ loads without its materials, and a plant would then be grey with no word of why.
  bool needs_more = !import->scene || import->purpose == FOL_IMPORT_PLANT;
  if (needs_more && streams.missing.status != FOL_OK) {
    *error = streams.missing;
    return false;
  }
  return import->scene || fol_fail(error, FOL_INVALID, NULL, "cannot be read as %s: %s",
                                   find_kind(import->path)->name, aiGetErrorString());
}

// assimp fails to decode these, and then frees their memory twice.
static bool check_fbx(const fol_bytes *file, fol_error *error) {
  static const char key[] = "Content:";
  if (strncmp(file->data, "Kaydara FBX Binary", 18) == 0) return true;
  for (const char *at = file->data;
       (at = memmem(at, file->size - (size_t)(at - file->data), key, strlen(key)));) {
    at += strlen(key);
    at += strspn(at, " \t\r\n,");
    if (at[0] == '"' && at[1] != '"')
      return fol_fail(error, FOL_INVALID, NULL,
                      "an ASCII FBX with embedded images cannot be read; export it as binary");
  }
  return true;
}

static bool read_scene(fol_import *import, fol_bytes *file, fol_error *error) {
  fol_blank_byte_order_mark(file);
  if (strncmp(file->data, "version https://git-lfs", 23) == 0)
    return fol_fail(error, FOL_INVALID, NULL, "it is a Git LFS pointer; run git lfs pull");
  fol_gltf gltf = {0};
  bool ok = (import->format != FOL_OBJ || fol_tidy_obj(file, error)) &&
            (import->format != FOL_FBX || check_fbx(file, error)) &&
            (import->format != FOL_GLTF || fol_open_gltf(&gltf, import, file, error)) &&
            run_assimp(import, gltf.rewritten.data ? &gltf.rewritten : file, error) &&
            fol_list_mesh_uses(import, &gltf, error);
  fol_close_gltf(&gltf);
  return ok;
}

bool fol_import_model(fol_import *import, const char *path, fol_import_purpose purpose,
                      fol_inputs *inputs, fol_error *error) {
  const struct kind *kind = find_kind(path);
  if (!kind)
    return fol_fail(error, FOL_INVALID, NULL,
                    "%s: this kind of model cannot be read; use .gltf, .glb, .obj or .fbx", path);
  *import = (fol_import){path, kind->format, purpose, .inputs = inputs};
  fol_bytes file;
  if (!fol_read_bytes(path, MAX_FILE_BYTES, &file, error)) return false;
  bool ok = read_scene(import, &file, error);
  free(file.data);
  if (!ok) fol_free_import(import);
  return ok || fol_blame_file(error, path);
}

void fol_free_import(fol_import *import) {
  aiReleaseImport(import->scene);
  free(import->instances.items);
  *import = (fol_import){0};
}
