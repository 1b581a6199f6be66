// The calls that build and read a world: defaults, registries, and bad input.
#include "base/maths.h"
#include "support/random_rules.h"

static void assert_refused(fol_world *world, uint32_t result, const char *field) {
  assert_int_equal(result, 0);
  assert_string_equal(fol_last_error(world)->field, field);
  assert_contains(fol_last_error(world)->message, field);
}

TEST(defaults_are_the_documented_ones) {
  fol_species_def s = fol_default_species("pine");
  assert_true(s.density == 1 && s.min_scale == 0.8f && s.max_scale == 1.2f);
  assert_true(s.min_slope == 0 && s.max_slope == 45);
  assert_true(s.min_altitude == -10000 && s.max_altitude == 10000);
  assert_true(s.align_to_surface && s.random_yaw && s.cast_shadows && s.wind_influence == 1);
  assert_true(s.cull_distance == 100 && s.billboard_height == 2 && s.billboard_aspect == 0.5f);
  fol_volume_def v = fol_default_volume();
  for (int axis = 0; axis < 3; axis++)
    assert_true(v.center[axis] == 0 && v.half_extents[axis] == 50);
  assert_true(v.seed == 0 && v.density_scale == 1 && v.min_slope == 0 && v.max_slope == 180);
  assert_true(v.min_altitude == -10000 && v.max_altitude == 10000);
  assert_true(v.align_to_terrain && v.enabled);
}

TEST(species_are_copied_found_replaced_and_removed) {
  fol_world *world = fol_world_create(NULL);
  char name[] = "pine";
  fol_species_def pine = fol_default_species(name);
  pine.mesh = "pine.glb";
  grow(world, pine, 10);
  assert_refused(world, fol_add_species(world, &pine).value, "name");
  name[0] = 'v';
  fol_species_id id = fol_find_species(world, "pine"), listed = {0};
  assert_int_equal(fol_find_species(world, "vine").value, 0);
  assert_int_equal(fol_list_species(world, &listed, 1), 1);
  assert_int_equal(listed.value, id.value);

  fol_species_def denser = *fol_get_species(world, id);
  denser.density = 3;
  assert_true(fol_replace_species(world, id, &denser));
  assert_string_equal(fol_get_species(world, id)->mesh, "pine.glb");
  assert_near(count_plants(world).placed, 1200, 20);

  assert_true(fol_remove_species(world, id));
  assert_null(fol_get_species(world, id));
  assert_false(fol_remove_species(world, id) || fol_replace_species(world, id, &pine));
  assert_int_equal(collect(world).count, 0);
  pine.name = "pine";
  assert_true(fol_add_species(world, &pine).value > id.value);
  assert_near(count_plants(world).placed, 400, 12);
  fol_world_destroy(world);
}

TEST(volumes_are_described_listed_disabled_and_removed) {
  fol_world *world = fol_world_create(NULL);
  fol_volume_id first = grow(world, fol_default_species("pine"), 10), ids[2];
  fol_volume_def copy = *fol_get_volume(world, first);
  assert_string_equal(copy.species[0], "pine");
  copy.enabled = false;
  fol_volume_id second = fol_add_volume(world, &copy);
  assert_int_equal(collect_volume(world, second).count, 0);
  assert_int_equal(fol_list_volumes(world, NULL, 0), 2);

  assert_true(fol_remove_volume(world, first));
  assert_int_equal(fol_list_volumes(world, ids, 2), 1);
  assert_int_equal(ids[0].value, second.value);
  assert_int_equal(count_plants(world).placed, 0);
  fol_plant_list list;
  assert_false(fol_remove_volume(world, first) || fol_read_volume(world, first, &list));
  assert_int_equal(fol_last_error(world)->status, FOL_NOT_FOUND);
  assert_null(fol_get_volume(world, first));
  fol_world_destroy(world);
}

TEST(a_volume_grows_only_on_the_surfaces_that_it_names) {
  rules made = random_rules(3);
  fol_world *world = fol_world_create(NULL);
  fol_surface_id field = fol_add_heightfield(world, &made.field);
  fol_volume_def volume = *fol_get_volume(world, grow(world, hardy_species("grass", 1), INFINITY));
  plant_set on_field = collect(world);
  assert_true(fol_add_mesh(world, &made.mesh).value);
  assert_true(count_plants(world).placed > on_field.count + 1000);
  volume.surfaces = &made.field.name;
  volume.surface_count = 1;
  fol_volume_id choosy = fol_add_volume(world, &volume);
  plant_set chosen = collect_volume(world, choosy);
  assert_same_plants(&chosen, &on_field);

  double min[3], max[3];
  assert_true(fol_get_surface_bounds(world, field, min, max));
  for (size_t i = 0; i < chosen.count; i++)
    for (int axis = 0; axis < 3; axis++)
      assert_near(chosen.items[i].position[axis], (min[axis] + max[axis]) / 2,
                  (max[axis] - min[axis]) / 2 + 0.001);
  assert_true(max[1] - min[1] < 30 && fol_remove_surface(world, field));
  assert_int_equal(collect_volume(world, choosy).count, 0);
  free(chosen.items);
  free(on_field.items);
  fol_world_destroy(world);
  free_rules(&made);
}

