// SparkEngine's example: grass and pines in one volume, an update, and the plants read back.
#include "require.h"

#include <foliage/foliage.h>

#include <inttypes.h>
#include <math.h>

enum { SAMPLES = 257 };

static void add_terrain(fol_world *world) {
  static float heights[SAMPLES][SAMPLES];
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++)
      heights[row][column] = (float)(6 * sin(column * 0.04) * cos(row * 0.03));
  fol_heightfield_def terrain = fol_default_heightfield("terrain");
  terrain.heights = heights[0];
  terrain.columns = terrain.rows = SAMPLES;
  require_ok(world, fol_add_heightfield(world, &terrain).value);
}

static void add_species(fol_world *world) {
  fol_species_def grass = fol_default_species("grass");
  grass.mesh = "grass.mesh";
  grass.material = "grass.material";
  grass.density = 8;
  grass.min_scale = 0.7f;
  grass.max_scale = 1.3f;
  grass.max_slope = 30;
  grass.wind_influence = 1.5f;
  grass.cull_distance = 50;
  grass.cast_shadows = false;
  require_ok(world, fol_add_species(world, &grass).value);

  fol_species_def pine = fol_default_species("pine");
  pine.mesh = "pine.mesh";
  pine.material = "pine.material";
  pine.density = 0.05f;
  pine.max_scale = 1.5f;
  pine.max_slope = 25;
  pine.wind_influence = 0.3f;
  pine.cull_distance = 200;
  require_ok(world, fol_add_species(world, &pine).value);
}

int main(void) {
  fol_world *world = fol_world_create(NULL);
  require(world);
  add_terrain(world);
  add_species(world);

  fol_volume_def def = fol_default_volume();
  def.species = (const char *[]){"grass", "pine"};
  def.species_count = 2;
  def.half_extents[0] = def.half_extents[2] = 100;
  def.seed = 1337;
  fol_volume_id forest = fol_add_volume(world, &def);
  require_ok(world, forest.value);

  // Once a frame, after the camera has moved.
  const double camera[3] = {10, 5, -20};
  require_ok(world, fol_update(world, 1.0f / 60, camera, 1));

  // Reading a whole volume suits an editor. A renderer calls fol_cull(), as opengl.c does.
  fol_plant_list list;
  require_ok(world, fol_read_volume(world, forest, &list));
  uint64_t visible = 0;
  for (size_t i = 0; i < list.count; i++) {
    if (!list.visible[i]) continue;
    require(list.distances[i] <= fol_get_species(world, list.plants[i].species)->cull_distance);
    visible++;
  }

  uint64_t total = 0;
  require_ok(world, fol_count_visible(world, &total));
  printf("%zu plants, %" PRIu64 " visible, %" PRIu64 " in memory\n", list.count, total,
         fol_get_stats(world).resident_plants);
  require(fabs((double)list.count - 8.05 * 200 * 200) < 500);  // no slope is too steep
  require(total == visible && total > 60000 && total < 66000); // a disc of grass, and every pine

  require_ok(world, fol_remove_volume(world, forest));
  require_ok(world, fol_update(world, 1.0f / 60, camera, 1) && fol_count_visible(world, &total));
  require(total == 0);
  fol_world_destroy(world);
}
