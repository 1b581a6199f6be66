// The promises that hold of any rules, over seeded random worlds: 1 to 4, and 8.
#include "base/region.h"
#include "support/random_rules.h"

#include <inttypes.h>

enum { SEEDS = 16 };

#define FOR_EACH_WORLD(first) for (uint64_t seed = (first); seed < (first) + SEEDS; seed++)

TEST(every_width_and_thread_count_gives_the_golden_hash) {
  static const struct {
    uint32_t max_threads, max_lanes;
  } settings[] = {{1, 1}, {2, 4}, {7, 8}, {3, 16}, {1, 16}};
  for (size_t i = 0; i < FOL_COUNT_OF(settings); i++) {
    uint64_t hash = 0;
    uint32_t lanes = 0;
    for (uint64_t seed = 0; seed < GOLDEN_SEEDS; seed++) {
      rules made = mixed_rules(seed);
      fol_world *world = build_world(&made,
                                     &(fol_world_def){.max_threads = settings[i].max_threads,
                                                      .max_lanes = settings[i].max_lanes},
                                     false);
      plant_set plants = collect(world);
      hash = fol_hash(hash, hash_plants(&plants));
      lanes = fol_get_stats(world).lanes;
      free(plants.items);
      fol_world_destroy(world);
      free_rules(&made);
    }
    print_message("%u lanes, %u threads: %#" PRIx64 "\n", lanes, settings[i].max_threads, hash);
    assert_true(lanes <= settings[i].max_lanes && lanes >= FOL_MIN(settings[i].max_lanes, 4));
    assert_int_equal(hash, GOLDEN_HASH);
  }
}

