// Reading a model's triangles as a surface for plants to grow on.
#include "model/model.h"

#include "model/geometry.h"

#include <stdlib.h>

static bool gather(const fol_import *import, fol_geometry *geometry, fol_error *error) {
  const fol_mesh_use *instances = import->instances.items;
  geometry->without_normals = true;
  for (size_t i = 0; i < import->instances.count; i++)
    if (instances[i].mesh->mNormals) geometry->without_normals = false;
  for (size_t i = 0; i < import->instances.count; i++)
    if (!fol_append_instance(geometry, &instances[i], &(fol_uv_map){0}, error)) return false;
  return fol_check_geometry(geometry, error);
}

static bool has_colors(const fol_import *import) {
  for (size_t i = 0; i < import->instances.count; i++)
    if (import->instances.items[i].mesh->mColors[0]) return true;
  return false;
}

bool fol_load_ground(const char *path, fol_inputs *inputs, fol_mesh_def *def,
                     fol_ground_colors *colors, fol_error *error) {
  fol_import import;
  if (!fol_import_model(&import, path, FOL_IMPORT_GROUND, inputs, error)) return false;
  fol_geometry geometry = {.with_alphas = colors && has_colors(&import)};
  bool ok = gather(&import, &geometry, error);
  fol_free_import(&import);
  if (!ok) {
    free(geometry.vertices.items);
    free(geometry.indices.items);
    free(geometry.alphas.items);
    return fol_blame_file(error, path);
  }
  if (colors)
    *colors = (fol_ground_colors){geometry.with_alphas ? geometry.vertices.items : NULL,
                                  geometry.alphas.items};
  def->positions = geometry.vertices.items->position;
  def->normals = geometry.without_normals ? NULL : geometry.vertices.items->normal;
  def->position_stride = def->normal_stride = sizeof(fol_vertex);
  def->vertex_count = (uint32_t)geometry.vertices.count;
  def->indices = geometry.indices.items;
  def->triangle_count = (uint32_t)(geometry.indices.count / 3);
  return true;
}

bool fol_read_ground(const char *path, fol_mesh_def *def, fol_error *error) {
  fol_inputs inputs = {0};
  bool ok = fol_load_ground(path, &inputs, def, NULL, error);
  fol_free_inputs(&inputs);
  return ok;
}

void fol_free_ground(fol_mesh_def *def) {
  _Static_assert(offsetof(fol_vertex, position) == 0, "the positions start the vertex array");
  free((void *)def->positions);
  free((void *)def->indices);
  def->positions = def->normals = NULL;
  def->indices = NULL;
  def->vertex_count = def->triangle_count = 0;
}
