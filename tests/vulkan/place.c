// Placement on the GPU: the same plants as on the CPU, and no cell generated twice.
#include "base/maths.h"
#include "vulkan/gpus.h"

#include <inttypes.h>

// Checks the plants, their order and the tallies against the CPU's, and returns the plants' hash.
static uint64_t compare_with_cpu(fol_gpu *gpu, fol_world *world, fol_region region) {
  plant_set sets[2] = {0};
  uint64_t tallies[2] = {0};
  for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
    fol_scatter_def def = collecting_into(&sets[on_gpu]);
    def.region = region;
    fol_report report = {0};
    if (on_gpu)
      assert_done(fol_gpu_scatter(gpu, &def, &report, &error));
    else
      assert_true(fol_scatter(world, &def, &report));
    for (size_t i = 0; i < report.count; i++)
      for (int rule = 0; rule < FOL_RULE_COUNT; rule++)
        tallies[on_gpu] = fol_hash(tallies[on_gpu], report.tallies[i].rejected[rule]);
  }
  uint64_t hash = hash_plants(&sets[1]), expected = hash_plants(&sets[0]);
  if (hash != expected) assert_same_plants(&sets[0], &sets[1]);
  assert_int_equal(hash, expected);
  assert_int_equal(tallies[0], tallies[1]);
  free(sets[0].items);
  free(sets[1].items);
  return hash;
}

TEST(the_gpu_gives_the_golden_hash) {
  uint64_t hash = 0;
  for (uint64_t seed = 0; seed < GOLDEN_SEEDS; seed++) {
    rules made = mixed_rules(seed);
    fol_world *world = build_world(&made, NULL, false);
    fol_gpu *gpu = open_gpu(world);
    hash = fol_hash(hash, compare_with_cpu(gpu, world, fol_everywhere()));
    assert_done(fol_gpu_load_region(gpu, (fol_region){made.center[0], -1e7, 1e7, 1e7}, &error));
    compare_with_cpu(gpu, world, fol_everywhere()); // now partly from resident cells
    if (seed + 1 == GOLDEN_SEEDS) print_message("%s: %#" PRIx64 "\n", fol_gpu_name(gpu), hash);
    close_gpu(gpu, world);
    free_rules(&made);
  }
  assert_int_equal(hash, GOLDEN_HASH);
}

static double specks(double x, double z) { return 1e-40 * hills(40 * x, 40 * z); }

TEST(denormal_heights_and_swapped_surfaces_change_nothing_between_devices) {
  fol_world *world = fol_world_create(NULL);
  fol_gpu *gpu = open_gpu(world);
  fol_species_def grass = hardy_species("grass", 30);
  grass.max_slope = 0;
  grow(world, grass, INFINITY);
  fol_heightfield_def field = sample_heightfield("ground", specks, 20, 20, 1);
  fol_mesh_def mesh = sample_mesh("ground", specks, 20, 20);
  fol_surface_id surface = fol_add_heightfield(world, &field);
  assert_true(compare_with_cpu(gpu, world, fol_everywhere()) != 0);
  assert_true(fol_remove_surface(world, surface) && fol_add_mesh(world, &mesh).value);
  assert_true(compare_with_cpu(gpu, world, (fol_region){-3.3, -100, 7, 2}) != 0);
  free_heightfield(&field);
  free_mesh(&mesh);
  close_gpu(gpu, world);
}

TEST(terrain_read_through_a_callback_reaches_the_gpu_too) {
  rules made = random_rules(7), read = made;
  read.field = read_through_callback(&made.field);
  fol_world *world = build_world(&read, NULL, false);
  fol_gpu *gpu = open_gpu(world);
  uint64_t hash = compare_with_cpu(gpu, world, fol_everywhere());
  assert_done(fol_gpu_load_region(gpu, fol_everywhere(), &error));
  assert_int_equal(compare_with_cpu(gpu, world, fol_everywhere()), hash);
  close_gpu(gpu, world);
  free_rules(&made);
}

TEST(several_waves_of_cells_arrive_whole_and_in_order) {
  fol_world *world = fol_world_create(NULL);
  fol_gpu *gpu = open_gpu(world);
  fol_species_def grass = hardy_species("grass", 110);
  grass.min_slope = 24; // so that few plants need keeping
  fol_mesh_def mesh = sample_mesh("hills", hills, 150, 200);
  assert_true(fol_add_mesh(world, &mesh).value);
  grow(world, grass, INFINITY);
  assert_true(compare_with_cpu(gpu, world, fol_everywhere()) != 0);
  free_mesh(&mesh);
  close_gpu(gpu, world);
}

static fol_gpu_stats load(fol_gpu *gpu, fol_region region) {
  assert_done(fol_gpu_load_region(gpu, region, &error));
  return fol_gpu_get_stats(gpu);
}

TEST(the_gpu_generates_only_new_or_changed_cells) {
  fol_world *world = fol_world_create(NULL);
  fol_gpu *gpu = open_gpu(world);
  grow(world, hardy_species("grass", 5), 5000); // in cells of 32 m
  assert_int_equal(load(gpu, (fol_region){0, 0, 160, 160}).generated_cells, 25);
  assert_int_equal(load(gpu, (fol_region){0, 0, 160, 160}).generated_cells, 0);
  fol_gpu_stats moved = load(gpu, (fol_region){32, 0, 192, 160});
  assert_int_equal(moved.generated_cells, 5);
  assert_int_equal(moved.resident_slots, 5 * 160 * 160);
  assert_true(fol_set_density_scale(world, 0.5f));
  assert_int_equal(load(gpu, (fol_region){32, 0, 192, 160}).generated_cells, 25);
  close_gpu(gpu, world);
}

TEST(more_than_the_gpu_can_hold_is_an_error_that_it_survives) {
  fol_world *world = fol_world_create(NULL);
  fol_gpu *gpu = open_gpu(world);
  grow(world, hardy_species("grass", 1000), 6000);
  fol_error error;
  assert_false(fol_gpu_load_region(gpu, fol_everywhere(), &error));
  assert_int_equal(error.status, FOL_OUT_OF_MEMORY);
  assert_contains(error.message, "density");
  assert_int_equal(load(gpu, (fol_region){0, 0, 4, 4}).resident_slots, 16000);
  close_gpu(gpu, world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_gpu_gives_the_golden_hash),
      cmocka_unit_test(denormal_heights_and_swapped_surfaces_change_nothing_between_devices),
      cmocka_unit_test(terrain_read_through_a_callback_reaches_the_gpu_too),
      cmocka_unit_test(several_waves_of_cells_arrive_whole_and_in_order),
      cmocka_unit_test(the_gpu_generates_only_new_or_changed_cells),
      cmocka_unit_test(more_than_the_gpu_can_hold_is_an_error_that_it_survives),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