TEST(the_order_of_adding_changes_neither_plants_nor_their_order) {
  FOR_EACH_WORLD(100) {
    rules made = mixed_rules(seed);
    fol_world *world = build_world(&made, NULL, true);
    plant_set forwards = plants_of(&made), backwards = collect(world);
    assert_int_equal(hash_plants(&forwards), hash_plants(&backwards));
    free(forwards.items);
    free(backwards.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
}

static bool in_region(const fol_plant *plant, fol_region region) {
  return plant->position[0] >= region.min_x && plant->position[0] < region.max_x &&
         plant->position[2] >= region.min_z && plant->position[2] < region.max_z;
}

TEST(sixteen_shuffled_regions_add_up_to_the_whole) {
  FOR_EACH_WORLD(200) {
    rules made = mixed_rules(seed);
    dice random = {seed, 1000};
    double x[5] = {-INFINITY, 0, 0, 0, INFINITY}, z[5] = {-INFINITY, 0, 0, 0, INFINITY};
    for (int i = 1; i < 4; i++) {
      x[i] = made.center[0] + 12 * (i - 2) + roll(&random, -5, 5);
      z[i] = round(made.center[2]) + 12 * (i - 2);
    }
    fol_world *world = build_world(&made, NULL, false);
    plant_set whole = collect(world), joined = {0};
    for (int turn = 0; turn < 16; turn++) {
      int part = turn * 7 % 16;
      fol_scatter_def def = collecting_into(&joined);
      def.region = (fol_region){x[part % 4], z[part / 4], x[part % 4 + 1], z[part / 4 + 1]};
      size_t first = joined.count;
      assert_true(fol_scatter(world, &def, NULL));
      for (size_t i = first; i < joined.count; i++)
        assert_true(in_region(&joined.items[i], def.region));
    }
    assert_same_plants(&whole, &joined);
    free(whole.items);
    free(joined.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
}

// Returns how many plants are in `a` and not just so in `b`, having checked that all are allowed.
static size_t count_changes(plant_set *a, plant_set *b, fol_region allowed, fol_region spared) {
  size_t changes = 0;
  sort_by_id(b);
  for (size_t i = 0; i < a->count; i++) {
    const fol_plant *plant = &a->items[i], *match = plant_with_id(b, plant->id);
    if (match && same_plant(plant, match)) continue;
    assert_true(in_region(plant, allowed) && !in_region(plant, spared));
    changes++;
  }
  return changes;
}

static fol_region region_of(const fol_volume_def *volume) {
  const double *center = volume->center, *half = volume->half_extents;
  return (fol_region){center[0] - half[0], center[2] - half[2], center[0] + half[0],
                      center[2] + half[2]};
}

static fol_region shrunk(fol_region a, fol_region b, double margin) {
  return fol_grow_region((fol_region){fmax(a.min_x, b.min_x), fmax(a.min_z, b.min_z),
                                      fmin(a.max_x, b.max_x), fmin(a.max_z, b.max_z)},
                         -margin);
}

TEST(moving_and_resizing_a_volume_changes_only_the_ground_it_gains_and_loses) {
  size_t changes = 0;
  FOR_EACH_WORLD(300) {
    rules made = mixed_rules(seed);
    plant_set before = plants_of(&made);
    fol_region old = region_of(&made.volumes[0]);
    made.volumes[0].center[0] += 7.3;
    made.volumes[0].half_extents[2] *= 0.6;
    fol_region moved = region_of(&made.volumes[0]);
    plant_set after = plants_of(&made);
    changes += count_changes(
        &before, &after, fol_grow_region(made.mix ? fol_join_regions(old, moved) : old, made.reach),
        shrunk(old, moved, made.reach));
    changes +=
        count_changes(&after, &before,
                      fol_grow_region(made.mix ? fol_join_regions(old, moved) : moved, made.reach),
                      shrunk(old, moved, made.reach));
    free(before.items);
    free(after.items);
    free_rules(&made);
  }
  assert_true(changes > 10000);
}

TEST(sculpting_changes_only_the_cells_around_the_samples_that_moved) {
  size_t changes = 0;
  for (uint64_t seed = 401; seed < 401 + 2 * SEEDS; seed += 2) {
    rules made = mixed_rules(seed);
    const fol_heightfield_def *field = &made.field;
    plant_set before = plants_of(&made);
    uint32_t column = field->columns / 2, row = field->rows / 2;
    ((float *)field->heights)[row * field->columns + column] += 2;
    double x = made.center[0] + (column - (field->columns - 1) / 2.0) * field->cell_size[0];
    double z = made.center[2] + (row - (field->rows - 1) / 2.0) * field->cell_size[1];
    double dx = field->cell_size[0] + 1e-3 + made.reach,
           dz = field->cell_size[1] + 1e-3 + made.reach;
    fol_region around = {x - dx, z - dz, x + dx, z + dz}, nowhere = {0};
    plant_set after = plants_of(&made);
    changes += count_changes(&before, &after, around, nowhere);
    changes += count_changes(&after, &before, around, nowhere);
    free(before.items);
    free(after.items);
    free_rules(&made);
  }
  assert_true(changes > 1000);
}

TEST(an_unrelated_species_moves_no_plant) {
  FOR_EACH_WORLD(500) {
    rules made = mixed_rules(seed);
    fol_world *world = build_world(&made, NULL, false);
    plant_set before = collect(world);
    fol_species_def aster = hardy_species("aster", 1);
    fol_volume_def volume = square_volume(&aster.name, made.center[0], made.center[2], 30);
    assert_true(fol_add_species(world, &aster).value && fol_add_volume(world, &volume).value);
    plant_set after = collect(world);
    assert_true(after.count > before.count);
    assert_subset(&before, &after);
    free(before.items);
    free(after.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
}

TEST(lowering_any_density_only_removes_plants) {
  size_t removed[4] = {0};
  for (uint64_t seed = 600; seed < 600 + 2 * SEEDS; seed++) {
    rules made = seed < 600 + SEEDS ? random_rules(seed) : mixed_rules(seed);
    dice random = {seed, 1000};
    float *densities[4] = {&made.species[0].density, &made.volumes[0].density_scale,
                           &made.density_scale, &made.species[1].per_triangle};
    made.species[1].per_triangle = 5;
    plant_set more = plants_of(&made);
    for (int i = 0; i < 4; i++) {
      // Fewer plants of a kind that others make way for leave room for more of those.
      if (i != 2 && made.mix &&
          (i == 1 || made.species[i / 3].spacing > 0 || made.species[i / 3].clearance > 0))
        continue;
      *densities[i] *= (float)roll(&random, 0.1, 0.9);
      plant_set fewer = plants_of(&made);
      assert_subset(&fewer, &more);
      removed[i] += more.count - fewer.count;
      free(more.items);
      more = fewer;
    }
    free(more.items);
    free_rules(&made);
  }
  for (int i = 0; i < 4; i++) assert_true(removed[i] > 1000);
}

TEST(ids_are_distinct_and_each_finds_its_plant_until_the_rules_drop_it) {
  size_t kept = 0, dropped = 0;
  FOR_EACH_WORLD(700) {
    rules made = mixed_rules(seed);
    fol_world *world = build_world(&made, NULL, false);
    plant_set all = collect(world);
    sort_by_id(&all);
    for (size_t i = 1; i < all.count; i++) assert_true(all.items[i].id != all.items[i - 1].id);
    assert_true(fol_set_density_scale(world, 0.5f));
    plant_set half = collect(world);
    sort_by_id(&half);
    for (size_t i = 0; i < all.count; i += 37) {
      fol_plant found;
      bool exists = fol_find_plant(world, all.items[i].id, &found);
      assert_int_equal(exists, plant_with_id(&half, all.items[i].id) != NULL);
      assert_true(exists ? same_plant(&found, &all.items[i])
                         : fol_last_error(world)->status == FOL_NOT_FOUND);
      *(exists ? &kept : &dropped) += 1;
    }
    free(all.items);
    free(half.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
  assert_true(kept > 500 && dropped > 500);
}

TEST(the_world_holds_each_plant_of_each_volume_once) {
  size_t shared = 0;
  FOR_EACH_WORLD(800) {
    rules made = random_rules(seed);
    fol_world *world = build_world(&made, NULL, false);
    plant_set whole = collect(world), joined = {0};
    fol_volume_id volumes[RULES_VOLUMES];
    assert_int_equal(fol_list_volumes(world, volumes, RULES_VOLUMES), RULES_VOLUMES);
    for (int i = 0; i < RULES_VOLUMES; i++) {
      rules alone = made;
      for (int other = 0; other < RULES_VOLUMES; other++) alone.volumes[other].enabled = other == i;
      plant_set own = collect_volume(world, volumes[i]), expected = plants_of(&alone);
      assert_same_plants(&own, &expected);
      for (size_t at = 0; at < own.count; at++) assert_true(fol_push(&joined, own.items[at]));
      free(own.items);
      free(expected.items);
    }
    assert_subset(&joined, &whole);
    assert_subset(&whole, &joined);
    shared += joined.count - whole.count;
    free(whole.items);
    free(joined.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
  assert_true(shared > 1000);
}

static plant_set two_squares(double x, double half_side, uint32_t second_seed) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 4);
  assert_true(fol_add_species(world, &grass).value);
  for (uint32_t i = 0; i < 2; i++) {
    fol_volume_def volume = square_volume(&grass.name, i ? x : -x, 0, 20);
    volume.half_extents[0] = half_side;
    volume.seed = i * second_seed;
    assert_true(fol_add_volume(world, &volume).value);
  }
  plant_set plants = collect(world);
  fol_world_destroy(world);
  return plants;
}

TEST(volumes_of_one_seed_continue_the_pattern_and_other_seeds_add_up) {
  plant_set stacked = two_squares(0, 20, 0), abutting = two_squares(10, 10, 0);
  plant_set added = two_squares(0, 20, 1);
  assert_near(stacked.count, 6400, 30);
  assert_same_plants(&stacked, &abutting);
  assert_near(added.count, 12800, 60);
  assert_subset(&stacked, &added);
  free(stacked.items);
  free(abutting.items);
  free(added.items);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_width_and_thread_count_gives_the_golden_hash),
      cmocka_unit_test(the_order_of_adding_changes_neither_plants_nor_their_order),
      cmocka_unit_test(sixteen_shuffled_regions_add_up_to_the_whole),
      cmocka_unit_test(moving_and_resizing_a_volume_changes_only_the_ground_it_gains_and_loses),
      cmocka_unit_test(sculpting_changes_only_the_cells_around_the_samples_that_moved),
      cmocka_unit_test(an_unrelated_species_moves_no_plant),
      cmocka_unit_test(lowering_any_density_only_removes_plants),
      cmocka_unit_test(ids_are_distinct_and_each_finds_its_plant_until_the_rules_drop_it),
      cmocka_unit_test(the_world_holds_each_plant_of_each_volume_once),
      cmocka_unit_test(volumes_of_one_seed_continue_the_pattern_and_other_seeds_add_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
