// Reading a plant's model, with a part for each material.
#include "model/model.h"

#include "base/error.h"
#include "builtin/builtin.h"
#include "model/material.h"

#include <stdlib.h>

static bool append_material(const fol_import *import, unsigned material, fol_geometry *geometry,
                            fol_error *error) {
  fol_uv_map uv_map = fol_get_uv_map(import, material);
  for (size_t i = 0; i < import->instances.count; i++) {
    const fol_mesh_use *instance = &import->instances.items[i];
    if (instance->mesh->mMaterialIndex == material &&
        !fol_append_instance(geometry, instance, &uv_map, error))
      return false;
  }
  return true;
}

// Notes in `materials` which of the file's each part has. Those without triangles get no part.
static bool gather_parts(const fol_import *import, unsigned *materials, fol_model *model,
                         fol_error *error) {
  fol_geometry geometry = {0};
  bool ok = true;
  for (unsigned material = 0; ok && material < import->scene->mNumMaterials; material++) {
    uint32_t first = (uint32_t)geometry.indices.count;
    ok = append_material(import, material, &geometry, error);
    uint32_t count = (uint32_t)geometry.indices.count - first;
    if (!count) continue;
    materials[model->part_count] = material;
    model->parts[model->part_count++] = (fol_part){.first_index = first, .index_count = count};
  }
  model->vertices = geometry.vertices.items;
  model->vertex_count = (uint32_t)geometry.vertices.count;
  model->indices = geometry.indices.items;
  model->index_count = (uint32_t)geometry.indices.count;
  return ok && fol_check_geometry(&geometry, error);
}

static bool convert(const fol_import *import, fol_model *model, fol_error *error) {
  size_t most_parts = (size_t)import->scene->mNumMaterials + 1;
  unsigned *materials = calloc(most_parts, sizeof *materials);
  model->parts = calloc(most_parts, sizeof *model->parts);
  bool ok = ((materials && model->parts) || fol_fail_memory(error)) &&
            gather_parts(import, materials, model, error) &&
            fol_import_materials(import, materials, model, error);
  free(materials);
  return ok;
}

bool fol_load_model(const char *path, fol_inputs *inputs, fol_model *model, fol_error *error) {
  *model = (fol_model){0};
  if (fol_builtin_name(path)) return fol_builtin_model(fol_builtin_name(path), model, error);
  fol_import import;
  if (!fol_import_model(&import, path, FOL_IMPORT_PLANT, inputs, error)) return false;
  bool ok = convert(&import, model, error);
  fol_free_import(&import);
  if (!ok) fol_free_model(model);
  return ok || fol_blame_file(error, path);
}

bool fol_read_model(const char *path, fol_model *model, fol_error *error) {
  fol_inputs inputs = {0};
  bool ok = fol_load_model(path, &inputs, model, error);
  fol_free_inputs(&inputs);
  return ok;
}
