// A scene's species: their rules at once, and their models when they are wanted.
#include "scene/scene.h"

#include "builtin/builtin.h"
#include "model/model.h"
#include "scene/values.h"

#include <math.h>
#include <string.h>

#define DEFAULT_MESH "builtin:grass"

typedef struct species_keys {
  fol_species_def def; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *mesh, *material;
  float height;
} species_keys;

static bool read_height(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0.001, 10000, out, error);
}

// The core would take -1 for FOL_BY_AREA.
static bool read_per_triangle(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, INFINITY, out, error);
}

static const fol_key keys[] = {
    FOL_KEY(species_keys, mesh, fol_read_name),
    FOL_KEY(species_keys, material, fol_read_entry),
    FOL_KEY(species_keys, height, read_height),
    FOL_KEY(fol_species_def, density, fol_read_float),
    FOL_KEY(fol_species_def, per_triangle, read_per_triangle),
    FOL_KEY(fol_species_def, min_scale, fol_read_float),
    FOL_KEY(fol_species_def, max_scale, fol_read_float),
    FOL_KEY(fol_species_def, min_slope, fol_read_float),
    FOL_KEY(fol_species_def, max_slope, fol_read_float),
    FOL_KEY(fol_species_def, min_altitude, fol_read_float),
    FOL_KEY(fol_species_def, max_altitude, fol_read_float),
    FOL_KEY(fol_species_def, align_to_surface, fol_read_bool),
    FOL_KEY(fol_species_def, random_yaw, fol_read_bool),
    FOL_KEY(fol_species_def, cast_shadows, fol_read_bool),
    FOL_KEY(fol_species_def, wind_influence, fol_read_float),
    FOL_KEY(fol_species_def, cull_distance, fol_read_float),
    FOL_KEY(fol_species_def, billboard_height, fol_read_float),
    FOL_KEY(fol_species_def, billboard_aspect, fol_read_float),
    {0},
};

static const char *find_mesh(fol_scene *scene, const fol_yaml_entry *mesh, fol_error *error) {
  if (!mesh) return DEFAULT_MESH;
  const char *builtin = fol_builtin_name(mesh->value->text);
  if (!builtin) return fol_find_scene_file(scene, mesh, error);
  return fol_is_builtin_model(builtin, error) || fol_blame_entry(mesh, error) ? mesh->value->text
                                                                              : NULL;
}

bool fol_add_scene_species(fol_scene *scene, const fol_yaml_entry *species, fol_error *error) {
  species_keys given = {.def = fol_default_species(species->key)};
  if (!fol_read_keys(species, keys, &given, error)) return false;
  fol_species_look look = {
      .entry = species, .mesh_path = find_mesh(scene, given.mesh, error), .height = given.height};
  if (!look.mesh_path) return false;
  if (given.material && !fol_read_material(scene, given.material, &look.material, error))
    return false;
  if (given.mesh) given.def.mesh = look.mesh_path;
  if (given.material && given.material->value->kind == FOL_NODE_TEXT)
    given.def.material = look.material.mapping.file;
  look.species = fol_add_species(scene->world, &given.def);
  if (!look.species.value) return fol_blame_key(species, fol_last_error(scene->world), error);
  return fol_push(&scene->looks, look) || fol_fail_memory(error);
}

static const fol_model *find_twin(const fol_scene *scene, const fol_species_look *look) {
  for (const fol_species_look *other = scene->looks.items; other < look; other++)
    if (strcmp(other->mesh_path, look->mesh_path) == 0 && other->height == look->height &&
        other->material.mapping.value == look->material.mapping.value)
      return other->model;
  return NULL;
}

static bool make_model(fol_scene *scene, fol_species_look *look, fol_error *error) {
  fol_model *model = &look->own_model;
  fol_free_model(model); // what an attempt that failed has left
  const fol_yaml_entry *mesh = fol_find_entry(look->entry, "mesh");
  if (!fol_load_model(look->mesh_path, &scene->inputs, model, error))
    return fol_blame_entry(mesh ? mesh : look->entry, error);
  if (!fol_stand_model(model, look->height, error)) return fol_blame_key(look->entry, error, error);
  if (look->material.mapping.value && !fol_apply_material(&look->material, model, error))
    return false;
  look->model = model;
  return true;
}

static bool fit_billboard(fol_scene *scene, const fol_species_look *look, fol_error *error) {
  const fol_species_def *current = fol_get_species(scene->world, look->species);
  float min[3], max[3];
  fol_get_model_bounds(look->model, min, max);
  float width = fmaxf(max[0] - min[0], max[2] - min[2]), height = max[1] - min[1];
  if (!current || !current->mesh || width <= 0 || height <= 0) return true;
  fol_species_def def = *current;
  if (!fol_find_entry(look->entry, "billboard_height")) def.billboard_height = height;
  if (!fol_find_entry(look->entry, "billboard_aspect")) def.billboard_aspect = width / height;
  return fol_replace_species(scene->world, look->species, &def) ||
         fol_blame_key(look->entry, fol_last_error(scene->world), error);
}

bool fol_scene_load_models(fol_scene *scene, fol_error *error) {
  for (size_t i = 0; i < scene->looks.count; i++) {
    fol_species_look *look = &scene->looks.items[i];
    if (look->model) continue;
    look->model = find_twin(scene, look);
    if ((!look->model && !make_model(scene, look, error)) || !fit_billboard(scene, look, error))
      return false;
  }
  return true;
}

const fol_model *fol_scene_model(const fol_scene *scene, fol_species_id species) {
  for (size_t i = 0; i < scene->looks.count; i++)
    if (scene->looks.items[i].species.value == species.value) return scene->looks.items[i].model;
  return NULL;
}