TEST(a_volume_without_a_known_species_is_refused_by_name) {
  fol_world *world = fol_world_create(NULL);
  fol_volume_def volume = fol_default_volume();
  assert_refused(world, fol_add_volume(world, &volume).value, "species");
  volume = square_volume((const char *[]){"baobab"}, 0, 0, 10);
  assert_refused(world, fol_add_volume(world, &volume).value, "species");
  assert_contains(fol_last_error(world)->message, "baobab");
  assert_int_equal(fol_list_volumes(world, NULL, 0), 0);
  fol_world_destroy(world);
}

#define REFUSES(add, def, member, bad, field)                                                      \
  do {                                                                                             \
    __typeof__(def) spoilt = def;                                                                  \
    spoilt.member = bad;                                                                           \
    assert_refused(world, add(world, &spoilt).value, field);                                       \
  } while (0)

TEST(bad_species_and_volumes_get_an_error_that_names_the_field) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def pine = fol_default_species("pine");
  REFUSES(fol_add_species, pine, name, NULL, "name");
  REFUSES(fol_add_species, pine, density, NAN, "density");
  REFUSES(fol_add_species, pine, density, -1, "density");
  REFUSES(fol_add_species, pine, density, INFINITY, "density");
  REFUSES(fol_add_species, pine, per_triangle, -2, "per_triangle");
  REFUSES(fol_add_species, pine, min_scale, -1, "min_scale");
  REFUSES(fol_add_species, pine, min_scale, 2, "min_scale");
  REFUSES(fol_add_species, pine, max_slope, 181, "max_slope");
  REFUSES(fol_add_species, pine, min_slope, 50, "min_slope");
  REFUSES(fol_add_species, pine, max_altitude, NAN, "max_altitude");
  REFUSES(fol_add_species, pine, wind_influence, 3, "wind_influence");
  REFUSES(fol_add_species, pine, cull_distance, -5, "cull_distance");
  REFUSES(fol_add_species, pine, billboard_height, 0, "billboard_height");
  REFUSES(fol_add_species, pine, billboard_aspect, NAN, "billboard_aspect");
  assert_true(fol_add_species(world, &pine).value);
  fol_volume_def wood = square_volume(&pine.name, 0, 0, 10);
  REFUSES(fol_add_volume, wood, center[1], NAN, "center");
  REFUSES(fol_add_volume, wood, center[0], 1e9, "center");
  REFUSES(fol_add_volume, wood, half_extents[2], -1, "half_extents");
  REFUSES(fol_add_volume, wood, density_scale, -1, "density_scale");
  REFUSES(fol_add_volume, wood, min_altitude, 20000, "min_altitude");
  REFUSES(fol_add_volume, wood, surface_count, 1, "surfaces");
  assert_refused(world, fol_set_density_scale(world, NAN), "density_scale");
  assert_true(fol_get_density_scale(world) == 1);
  fol_world_destroy(world);
}

TEST(bad_surfaces_get_an_error_that_names_the_field) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("field", flat, 3, 3, 1);
  REFUSES(fol_add_heightfield, field, heights, NULL, "heights");
  REFUSES(fol_add_heightfield, field, rows, 1, "rows");
  REFUSES(fol_add_heightfield, field, columns, 1u << 30, "columns");
  REFUSES(fol_add_heightfield, field, cell_size[1], 0, "cell_size");
  REFUSES(fol_add_heightfield, field, position[0], NAN, "position");
  fol_mesh_def mesh = sample_mesh("mesh", flat, 1, 1);
  const float nans[12] = {0, 0, 0, NAN};
  REFUSES(fol_add_mesh, mesh, positions, nans, "positions");
  REFUSES(fol_add_mesh, mesh, normals, nans, "normals");
  REFUSES(fol_add_mesh, mesh, vertex_count, 3, "indices");
  REFUSES(fol_add_mesh, mesh, triangle_count, 0, "indices");
  REFUSES(fol_add_mesh, mesh, position_stride, 4, "position_stride");
  REFUSES(fol_add_mesh, mesh, scale[1], 0, "scale");
  REFUSES(fol_add_mesh, mesh, scale[0], 1e6, "scale");
  REFUSES(fol_add_mesh, mesh, rotation[0], NAN, "rotation");
  assert_true(fol_add_mesh(world, &mesh).value);
  REFUSES(fol_add_heightfield, field, name, "mesh", "name");
  free_mesh(&mesh);
  free_heightfield(&field);
  fol_world_destroy(world);
}

TEST(density_zero_is_a_valid_empty_result) {
  fol_world *world = fol_world_create(NULL);
  assert_int_equal(collect_volume(world, grow(world, hardy_species("none", 0), 50)).count, 0);
  assert_int_equal(count_plants(world).placed, 0);
  fol_world_destroy(world);
}

