// A world's species.
#include "base/check.h"
#include "base/text.h"
#include "world/world.h"

#include <float.h>
#include <math.h>

fol_species_def fol_default_species(const char *name) {
  return (fol_species_def){.name = name,
                           .density = 1,
                           .per_triangle = FOL_BY_AREA,
                           .min_scale = 0.8f,
                           .max_scale = 1.2f,
                           .min_slope = 0,
                           .max_slope = 45,
                           .min_altitude = -10000,
                           .max_altitude = 10000,
                           .align_to_surface = true,
                           .random_yaw = true,
                           .cast_shadows = true,
                           .wind_influence = 1,
                           .cull_distance = 100,
                           .billboard_height = 2,
                           .billboard_aspect = 0.5f,
                           .aspect.spread = 180,
                           .curvature = {.min = -INFINITY, .max = INFINITY},
                           .noise = {.coverage = 0.5f, .softness = 0.3f},
                           .alignment = 1,
                           .tints = {{1, 1, 1}, {1, 1, 1}},
                           .wind_reach = 0.25f,
                           .lod_distances = {INFINITY, INFINITY, INFINITY},
                           .impostor_distance = INFINITY,
                           .fade = 0.1f,
                           .thin_distance = INFINITY};
}

static bool check_showing(fol_error *error, const fol_species_def *def) {
  for (int axis = 0; axis < 3; axis++)
    if (!fol_check_range(error, "bounds_min", def->bounds_min[axis], -1e6, 1e6) ||
        !fol_check_range(error, "bounds_max", def->bounds_max[axis], def->bounds_min[axis], 1e6))
      return false;
  float last = 0;
  for (uint32_t lod = 1; lod <= FOL_IMPOSTOR; lod++) {
    const char *field = lod == FOL_IMPOSTOR ? "impostor_distance" : "lod_distances";
    float distance = lod == FOL_IMPOSTOR ? def->impostor_distance : def->lod_distances[lod - 1];
    if (!(distance > last))
      return fol_fail(error, FOL_INVALID, field,
                      "%s has %g, but must be above %g, where the level before starts", field,
                      distance, last);
    if (isfinite(distance)) last = distance;
  }
  return fol_check_range(error, "wind_reach", def->wind_reach, 0, 100) &&
         fol_check_range(error, "fade", def->fade, 0, 1) &&
         fol_check_range(error, "thin_distance", def->thin_distance, 0.001, INFINITY);
}

static bool check_species(fol_error *error, const fol_species_def *def) {
  return fol_check_name(error, def->name) &&
         fol_check_range(error, "density", def->density, 0, FOL_MAX_DENSITY) &&
         (def->per_triangle == FOL_BY_AREA ||
          fol_check_range(error, "per_triangle", def->per_triangle, 0, FOL_MAX_PER_TRIANGLE)) &&
         fol_check_positive(error, "min_scale", def->min_scale, 1e6) &&
         fol_check_limits(error, "scale", def->min_scale, def->max_scale, 0, 1e6) &&
         fol_check_limits(error, "slope", def->min_slope, def->max_slope, 0, 180) &&
         fol_check_limits(error, "altitude", def->min_altitude, def->max_altitude, -INFINITY,
                          INFINITY) &&
         fol_check_range(error, "wind_influence", def->wind_influence, 0, 2) &&
         fol_check_range(error, "cull_distance", def->cull_distance, 0, INFINITY) &&
         fol_check_positive(error, "billboard_height", def->billboard_height, FLT_MAX) &&
         fol_check_positive(error, "billboard_aspect", def->billboard_aspect, FLT_MAX) &&
         check_showing(error, def) && fol_check_conditions(error, def);
}

static uint64_t look_of(const fol_species_def *def) {
  if (!def->mesh || !*def->mesh || def->variant_count > 1) return 0;
  const float billboard[] = {def->billboard_height, def->billboard_aspect};
  uint64_t look = fol_hash_text(fol_hash_bytes(0, billboard, sizeof billboard), def->mesh);
  return fol_hash_text(fol_hash(look, 0), def->material ? def->material : "") | 1;
}

