// Cells kept in memory: what they cost, when they are generated, and that they change no plant.
#include "cells/store.h"
#include "support/random_rules.h"

static fol_stats load(fol_world *world, fol_region region) {
  assert_true(fol_load_region(world, region));
  return fol_get_stats(world);
}

TEST(resident_cells_give_the_same_plants_and_tallies) {
  for (uint64_t seed = 900; seed < 916; seed++) {
    rules made = random_rules(seed);
    fol_world *world =
        build_world(&made, &(fol_world_def){.max_threads = 4, .max_lanes = 16}, false);
    plant_set fresh = collect(world);
    fol_tally before = count_plants(world);
    assert_int_equal(load(world, fol_everywhere()).resident_plants, fresh.count);
    plant_set kept = collect(world);
    fol_tally after = count_plants(world);
    assert_int_equal(hash_plants(&kept), hash_plants(&fresh));
    assert_memory_equal(before.rejected, after.rejected, sizeof before.rejected);
    free(fresh.items);
    free(kept.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
}

TEST(a_resident_plant_takes_sixteen_bytes_and_rejected_ones_none) {
  fol_world *world = fol_world_create(&(fol_world_def){.max_threads = 2, .max_lanes = 16});
  fol_heightfield_def field = sample_heightfield("hills", hills, 257, 257, 4);
  fol_species_def grass = hardy_species("grass", 6);
  grass.max_slope = 10;
  assert_true(fol_add_heightfield(world, &field).value);
  grow(world, grass, INFINITY);
  fol_stats stats = load(world, fol_everywhere());
  assert_in_range(stats.resident_plants, 1000000, 3000000);
  assert_int_equal(stats.plant_bytes, 16 * stats.resident_plants);
  assert_in_range(stats.pool_bytes, stats.plant_bytes, stats.plant_bytes * 21 / 20 + (4u << 20));
  assert_int_equal(load(world, (fol_region){0}).pool_bytes, 0);
  free_heightfield(&field);
  fol_world_destroy(world);
}

TEST(only_new_or_changed_cells_are_generated) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 5); // in cells of 32 m
  grow(world, grass, 5000);
  fol_region view = {0, 0, 320, 320};
  assert_int_equal(load(world, view).generated_cells, 100);
  assert_int_equal(load(world, view).generated_cells, 0);
  view = (fol_region){33, 0, 351, 320};
  assert_int_equal(load(world, view).generated_cells, 10);
  assert_int_equal(fol_get_stats(world).resident_cells, 100);

  grass.max_scale = 3; // applies when records are read
  assert_true(fol_replace_species(world, fol_find_species(world, "grass"), &grass));
  assert_int_equal(load(world, view).generated_cells, 0);
  fol_volume_def patch = square_volume(&grass.name, 80, 80, 15);
  patch.density_scale = 1.5f;
  assert_true(fol_add_volume(world, &patch).value);
  assert_int_equal(load(world, view).generated_cells, 1);
  fol_world_destroy(world);
}

TEST(flying_across_a_world_holds_memory_flat) {
  fol_world *world = fol_world_create(&(fol_world_def){.max_threads = 3, .max_lanes = 16});
  grow(world, hardy_species("grass", 3), 50000);
  grow(world, hardy_species("pine", 0.01f), 50000);
  for (int step = 0; step < 100; step++) {
    double x = step * 47.0, z = step * 13.0;
    fol_stats stats = load(world, (fol_region){x, z, x + 300, z + 300});
    assert_in_range(stats.pool_bytes, stats.plant_bytes, 14u << 20);
  }
  fol_world_destroy(world);
}

TEST(a_store_never_hands_out_a_slot_twice_and_gets_them_all_back) {
  enum { SLOTS = 4096 };
  fol_memory memory = {.allocator = fol_system_allocator()};
  fol_store store = {.memory = &memory};
  dice random = {11, 0};
  assert_true(fol_expect_vacancies(&store, 1));
  fol_vacate(&store, (fol_range){0, 0, SLOTS});
  for (store.clock = 1; store.clock < 300; store.clock++) {
    for (int i = 0; i < 20; i++) {
      fol_stored_cell *cell = fol_use_cell(&store, pick(&random, 200));
      fol_range room;
      uint32_t count = 1 + pick(&random, 60);
      assert_true(cell && fol_expect_vacancies(&store, 1));
      if (cell->filled || !fol_take_vacancy(&store, count, &room)) continue;
      *cell = (fol_stored_cell){cell->signature, store.clock, fol_cut_range(&room, count),
                                .filled = true};
      fol_vacate(&store, room);
    }
    fol_drop_cells(&store, store.clock - store.clock % 4);
    bool taken[SLOTS] = {0};
    for (const fol_stored_cell *cell = store.cells.items;
         cell < store.cells.items + store.cells.count; cell++)
      for (uint32_t slot = cell->range.first; slot < cell->range.first + cell->range.count;
           slot++) {
        assert_true(!taken[slot] && fol_find_cell(&store, cell->signature) == cell);
        taken[slot] = true;
      }
  }
  fol_drop_cells(&store, store.clock);
  assert_true(fol_take_block(&store, (fol_range){0, 0, SLOTS}));
  fol_free_store(&store);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(resident_cells_give_the_same_plants_and_tallies),
      cmocka_unit_test(a_resident_plant_takes_sixteen_bytes_and_rejected_ones_none),
      cmocka_unit_test(only_new_or_changed_cells_are_generated),
      cmocka_unit_test(flying_across_a_world_holds_memory_flat),
      cmocka_unit_test(a_store_never_hands_out_a_slot_twice_and_gets_them_all_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
