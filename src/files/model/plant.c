// Reading a plant's model and its artist's levels, with a part for each material.
#include "model/model.h"

#include "base/error.h"
#include "builtin/builtin.h"
#include "model/choice.h"
#include "model/leaves.h"
#include "model/material.h"

#include <stdlib.h>

typedef struct reading {
  fol_inputs *inputs;
  fol_gallery gallery;
  bool untextured;
  fol_lods *lods;
  fol_error *error;
} reading;

// The instances of one level, or all of them if `levels` is null.
typedef struct selection {
  const fol_import *import;
  const fol_level_numbers *levels;
  uint32_t level;
} selection;

// A material without triangles gets no part.
static bool add_part(reading *state, const selection *chosen, unsigned material,
                     fol_geometry *geometry, fol_model *model) {
  const fol_import *import = chosen->import;
  fol_uv_map uv_map = fol_get_uv_map(import, material);
  size_t first_vertex = geometry->vertices.count, first = geometry->indices.count;
  for (size_t i = 0; i < import->instances.count; i++) {
    const fol_mesh_use *use = &import->instances.items[i];
    if (use->mesh->mMaterialIndex == material &&
        (!chosen->levels || fol_is_in_level(use, chosen->levels, chosen->level)) &&
        !fol_append_instance(geometry, use, &uv_map, state->error))
      return false;
  }
  if (geometry->indices.count == first) return true;
  fol_part *part = &model->parts[model->part_count++];
  part->first_index = (uint32_t)first;
  part->index_count = (uint32_t)(geometry->indices.count - first);
  return fol_import_material(import, material, state->untextured ? NULL : &state->gallery,
                             &geometry->vertices.items[first_vertex],
                             geometry->vertices.count - first_vertex, &part->material,
                             state->error);
}

static bool add_model(reading *state, const selection *chosen) {
  fol_model *model = &state->lods->models[state->lods->count];
  unsigned materials = chosen->import->scene->mNumMaterials;
  model->parts = calloc((size_t)materials + 1, sizeof *model->parts);
  fol_geometry geometry = {0};
  bool ok = model->parts || fol_fail_memory(state->error);
  for (unsigned i = 0; ok && i < materials; i++) ok = add_part(state, chosen, i, &geometry, model);
  model->vertices = geometry.vertices.items;
  model->vertex_count = (uint32_t)geometry.vertices.count;
  model->indices = geometry.indices.items;
  model->index_count = (uint32_t)geometry.indices.count;
  ok = ok && fol_check_geometry(&geometry, state->error) &&
       (fol_recognize_leaves(model) || fol_fail_memory(state->error));
  if (ok) fol_drop_wind_colors(model);
  state->lods->count += ok;
  return ok;
}

static bool add_builtin(reading *state, fol_model_source source) {
  fol_model *model = &state->lods->models[state->lods->count];
  if (source.node)
    return fol_fail(state->error, FOL_INVALID, "node", "%s has no nodes", source.path);
  if (!fol_builtin_model(fol_builtin_name(source.path), model, state->error)) return false;
  uint32_t first = (uint32_t)state->gallery.images.count;
  if (!fol_reserve(&state->gallery.images, (size_t)first + model->image_count + 1)) {
    fol_free_model(model);
    return fol_fail_memory(state->error);
  }
  for (uint32_t i = 0; i < model->image_count; i++)
    state->gallery.images.items[state->gallery.images.count++] = model->images[i];
  for (uint32_t i = 0; i < 3 * model->part_count; i++) {
    uint32_t *index = FOL_IMAGES_OF(&model->parts[i / 3].material)[i % 3];
    if (*index != FOL_NO_IMAGE) *index += first;
  }
  free(model->images);
  state->lods->count++;
  return true;
}

enum { WHOLE_FILE = 0 };

// Adds up to `most` of the levels that the file's names give, or the whole file as one.
static bool add_source(reading *state, fol_model_source source, uint32_t most) {
  if (fol_builtin_name(source.path)) return add_builtin(state, source);
  fol_import import;
  if (!fol_import_model(&import, source.path, FOL_IMPORT_PLANT, state->inputs, state->error))
    return false;
  bool ok = most == WHOLE_FILE ? add_model(state, &(selection){&import, NULL, 0})
                               : fol_choose_node(&import, source.node, state->error);
  fol_level_numbers levels = fol_find_levels(&import.instances);
  for (uint32_t i = 0; ok && i < most && i < levels.count; i++)
    ok = add_model(state, &(selection){&import, &levels, i});
  fol_free_import(&import);
  return ok || fol_blame_file(state->error, source.path);
}

static bool load(const fol_lod_sources *sources, uint32_t most, fol_inputs *inputs, fol_lods *lods,
                 fol_error *error) {
  *lods = (fol_lods){0};
  reading state = {inputs, .untextured = sources->untextured, .lods = lods, .error = error};
  bool ok = true;
  for (uint32_t i = 0; ok && i < sources->count; i++)
    ok = add_source(&state, sources->items[i], most);
  fol_share_images(&state.gallery, lods->models, lods->count);
  return ok;
}

bool fol_load_lods(const fol_lod_sources *sources, fol_inputs *inputs, fol_lods *lods,
                   fol_error *error) {
  return load(sources, sources->listed ? 1 : FOL_MAX_LODS, inputs, lods, error);
}

void fol_free_lods(fol_lods *lods) {
  for (uint32_t i = 1; i < FOL_MAX_LODS; i++) fol_free_borrower(&lods->models[i]);
  fol_free_model(lods->models);
  lods->count = 0;
}

void fol_free_borrower(fol_model *model) {
  model->images = NULL;
  model->image_count = 0;
  fol_free_model(model);
}

bool fol_read_model(const char *path, fol_model *model, fol_error *error) {
  fol_lod_sources whole = {.items = {{path, NULL}}, .count = 1};
  fol_inputs inputs = {0};
  fol_lods lods;
  bool ok = load(&whole, WHOLE_FILE, &inputs, &lods, error);
  fol_free_inputs(&inputs);
  if (!ok) fol_free_lods(&lods);
  *model = lods.models[0];
  return ok;
}