TEST(work_past_the_limits_is_refused_and_a_region_of_it_is_not) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 10), INFINITY);
  fol_scatter_def def = fol_default_scatter();
  assert_refused(world, fol_scatter(world, &def, NULL), "density");
  def.region = (fol_region){1, 0, 0, NAN};
  assert_refused(world, fol_scatter(world, &def, NULL), "region");
  def.region = (fol_region){-15e6, 15e6, -15e6 + 10, 15e6 + 10};
  fol_report report;
  assert_true(fol_scatter(world, &def, &report));
  assert_near(report.tallies[0].placed, 1000, 20);
  assert_true(fol_set_density_scale(world, 1e4f));
  assert_refused(world, fol_scatter(world, &def, NULL), "density");
  fol_world_destroy(world);
}

static void encode_count(void *context, fol_batch *batch) {
  (void)context;
  memset(batch->bytes, batch->name[0], 3 * batch->count);
  batch->byte_count = 3 * batch->count;
}

static bool take_five(void *context, const fol_batch *batch) {
  int *taken = context;
  bool intact = batch->byte_count == 3 * batch->count &&
                ((const char *)batch->bytes)[batch->byte_count - 1] == 'g';
  return intact && ++*taken < 5;
}

TEST(encoded_bytes_reach_the_callback_that_can_stop_the_scatter) {
  fol_world *world = fol_world_create(&(fol_world_def){.max_threads = 4, .max_lanes = 16});
  grow(world, hardy_species("grass", 10), 200);
  int taken = 0;
  fol_scatter_def def = {fol_everywhere(), {0}, encode_count, 3, take_five, .context = &taken};
  assert_false(fol_scatter(world, &def, NULL));
  assert_int_equal(fol_last_error(world)->status, FOL_STOPPED);
  assert_int_equal(taken, 5);
  fol_world_destroy(world);
}

TEST(a_rotation_is_the_yaw_and_then_the_shortest_lean) {
  dice random = {9, 0};
  for (int i = 0; i < 2000; i++) {
    fol_vec3 up = {roll(&random, -1, 1), 0, 0};
    up.y = roll(&random, -1, 1);
    up.z = roll(&random, -1, 1);
    up = i < 2 ? (fol_vec3){0, i ? -1 : 1, 0} : fol_normalize(up);
    fol_plant plant = {.yaw = (float)roll(&random, 0, 2 * FOL_PI)};
    fol_store_floats(plant.up, up);
    float q[4];
    fol_plant_rotation(&plant, q);
    assert_near(fol_length(fol_sub(rotated(q, (fol_vec3){0, 1, 0}), up)), 0, 1e-5);
    // The lean leaves its own axis alone, so that axis shows the yaw.
    fol_vec3 axis = i < 2 ? (fol_vec3){1, 0, 0} : fol_normalize((fol_vec3){up.z, 0, -up.x});
    double c = cos((double)plant.yaw), s = sin((double)plant.yaw);
    fol_vec3 before_yaw = {axis.x * c - axis.z * s, 0, axis.x * s + axis.z * c};
    assert_near(fol_length(fol_sub(rotated(q, before_yaw), axis)), 0, 1e-5);
  }
}

TEST(a_species_may_stand_upright_and_unturned) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("hills", hills, 30, 30, 1);
  fol_species_def pine = hardy_species("pine", 1);
  pine.align_to_surface = pine.random_yaw = false;
  pine.min_scale = pine.max_scale = 1.5f;
  assert_true(fol_add_heightfield(world, &field).value);
  plant_set plants = collect_volume(world, grow(world, pine, INFINITY));
  assert_true(plants.count > 800);
  for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++)
    assert_true(plant->up[1] == 1 && plant->yaw == 0 && plant->scale == 1.5f &&
                plant->species.value == fol_find_species(world, "pine").value);
  free(plants.items);
  free_heightfield(&field);
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(defaults_are_the_documented_ones),
      cmocka_unit_test(species_are_copied_found_replaced_and_removed),
      cmocka_unit_test(volumes_are_described_listed_disabled_and_removed),
      cmocka_unit_test(a_volume_grows_only_on_the_surfaces_that_it_names),
      cmocka_unit_test(a_volume_without_a_known_species_is_refused_by_name),
      cmocka_unit_test(bad_species_and_volumes_get_an_error_that_names_the_field),
      cmocka_unit_test(bad_surfaces_get_an_error_that_names_the_field),
      cmocka_unit_test(density_zero_is_a_valid_empty_result),
      cmocka_unit_test(work_past_the_limits_is_refused_and_a_region_of_it_is_not),
      cmocka_unit_test(encoded_bytes_reach_the_callback_that_can_stop_the_scatter),
      cmocka_unit_test(a_rotation_is_the_yaw_and_then_the_shortest_lean),
      cmocka_unit_test(a_species_may_stand_upright_and_unturned),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
