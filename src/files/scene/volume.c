// A scene's volumes.
#include "scene/scene.h"

#include "scene/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct volume_keys {
  fol_volume_def def; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *species, *surfaces;
} volume_keys;

// [x, z] leaves y as it is.
static bool read_plan_or_space(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char form[] = "[x, z] or [x, y, z]";
  double *xyz = out, xz[2];
  if (entry->value->entries.count != 2) return fol_get_numbers(entry, 3, form, xyz, error);
  if (!fol_get_numbers(entry, 2, form, xz, error)) return false;
  xyz[0] = xz[0];
  xyz[2] = xz[1];
  return true;
}

// One name may stand without brackets.
static const fol_yaml_entry *get_items(const fol_yaml_entry *list, size_t *count) {
  bool single = list->value->kind != FOL_NODE_LIST;
  *count = single ? 1 : list->value->entries.count;
  return single ? list : list->value->entries.items;
}

static bool read_names(const fol_yaml_entry *entry, void *out, fol_error *error) {
  size_t count;
  const fol_yaml_entry *items = get_items(entry, &count);
  for (size_t i = 0; i < count; i++)
    if (items[i].value->kind != FOL_NODE_TEXT)
      return fol_refuse_value(&items[i], "a list of names", error);
  return count
             ? fol_read_entry(entry, out, error)
             : fol_fail_at(error, entry, "%s is an empty list, so nothing would grow", entry->key);
}

static const fol_key keys[] = {
    FOL_KEY(volume_keys, species, read_names),
    FOL_KEY(volume_keys, surfaces, read_names),
    FOL_KEY(fol_volume_def, center, read_plan_or_space),
    FOL_KEY(fol_volume_def, half_extents, read_plan_or_space),
    FOL_KEY(fol_volume_def, seed, fol_read_uint32),
    FOL_KEY(fol_volume_def, density_scale, fol_read_float),
    FOL_KEY(fol_volume_def, min_slope, fol_read_float),
    FOL_KEY(fol_volume_def, max_slope, fol_read_float),
    FOL_KEY(fol_volume_def, min_altitude, fol_read_float),
    FOL_KEY(fol_volume_def, max_altitude, fol_read_float),
    FOL_KEY(fol_volume_def, align_to_terrain, fol_read_bool),
    FOL_KEY(fol_volume_def, enabled, fol_read_bool),
    {0},
};

// free() the names. False when memory runs out.
static bool list_names(const fol_yaml_entry *list, const char *const **names, uint32_t *count) {
  if (!list) return true;
  size_t length;
  const fol_yaml_entry *items = get_items(list, &length);
  const char **texts = calloc(length, sizeof *texts);
  for (size_t i = 0; texts && i < length; i++) texts[i] = items[i].value->text;
  *names = texts;
  *count = (uint32_t)length;
  return texts != NULL;
}

bool fol_add_scene_volume(fol_scene *scene, const fol_yaml_entry *volume, fol_error *error) {
  volume_keys given = {.def = fol_default_volume()};
  fol_volume_def *def = &given.def;
  def->half_extents[1] = INFINITY;
  if (!fol_read_keys(volume, keys, &given, error)) return false;
  bool bounded = fol_find_entry(volume, "center") || fol_find_entry(volume, "half_extents");
  if (!bounded && scene->surfaces.count && def->align_to_terrain)
    def->half_extents[0] = def->half_extents[2] = INFINITY;
  bool ok = list_names(given.species, &def->species, &def->species_count) &&
                    list_names(given.surfaces, &def->surfaces, &def->surface_count)
                ? fol_add_volume(scene->world, def).value ||
                      fol_blame_key(volume, fol_last_error(scene->world), error)
                : fol_fail_memory(error);
  free((void *)def->species);
  free((void *)def->surfaces);
  return ok;
}
