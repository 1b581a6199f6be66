// Reading one volume's plants, or one plant.
#include "base/maths.h"
#include "world/world.h"

#include <inttypes.h>
#include <string.h>

static bool append_batch(void *context, const fol_batch *batch) {
  fol_world *world = context;
  size_t count = world->read_plants.count;
  if (!fol_reserve(&world->read_plants, count + batch->count)) return false;
  memcpy(world->read_plants.items + count, batch->plants, batch->count * sizeof(fol_plant));
  world->read_plants.count += batch->count;
  return true;
}

bool fol_read_volume(fol_world *world, fol_volume_id volume, fol_plant_list *list) {
  *list = (fol_plant_list){0};
  if (!volume.value) return fol_fail_unknown(&world->error, "volume", 0);
  fol_scatter_def def = {fol_everywhere(), volume, .deliver = append_batch, .context = world};
  world->read_plants.count = 0;
  if (!fol_scatter(world, &def, NULL))
    return world->error.status == FOL_STOPPED && fol_fail_memory(&world->error);
  *list = (fol_plant_list){world->read_plants.items, world->read_plants.count};
  return true;
}

bool fol_find_plant(fol_world *world, uint64_t id, fol_plant *plant) {
  if (!fol_refresh_layers(world, &world->error)) return false;
  if (!fol_equip_worker(&world->workers[0])) return fol_fail_memory(&world->error);
  fol_workbench *bench = world->workers[0].bench;
  fol_plan plan = {0};
  bool planned = true, found = false;
  for (size_t i = 0; planned && !found && i < world->layers.layers.count; i++) {
    const fol_layer *layer = &world->layers.layers.items[i];
    planned = fol_plan_candidate(&plan, layer, id ^ layer->id_key, &world->error);
    found = planned && plan.cells.count &&
            fol_generate(world->crew.kernel, &plan, plan.cells.items, bench).placed;
    if (found)
      fol_decode(world->crew.kernel, plan.cells.items, fol_records_on(bench, 1), bench, plant);
  }
  fol_free_plan(&plan);
  if (!planned || found) return found;
  return fol_fail(&world->error, FOL_NOT_FOUND, NULL, "no plant has the id %" PRIu64, id);
}

void fol_plant_rotation(const fol_plant *plant, float rotation[4]) {
  double half = plant->yaw / 2.0;
  double yaw_y = fol_sin(FOL_MIN(half, FOL_PI - half)), yaw_w = fol_sin(FOL_PI / 2 - half);
  // Straight down, any axis is as short: take +X.
  double x = plant->up[2], z = -plant->up[0], w = 1.0 + plant->up[1];
  double square = x * x + z * z + w * w;
  if (square < 1e-12) x = square = 1;
  double scale = 1 / sqrt(square);
  rotation[0] = (float)((x * yaw_w - z * yaw_y) * scale);
  rotation[1] = (float)(w * yaw_y * scale);
  rotation[2] = (float)((x * yaw_y + z * yaw_w) * scale);
  rotation[3] = (float)(w * yaw_w * scale);
}
