// A world's volumes.
#include "base/check.h"
#include "base/text.h"
#include "world/world.h"

#include <float.h>
#include <math.h>

fol_volume_def fol_default_volume(void) {
  return (fol_volume_def){.half_extents = {50, 50, 50},
                          .density_scale = 1,
                          .min_slope = 0,
                          .max_slope = 180,
                          .min_altitude = -10000,
                          .max_altitude = 10000,
                          .align_to_terrain = true,
                          .enabled = true};
}

bool fol_check_known(fol_error *error, const fol_registry *known, const char *field,
                     const char *kind, const char *const *names, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!names || !names[i]) return fol_fail(error, FOL_INVALID, field, "%s holds a null", field);
    if (!fol_entry_by_name(known, names[i]))
      return fol_fail(error, FOL_NOT_FOUND, field, "%s names '%s', but there is no such %s", field,
                      names[i], kind);
  }
  return true;
}

static bool check_volume(fol_world *world, const fol_volume_def *def) {
  fol_error *error = &world->error;
  if (def->species_count == 0)
    return fol_fail(error, FOL_INVALID, "species", "species is empty: a volume needs at least one");
  return fol_check_known(error, &world->species, "species", "species", def->species,
                         def->species_count) &&
         fol_check_known(error, &world->surfaces, "surfaces", "surface", def->surfaces,
                         def->surface_count) &&
         fol_check_vector(error, "center", def->center, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE) &&
         fol_check_vector(error, "half_extents", def->half_extents, 0, INFINITY) &&
         fol_check_range(error, "density_scale", def->density_scale, 0, FLT_MAX) &&
         fol_check_limits(error, "slope", def->min_slope, def->max_slope, 0, 180) &&
         fol_check_limits(error, "altitude", def->min_altitude, def->max_altitude, -INFINITY,
                          INFINITY);
}

static fol_volume *copy_volume(fol_world *world, const fol_volume_def *def) {
  if (!check_volume(world, def)) return NULL;
  size_t name_count = (size_t)def->species_count + def->surface_count;
  size_t size = sizeof(fol_volume) + name_count * sizeof(char *);
  for (uint32_t i = 0; i < def->species_count; i++) size += fol_text_size(def->species[i]);
  for (uint32_t i = 0; i < def->surface_count; i++) size += fol_text_size(def->surfaces[i]);
  fol_volume *copy = fol_allocate(world->crew.memory, size);
  if (!copy) {
    (void)fol_fail_memory(&world->error);
    return NULL;
  }
  const char **names = (const char **)(copy + 1);
  char *room = (char *)(names + name_count);
  *copy = (fol_volume){.def = *def};
  copy->def.species = names;
  for (uint32_t i = 0; i < def->species_count; i++)
    *names++ = fol_keep_text(&room, def->species[i]);
  copy->def.surfaces = names;
  for (uint32_t i = 0; i < def->surface_count; i++)
    *names++ = fol_keep_text(&room, def->surfaces[i]);
  return copy;
}

static void file_volume(fol_world *world, fol_volume *volume) {
  const fol_volume_def *def = &volume->def;
  fol_file(&world->volume_locator, &volume->location,
           fol_region_around(def->center, def->half_extents[0], def->half_extents[2]), volume);
}

fol_volume_id fol_add_volume(fol_world *world, const fol_volume_def *def) {
  fol_volume *copy = copy_volume(world, def);
  if (!copy) return (fol_volume_id){0};
  bool room =
      fol_fit_locator(world->crew.memory, &world->volume_locator, world->volume_locator.count + 1);
  copy->id = room ? fol_register(world->crew.memory, &world->volumes, NULL, copy) : 0;
  if (!copy->id) {
    fol_release(copy);
    return (fol_volume_id){fol_fail_memory(&world->error)};
  }
  file_volume(world, copy);
  world->revision++;
  return (fol_volume_id){copy->id};
}

static void discard_volume(fol_world *world, fol_volume *volume) {
  fol_unfile(&world->volume_locator, &volume->location);
  fol_release(volume);
  world->revision++;
}

bool fol_replace_volume(fol_world *world, fol_volume_id volume, const fol_volume_def *def) {
  fol_entry *entry = fol_entry_by_id(&world->volumes, volume.value);
  if (!entry) return fol_fail_unknown(&world->error, "volume", volume.value);
  fol_volume *copy = copy_volume(world, def);
  if (!copy) return false;
  copy->shapes = ((fol_volume *)entry->thing)->shapes;
  if (copy->shapes) copy->shapes->link = &copy->shapes;
  discard_volume(world, entry->thing);
  entry->thing = copy;
  copy->id = volume.value;
  file_volume(world, copy);
  return true;
}

bool fol_remove_volume(fol_world *world, fol_volume_id volume) {
  fol_volume *removed = fol_unregister(&world->volumes, volume.value);
  if (!removed) return fol_fail_unknown(&world->error, "volume", volume.value);
  while (removed->shapes) fol_remove_shape(world, (fol_shape_id){removed->shapes->id});
  discard_volume(world, removed);
  return true;
}

const fol_volume_def *fol_get_volume(const fol_world *world, fol_volume_id volume) {
  return fol_look_up(&world->volumes, volume.value);
}

size_t fol_list_volumes(const fol_world *world, fol_volume_id *ids, size_t capacity) {
  const fol_registry *all = &world->volumes;
  for (size_t i = 0, listed = 0; listed < capacity && i < all->entries.count; i++)
    if (all->entries.items[i].thing) ids[listed++].value = all->entries.items[i].id;
  return all->entries.count - all->gaps;
}
