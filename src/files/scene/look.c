// A species' meshes: their names at once, and their models when they are wanted.
#include "scene/scene.h"

#include "builtin/builtin.h"
#include "model/import.h"
#include "model/levels/levels.h"
#include "scene/values.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_MESH "builtin:grass"

typedef struct variant_keys {
  fol_look_keys look; // first, so that its members' offsets are this struct's too
  float weight;
} variant_keys;

bool fol_read_height(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0.001, 10000, out, error);
}

bool fol_read_blades(const fol_yaml_entry *entry, void *out, fol_error *error) {
  _Static_assert(FOL_MAX_BLADES == 64, "the message states this limit");
  return (fol_read_uint32(entry, out, error) && *(uint32_t *)out <= FOL_MAX_BLADES) ||
         fol_refuse_value(entry, "a whole number from 0 to 64", error);
}

static bool read_weight(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, 1e9, out, error);
}

static bool read_variant(const fol_yaml_entry *item, variant_keys *variant, fol_error *error) {
  static const fol_key keys[] = {
      FOL_REQUIRED_KEY(fol_look_keys, mesh, fol_read_name),
      FOL_KEY(fol_look_keys, node, fol_read_name),
      FOL_KEY(fol_look_keys, lods, fol_read_entry),
      FOL_KEY(fol_look_keys, blades, fol_read_blades),
      FOL_KEY(variant_keys, weight, read_weight),
      FOL_KEY(fol_look_keys, material, fol_read_entry),
      FOL_KEY(fol_look_keys, height, fol_read_height),
      {0},
  };
  return item->value->kind == FOL_NODE_MAPPING ? fol_read_keys(item, keys, variant, error)
                                               : fol_read_name(item, &variant->look.mesh, error);
}

static const char *find_mesh(fol_scene *scene, const fol_yaml_entry *mesh, fol_error *error) {
  if (!mesh) return DEFAULT_MESH;
  const char *builtin = fol_builtin_name(mesh->value->text);
  if (!builtin) return fol_find_scene_file(scene, mesh, error);
  return fol_is_builtin_model(builtin, error) || fol_blame_entry(mesh, error) ? mesh->value->text
                                                                              : NULL;
}

static const char *text_of(const fol_yaml_entry *entry) {
  return entry ? entry->value->text : NULL;
}

// A level is a file, a node of the mesh's own file, or a mapping of either or both.
static bool add_lod(fol_scene *scene, const fol_yaml_entry *item, fol_lod_sources *sources,
                    fol_error *error) {
  static const fol_key keys[] = {
      FOL_KEY(fol_look_keys, mesh, fol_read_name),
      FOL_KEY(fol_look_keys, node, fol_read_name),
      {0},
  };
  fol_look_keys given = {0};
  const char *text = item->value->kind == FOL_NODE_TEXT ? item->value->text : "";
  bool is_file = fol_builtin_name(text) || fol_is_model_path(text);
  if (item->value->kind == FOL_NODE_MAPPING
          ? !fol_read_keys(item, keys, &given, error)
          : !fol_read_name(item, is_file ? &given.mesh : &given.node, error))
    return false;
  if (!given.mesh && !given.node) return fol_fail_at(error, item, "a level needs a mesh or a node");
  const char *path = given.mesh ? find_mesh(scene, given.mesh, error) : sources->items[0].path;
  sources->items[sources->count++] = (fol_model_source){path, text_of(given.node)};
  return path != NULL;
}

static bool list_sources(fol_scene *scene, const fol_look_keys *given, fol_lod_sources *sources,
                         fol_error *error) {
  *sources =
      (fol_lod_sources){.items = {{find_mesh(scene, given->mesh, error), text_of(given->node)}},
                        .count = 1,
                        .listed = given->lods != NULL};
  if (!sources->items[0].path) return false;
  size_t count = 0;
  const fol_yaml_entry *items = given->lods ? fol_get_items(given->lods, &count) : NULL;
  if (count >= FOL_MAX_LODS)
    return fol_fail_at(error, given->lods,
                       "lods lists %zu levels, but may list up to %u after the mesh", count,
                       FOL_MAX_LODS - 1);
  for (size_t i = 0; i < count; i++)
    if (!add_lod(scene, &items[i], sources, error)) return false;
  return true;
}

// The species' own keys name its first variant's files.
static bool add_look(fol_scene *scene, const fol_look_keys *given, fol_species_look look,
                     fol_species_def *def, fol_error *error) {
  look.keys = *given;
  if (!list_sources(scene, given, &look.sources, error)) return false;
  if (given->material && !fol_read_material(scene, given->material, &look.material, error))
    return false;
  look.sources.untextured = look.material.images[0] != NULL;
  if (!look.variant && given->mesh) def->mesh = look.sources.items[0].path;
  if (!look.variant && given->material && given->material->value->kind == FOL_NODE_TEXT)
    def->material = look.material.mapping.file;
  return fol_push(&scene->looks, look) || fol_fail_memory(error);
}

bool fol_add_looks(fol_scene *scene, const fol_yaml_entry *species, const fol_look_keys *given,
                   fol_species_def *def, fol_error *error) {
  if (!given->mesh) return add_look(scene, given, (fol_species_look){.entry = species}, def, error);
  size_t count;
  const fol_yaml_entry *items = fol_get_items(given->mesh, &count);
  if (!count || count > FOL_MAX_VARIANTS)
    return fol_fail_at(error, given->mesh, "mesh lists %zu variants, but may list from 1 to %u",
                       count, FOL_MAX_VARIANTS);
  float total = 0;
  for (uint32_t i = 0; i < count; i++) {
    variant_keys variant = {*given, 1};
    if (!read_variant(&items[i], &variant, error) ||
        !add_look(scene, &variant.look, (fol_species_look){.entry = species, .variant = i}, def,
                  error))
      return false;
    if (count > 1) def->variant_weights[def->variant_count++] = variant.weight;
    total += variant.weight;
  }
  return total > 0 || fol_fail_at(error, given->mesh, "mesh needs a variant with a weight above 0");
}

