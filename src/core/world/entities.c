// Making a world's volumes match an engine's entities.
#include "world/world.h"

#include <inttypes.h>
#include <string.h>

// What follows is padding.
#define COMPONENT_BYTES (offsetof(fol_volume_component, enabled) + sizeof(bool))

fol_volume_component fol_default_component(void) {
  fol_volume_def def = fol_default_volume();
  fol_volume_component component = {.seed = def.seed,
                                    .density_scale = def.density_scale,
                                    .min_slope = def.min_slope,
                                    .max_slope = def.max_slope,
                                    .min_altitude = def.min_altitude,
                                    .max_altitude = def.max_altitude,
                                    .align_to_terrain = def.align_to_terrain,
                                    .enabled = def.enabled};
  fol_store_floats(component.half_extents, fol_vec3_of(def.half_extents));
  return component;
}

static bool check_column(fol_error *error, const char *field, fol_column column, size_t size,
                         size_t other_size) {
  if (!column.first) return fol_fail(error, FOL_INVALID, field, "%s.first is null", field);
  return column.size == size || column.size == other_size ||
         fol_fail(error, FOL_INVALID, field, "%s.size is %zu, but must be %zu or %zu", field,
                  column.size, size, other_size);
}

static const char *item_of(fol_column column, size_t index) {
  return (const char *)column.first + index * column.stride;
}

static uint64_t id_at(fol_column ids, size_t index) {
  uint32_t narrow = 0;
  uint64_t wide = 0;
  if (ids.size == sizeof narrow)
    memcpy(&narrow, item_of(ids, index), sizeof narrow);
  else
    memcpy(&wide, item_of(ids, index), sizeof wide);
  return wide | narrow;
}

static void read_position(fol_column positions, size_t index, double out[3]) {
  float narrow[3];
  if (positions.size != sizeof narrow) {
    memcpy(out, item_of(positions, index), sizeof(double[3]));
    return;
  }
  memcpy(narrow, item_of(positions, index), sizeof narrow);
  for (int axis = 0; axis < 3; axis++) out[axis] = narrow[axis];
}

static bool apply(fol_world *world, fol_entity *entity) {
  const fol_volume_component *from = &entity->component;
  const char *names[FOL_COMPONENT_SPECIES];
  fol_volume_def def = {.species = names,
                        .seed = from->seed,
                        .density_scale = from->density_scale,
                        .min_slope = from->min_slope,
                        .max_slope = from->max_slope,
                        .min_altitude = from->min_altitude,
                        .max_altitude = from->max_altitude,
                        .align_to_terrain = from->align_to_terrain,
                        .enabled = from->enabled};
  for (int axis = 0; axis < 3; axis++) {
    def.center[axis] = entity->position[axis];
    def.half_extents[axis] = from->half_extents[axis];
  }
  for (int i = 0; i < FOL_COMPONENT_SPECIES; i++) {
    if (!memchr(from->species[i], 0, FOL_COMPONENT_NAME))
      return fol_fail(&world->error, FOL_INVALID, "species",
                      "species has a name of %d bytes or more", FOL_COMPONENT_NAME);
    if (from->species[i][0]) names[def.species_count++] = from->species[i];
  }
  if (entity->volume.value) return fol_replace_volume(world, entity->volume, &def);
  entity->volume = fol_add_volume(world, &def);
  return entity->volume.value != 0;
}

// Entities mostly come in the same order as the frame before, so `guess` is tried first.
static fol_entity *entity_with(fol_world *world, uint64_t id, size_t guess) {
  fol_entity_list *list = &world->entities;
  if (guess < list->all.count && list->all.items[guess].id == id) return &list->all.items[guess];
  uint32_t place = fol_map_get(&list->places, id);
  if (place != FOL_ABSENT) return &list->all.items[place];
  if (!fol_fit_map(world->crew.memory, &list->places, list->all.count + 1) ||
      !fol_push_in(world->crew.memory, &list->all, (fol_entity){.id = id}))
    return NULL;
  fol_map_put(&list->places, id, (uint32_t)list->all.count - 1);
  return &list->all.items[list->all.count - 1];
}

static bool sync_entity(fol_world *world, const fol_entities *entities, size_t index, bool edited) {
  fol_entity *entity = entity_with(world, id_at(entities->ids, index), index);
  if (!entity) return fol_fail_memory(&world->error);
  if (entity->last_seen == world->entities.syncs)
    return fol_fail(&world->error, FOL_INVALID, "ids", "ids holds it twice");
  entity->last_seen = world->entities.syncs;
  if (edited && !fol_get_volume(world, entity->volume)) entity->volume.value = 0;
  double position[3];
  read_position(entities->positions, index, position);
  const char *component = item_of(entities->components, index);
  if (entity->volume.value && position[0] == entity->position[0] &&
      position[1] == entity->position[1] && position[2] == entity->position[2] &&
      memcmp(component, (const char *)&entity->component, COMPONENT_BYTES) == 0)
    return true;
  memcpy(entity->position, position, sizeof position);
  memcpy(&entity->component, component, COMPONENT_BYTES);
  if (apply(world, entity)) return true;
  if (entity->volume.value) fol_remove_volume(world, entity->volume);
  entity->volume.value = 0;
  return false;
}

static void forget_unseen(fol_world *world) {
  fol_entity_list *list = &world->entities;
  for (uint32_t i = (uint32_t)list->all.count; i-- > 0;) {
    fol_entity *entity = &list->all.items[i];
    if (entity->last_seen == list->syncs) continue;
    if (fol_get_volume(world, entity->volume)) fol_remove_volume(world, entity->volume);
    fol_map_remove(&list->places, entity->id);
    if (i == --list->all.count) continue;
    *entity = list->all.items[list->all.count];
    fol_map_put(&list->places, entity->id, i);
  }
}

bool fol_sync_entities(fol_world *world, const fol_entities *entities) {
  const size_t size = sizeof(fol_volume_component);
  if (entities->count &&
      !(check_column(&world->error, "ids", entities->ids, 4, 8) &&
        check_column(&world->error, "components", entities->components, size, size) &&
        check_column(&world->error, "positions", entities->positions, 12, 24)))
    return false;
  bool edited = world->entities.revision != world->revision, synced = true;
  fol_error first;
  world->entities.syncs++;
  for (size_t i = 0; i < entities->count; i++)
    if (!sync_entity(world, entities, i, edited) && synced)
      synced =
          fol_fail(&first, world->error.status, world->error.field, "entity %" PRIu64 ": %.900s",
                   id_at(entities->ids, i), world->error.message);
  forget_unseen(world);
  world->entities.revision = world->revision;
  if (!synced) world->error = first;
  return synced;
}

fol_volume_id fol_volume_of_entity(const fol_world *world, uint64_t entity) {
  uint32_t place = fol_map_get(&world->entities.places, entity);
  return place == FOL_ABSENT ? (fol_volume_id){0} : world->entities.all.items[place].volume;
}
