// A scene's volumes.
#include "scene/scene.h"

#include "scene/values.h"

#include <math.h>
#include <stdlib.h>

typedef struct volume_keys {
  fol_volume_def def; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *species, *surfaces, *exclude, *include;
} volume_keys;

static const fol_key keys[] = {
    FOL_KEY(volume_keys, species, fol_read_names),
    FOL_KEY(volume_keys, surfaces, fol_read_names),
    FOL_KEY(fol_volume_def, center, fol_read_plan_or_space),
    FOL_KEY(fol_volume_def, half_extents, fol_read_plan_or_space),
    FOL_KEY(fol_volume_def, seed, fol_read_uint32),
    FOL_KEY(fol_volume_def, density_scale, fol_read_float),
    FOL_KEY(fol_volume_def, min_slope, fol_read_float),
    FOL_KEY(fol_volume_def, max_slope, fol_read_float),
    FOL_KEY(fol_volume_def, min_altitude, fol_read_float),
    FOL_KEY(fol_volume_def, max_altitude, fol_read_float),
    FOL_KEY(fol_volume_def, align_to_terrain, fol_read_bool),
    FOL_KEY(fol_volume_def, enabled, fol_read_bool),
    FOL_KEY(volume_keys, exclude, fol_read_entry),
    FOL_KEY(volume_keys, include, fol_read_entry),
    {0},
};

bool fol_add_scene_volume(fol_scene *scene, const fol_yaml_entry *volume, fol_error *error) {
  volume_keys given = {.def = fol_default_volume()};
  fol_volume_def *def = &given.def;
  def->half_extents[1] = INFINITY;
  if (!fol_read_keys(volume, keys, &given, error)) return false;
  bool bounded = fol_find_entry(volume, "center") || fol_find_entry(volume, "half_extents");
  if (!bounded && scene->surfaces.count && def->align_to_terrain)
    def->half_extents[0] = def->half_extents[2] = INFINITY;
  bool listed = fol_list_names(given.species, &def->species, &def->species_count) &&
                fol_list_names(given.surfaces, &def->surfaces, &def->surface_count);
  fol_volume_id id = listed ? fol_add_volume(scene->world, def) : (fol_volume_id){0};
  free((void *)def->species);
  free((void *)def->surfaces);
  if (listed && !id.value) return fol_blame_key(volume, fol_last_error(scene->world), error);
  if (!listed || !fol_push(&scene->volumes, (fol_scene_volume){id, volume->key}))
    return fol_fail_memory(error);
  return fol_add_scene_shapes(scene, given.exclude, id, error) &&
         fol_add_scene_shapes(scene, given.include, id, error);
}

const char *fol_scene_volume_name(const fol_scene *scene, fol_volume_id volume) {
  for (size_t i = 0; i < scene->volumes.count; i++)
    if (scene->volumes.items[i].id.value == volume.value) return scene->volumes.items[i].name;
  return NULL;
}
