// Reading one volume's plants, or one plant.
#include "base/maths.h"
#include "read/rotation.h"
#include "world/world.h"

#include <string.h>

static bool append_batch(void *context, const fol_batch *batch) {
  fol_world *world = context;
  size_t count = world->read_plants.count;
  if (!fol_reserve_in(world->crew.memory, &world->read_plants, count + batch->count)) return false;
  memcpy(world->read_plants.items + count, batch->plants, batch->count * sizeof(fol_plant));
  world->read_plants.count += batch->count;
  return true;
}

static bool measure_from_cameras(fol_world *world) {
  size_t count = world->read_plants.count;
  if (!fol_reserve_in(world->crew.memory, &world->read_distances, count) ||
      !fol_reserve_in(world->crew.memory, &world->read_visible, count))
    return fol_fail_memory(&world->error);
  const fol_eyes *cameras = &world->frame.cameras;
  const fol_species_def *species = NULL;
  for (size_t i = 0; i < count; i++) {
    const fol_plant *plant = &world->read_plants.items[i];
    if (!species || plant->species.value != plant[-1].species.value)
      species = fol_get_species(world, plant->species);
    double square = INFINITY;
    for (size_t camera = 0; camera < cameras->count; camera++) {
      fol_vec3 away = fol_sub(fol_vec3_of(plant->position), fol_vec3_of(cameras->at[camera]));
      square = FOL_MIN(square, fol_dot(away, away));
    }
    float distance = world->read_distances.items[i] = sqrtf((float)square);
    world->read_visible.items[i] = cameras->count && distance <= species->cull_distance;
  }
  return true;
}

bool fol_read_volume(fol_world *world, fol_volume_id volume, fol_plant_list *list) {
  *list = (fol_plant_list){0};
  if (!volume.value) return fol_fail_unknown(&world->error, "volume", 0);
  fol_scatter_def def = {fol_everywhere(), volume, .deliver = append_batch, .context = world};
  world->read_plants.count = 0;
  if (!fol_scatter(world, &def, NULL))
    return world->error.status == FOL_STOPPED && fol_fail_memory(&world->error);
  if (!measure_from_cameras(world)) return false;
  *list = (fol_plant_list){world->read_plants.items, world->read_plants.count,
                           world->read_distances.items, world->read_visible.items};
  return true;
}

void fol_plant_rotation(const fol_plant *plant, float rotation[4]) {
  fol_rotation_of(plant->up, plant->yaw, rotation);
}