// `own` is the entry that may already have this name.
static fol_species_def *copy_species(fol_world *world, const fol_species_def *def,
                                     const fol_entry *own) {
  if (!check_species(&world->error, def)) return NULL;
  const fol_entry *namesake = fol_entry_by_name(&world->species, def->name);
  if (namesake && namesake != own) {
    fol_set_error(&world->error, FOL_INVALID, "name", "there is already a species named '%s'",
                  def->name);
    return NULL;
  }
  size_t size = sizeof(fol_species) + fol_text_size(def->name) + fol_text_size(def->mesh) +
                fol_text_size(def->material) + fol_text_size(def->near_to.species);
  for (uint32_t i = 0; i < def->mask_count; i++) size += fol_text_size(def->masks[i].name);
  fol_species_def *copy = fol_allocate(world->crew.memory, size);
  if (!copy) {
    (void)fol_fail_memory(&world->error);
    return NULL;
  }
  char *room = (char *)copy + sizeof(fol_species);
  *(fol_species *)copy = (fol_species){*def, .look = look_of(def)};
  copy->name = fol_keep_text(&room, def->name);
  copy->mesh = fol_keep_text(&room, def->mesh);
  copy->material = fol_keep_text(&room, def->material);
  copy->near_to.species = fol_keep_text(&room, def->near_to.species);
  for (uint32_t i = 0; i < FOL_MAX_SPECIES_MASKS; i++)
    copy->masks[i].name = i < def->mask_count ? fol_keep_text(&room, def->masks[i].name) : NULL;
  return copy;
}

// Clearances alone are in order, so only nearness can make a cycle.
static bool has_no_cycle(fol_world *world, const fol_species_def *newcomer) {
  if (!world->census.following && !newcomer->near_to.species) return true;
  fol_standing *standings = fol_order_species(world, &world->error);
  fol_release(standings);
  return standings != NULL;
}

static void count_species(fol_census *census, fol_species *species) {
  const fol_species_def *def = &species->def;
  species->first_family = species->shared_family = census->families;
  census->families += fol_variants_of(def);
  census->clearing += def->clearance > 0;
  census->following += def->near_to.species != NULL;
  if (!species->look) return;
  species->shared_family =
      FOL_MIN(species->first_family, fol_map_get(&census->looks, species->look));
  fol_map_put(&census->looks, species->look, species->shared_family);
}

static void count_again(fol_world *world) {
  world->census = (fol_census){.looks = world->census.looks};
  fol_clear_map(&world->census.looks);
  for (size_t i = 0; i < world->species.entries.count; i++)
    count_species(&world->census, world->species.entries.items[i].thing);
  world->revision++;
}

fol_species_id fol_add_species(fol_world *world, const fol_species_def *def) {
  fol_memory *memory = world->crew.memory;
  fol_species_def *copy = copy_species(world, def, NULL);
  if (!copy) return (fol_species_id){0};
  uint32_t id = fol_fit_map(memory, &world->census.looks, world->species.entries.count + 1)
                    ? fol_register(memory, &world->species, copy->name, copy)
                    : 0;
  if (!id) {
    fol_release(copy);
    return (fol_species_id){fol_fail_memory(&world->error)};
  }
  if (!has_no_cycle(world, copy)) {
    fol_release(fol_unregister(&world->species, id));
    return (fol_species_id){0};
  }
  count_species(&world->census, (fol_species *)copy);
  world->revision++;
  return (fol_species_id){id};
}

bool fol_replace_species(fol_world *world, fol_species_id species, const fol_species_def *def) {
  fol_entry *entry = fol_entry_by_id(&world->species, species.value);
  if (!entry) return fol_fail_unknown(&world->error, "species", species.value);
  fol_species_def *copy = copy_species(world, def, entry);
  if (!copy) return false;
  fol_entry old = *entry;
  bool sound = (fol_reregister(world->crew.memory, &world->species, entry, copy->name, copy) ||
                fol_fail_memory(&world->error)) &&
               has_no_cycle(world, copy);
  fol_release(sound ? old.thing : copy);
  if (sound)
    count_again(world);
  else
    *entry = old; // which is still filed under its old name
  return sound;
}

bool fol_remove_species(fol_world *world, fol_species_id species) {
  fol_species_def *removed = fol_unregister(&world->species, species.value);
  if (!removed) return fol_fail_unknown(&world->error, "species", species.value);
  fol_release(removed);
  count_again(world);
  return true;
}

fol_species_id fol_find_species(const fol_world *world, const char *name) {
  const fol_entry *entry = fol_entry_by_name(&world->species, name);
  return (fol_species_id){entry ? entry->id : 0};
}

const fol_species_def *fol_get_species(const fol_world *world, fol_species_id species) {
  return fol_look_up(&world->species, species.value);
}

size_t fol_list_species(const fol_world *world, fol_species_id *ids, size_t capacity) {
  for (size_t i = 0; i < capacity && i < world->species.entries.count; i++)
    ids[i].value = world->species.entries.items[i].id;
  return world->species.entries.count;
}