static bool is_same_text(const char *text, const char *other) {
  return text && other ? strcmp(text, other) == 0 : text == other;
}

static bool are_twins(const fol_species_look *a, const fol_species_look *b) {
  bool alike = a->sources.count == b->sources.count && a->sources.listed == b->sources.listed &&
               a->keys.height == b->keys.height && a->keys.blades == b->keys.blades &&
               a->material.mapping.value == b->material.mapping.value;
  for (uint32_t i = 0; alike && i < a->sources.count; i++)
    alike = is_same_text(a->sources.items[i].path, b->sources.items[i].path) &&
            is_same_text(a->sources.items[i].node, b->sources.items[i].node);
  return alike;
}

static bool blame_source(const fol_species_look *look, fol_error *error) {
  const fol_look_keys *keys = &look->keys;
  if (keys->lods && look->own_lods.count) return fol_blame_entry(keys->lods, error);
  if (keys->node && strcmp(error->field, "node") == 0) return fol_blame_entry(keys->node, error);
  return fol_blame_entry(keys->mesh ? keys->mesh : look->entry, error);
}

static bool load_lods(fol_scene *scene, fol_species_look *look, fol_error *error) {
  for (const fol_species_look *other = scene->looks.items; other < look && !look->lods; other++)
    if (are_twins(other, look)) look->lods = other->lods;
  if (look->lods) return true;
  fol_lods *lods = &look->own_lods;
  fol_free_lods(lods); // what an attempt that failed has left
  if (!fol_load_lods(&look->sources, &scene->inputs, lods, error)) return blame_source(look, error);
  if (!fol_stand_lods(lods->models, lods->count, look->keys.height, look->keys.node != NULL, error))
    return fol_blame_key(look->entry, error, error);
  if (look->material.mapping.value && !fol_apply_material(&look->material, lods, error))
    return false;
  if (look->keys.blades != FOL_OWN_BLADES) lods->models->blades = look->keys.blades;
  look->lods = lods;
  return true;
}

static bool fit_billboard(fol_scene *scene, const fol_species_look *look, fol_error *error) {
  const fol_species_def *current = fol_get_species(scene->world, look->species);
  float min[3], max[3];
  fol_get_model_bounds(look->lods->models, min, max);
  float width = fmaxf(max[0] - min[0], max[2] - min[2]), height = max[1] - min[1];
  if (look->variant || !current || !current->mesh || width <= 0 || height <= 0) return true;
  fol_species_def def = *current;
  if (!fol_find_entry(look->entry, "billboard_height")) def.billboard_height = height;
  if (!fol_find_entry(look->entry, "billboard_aspect")) def.billboard_aspect = width / height;
  return fol_replace_species(scene->world, look->species, &def) ||
         fol_blame_key(look->entry, fol_last_error(scene->world), error);
}

bool fol_scene_load_models(fol_scene *scene, fol_error *error) {
  for (size_t i = 0; i < scene->looks.count; i++) {
    fol_species_look *look = &scene->looks.items[i];
    if (!look->lods && !(load_lods(scene, look, error) && fit_billboard(scene, look, error)))
      return false;
  }
  return true;
}

const fol_model *fol_scene_model(const fol_scene *scene, fol_species_id species, uint32_t variant) {
  for (size_t i = 0; i < scene->looks.count; i++) {
    const fol_species_look *look = &scene->looks.items[i];
    if (look->species.value == species.value && look->variant == variant)
      return look->lods ? look->lods->models : NULL;
  }
  return NULL;
}

static bool make_levels(fol_scene *scene, fol_species_look *look, fol_error *error) {
  for (const fol_species_look *other = scene->looks.items; other < look; other++)
    if (other->lods == look->lods) look->levels = other->levels;
  if (look->levels) return true;
  if (!fol_make_levels_on(scene->world->crew.threads, look->lods->models, look->lods->count,
                          &look->own_levels, error))
    return false;
  look->levels = &look->own_levels;
  return true;
}

static fol_look describe_look(const fol_scene *scene, const fol_species_look *look) {
  fol_look described = {look->species, look->lods->models, look->variant, look->levels, 0, 0};
  if (!look->levels->impostor.frames) described.levels = NULL;
  const fol_species_def *def = fol_get_species(scene->world, look->species);
  if (def && fol_find_entry(look->entry, "billboard_height"))
    described.billboard_height = def->billboard_height;
  if (def && fol_find_entry(look->entry, "billboard_aspect"))
    described.billboard_aspect = def->billboard_aspect;
  return described;
}

bool fol_scene_looks(fol_scene *scene, const fol_look **looks, size_t *count, fol_error *error) {
  if (!fol_scene_load_models(scene, error)) return false;
  scene->wardrobe.list.count = 0;
  for (size_t i = 0; i < scene->looks.count; i++) {
    fol_species_look *look = &scene->looks.items[i];
    if (!make_levels(scene, look, error)) return false;
    if (!fol_push(&scene->wardrobe.list, describe_look(scene, look))) return fol_fail_memory(error);
  }
  *looks = scene->wardrobe.list.items;
  *count = scene->wardrobe.list.count;
  return true;
}

void fol_free_scene_looks(fol_scene *scene) {
  for (size_t i = 0; i < scene->looks.count; i++) {
    fol_free_levels(&scene->looks.items[i].own_levels);
    fol_free_lods(&scene->looks.items[i].own_lods);
  }
  free(scene->looks.items);
  free(scene->wardrobe.list.items);
}
