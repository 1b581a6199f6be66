// Volumes as components in EnTT: one call a frame follows entities as they move, change and go.
#include "require.h"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <foliage/foliage.h>

#include <algorithm>
#include <sstream>
#include <tuple>
#include <vector>

namespace {

struct position {
  double x, y, z;
};

fol_world *create_world() {
  fol_world *world = fol_world_create(nullptr);
  require(world);
  fol_species_def pine = fol_default_species("pine");
  pine.density = 0.5f;
  pine.cull_distance = 500;
  require_ok(world, fol_add_species(world, &pine).value);
  return world;
}

struct level {
  entt::registry registry;
  fol_world *world = create_world();
};

// The engine's foliage system. Returns how many cells the frame generated.
uint64_t run_frame(level &scene) {
  // EnTT keeps components in pages, which no single stride spans.
  struct row {
    entt::entity id;
    fol_volume_component volume;
    position at;
  };
  std::vector<row> rows;
  for (auto [id, volume, at] : scene.registry.view<fol_volume_component, position>().each())
    rows.push_back({id, volume, at});
  fol_entities entities = {};
  if (const row *first = rows.data(); !rows.empty())
    entities = {rows.size(), FOL_COLUMN(first, id), FOL_COLUMN(first, volume),
                FOL_COLUMN(first, at)};

  const double camera[3] = {0, 2, 0};
  require_ok(scene.world, fol_sync_entities(scene.world, &entities));
  require_ok(scene.world, fol_update(scene.world, 1.0f / 60, camera, 1));
  return fol_get_stats(scene.world).generated_cells;
}

entt::entity add_grove(level &scene, position at, uint32_t seed) {
  fol_volume_component volume = fol_default_component();
  std::snprintf(volume.species[0], FOL_COMPONENT_NAME, "pine");
  volume.half_extents[0] = volume.half_extents[2] = 20;
  volume.seed = seed;
  entt::entity grove = scene.registry.create();
  scene.registry.emplace<fol_volume_component>(grove, volume);
  scene.registry.emplace<position>(grove, at);
  return grove;
}

// Each plant's x, z, id, yaw and scale, from west to east.
using plants = std::vector<std::tuple<double, double, uint64_t, float, float>>;

plants plants_of(const level &scene, entt::entity grove) {
  fol_volume_id volume = fol_volume_of_entity(scene.world, entt::to_integral(grove));
  fol_plant_list list = {};
  if (volume.value != 0) require_ok(scene.world, fol_read_volume(scene.world, volume, &list));
  plants result;
  for (const fol_plant *plant = list.plants; plant != list.plants + list.count; plant++)
    result.emplace_back(plant->position[0], plant->position[2], plant->id, plant->yaw,
                        plant->scale);
  std::sort(result.begin(), result.end());
  return result;
}

// Both components are plain bytes, so an archive needs to know nothing about them.
void save_and_load(const level &from, level &to) {
  std::stringstream file;
  auto write = [&](const auto &value) {
    file.write(reinterpret_cast<const char *>(&value), sizeof value);
  };
  auto read = [&](auto &value) { file.read(reinterpret_cast<char *>(&value), sizeof value); };
  entt::snapshot{from.registry}
      .get<entt::entity>(write)
      .get<fol_volume_component>(write)
      .get<position>(write);
  entt::snapshot_loader{to.registry}
      .get<entt::entity>(read)
      .get<fol_volume_component>(read)
      .get<position>(read);
}

} // namespace

int main() {
  level scene;
  entt::entity west = add_grove(scene, {-100, 0, 0}, 1), east = add_grove(scene, {100, 0, 0}, 2);
  require(run_frame(scene) > 0);
  require(run_frame(scene) == 0);
  const plants untouched = plants_of(scene, west);
  require(untouched.size() > 750 && untouched.size() < 850); // 40 m × 40 m × 0.5

  scene.registry.get<position>(east).x = 200;
  require(run_frame(scene) > 0);
  const plants moved = plants_of(scene, east);
  require(moved.size() > 750 && std::get<0>(moved.front()) >= 180);

  scene.registry.get<fol_volume_component>(east).density_scale = 0.5f;
  run_frame(scene);
  const plants thinned = plants_of(scene, east);
  require(thinned.size() > 350 && thinned.size() < 450);
  require(std::includes(moved.begin(), moved.end(), thinned.begin(), thinned.end()));

  level reloaded;
  save_and_load(scene, reloaded);
  run_frame(reloaded);
  require(plants_of(reloaded, east) == thinned && plants_of(reloaded, west) == untouched);
  fol_world_destroy(reloaded.world);

  scene.registry.get<fol_volume_component>(east).enabled = false;
  run_frame(scene);
  require(plants_of(scene, east).empty());

  scene.registry.destroy(east);
  run_frame(scene);
  require(fol_list_volumes(scene.world, nullptr, 0) == 1 && plants_of(scene, west) == untouched);

  scene.registry.destroy(west);
  run_frame(scene);
  require(fol_list_volumes(scene.world, nullptr, 0) == 0);
  std::printf("%zu pines moved, and %zu were left at half density\n", moved.size(), thinned.size());
  fol_world_destroy(scene.world);
}
