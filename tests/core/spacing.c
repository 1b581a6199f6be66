// Plants that depend on other plants: spacing, clearance and nearness.
#include "support/random_rules.h"

static int compare_x(const void *first, const void *second) {
  double a = ((const fol_plant *)first)->position[0], b = ((const fol_plant *)second)->position[0];
  return (a > b) - (a < b);
}

static plant_set only(const plant_set *all, fol_species_id species) {
  plant_set some = {0};
  for (size_t i = 0; i < all->count; i++)
    if (all->items[i].species.value == species.value) assert_true(fol_push(&some, all->items[i]));
  if (some.count) qsort(some.items, some.count, sizeof *some.items, compare_x);
  return some;
}

// To the nearest other plant of a set that is sorted by x, or `most` if that is less.
static double gap_to(const plant_set *set, const fol_plant *plant, double most, bool in_plan) {
  size_t low = 0;
  for (size_t high = set->count; low < high;)
    if (set->items[(low + high) / 2].position[0] < plant->position[0] - most)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < set->count && set->items[low].position[0] < plant->position[0] + most; low++) {
    fol_vec3 away = fol_sub(fol_vec3_of(set->items[low].position), fol_vec3_of(plant->position));
    away.y *= !in_plan;
    if (set->items[low].id != plant->id) most = fmin(most, fol_length(away));
  }
  return most;
}

static void assert_apart(const plant_set *a, const plant_set *b, double distance, bool in_plan) {
  for (size_t i = 0; i < a->count; i++)
    assert_near(gap_to(b, &a->items[i], distance, in_plan), distance, 0);
}

static fol_species_def spaced(const char *name, float density, float spacing) {
  fol_species_def species = hardy_species(name, density);
  species.spacing = spacing;
  return species;
}

TEST(two_spaced_species_cross_every_border_with_no_close_pair_and_no_bare_strip) {
  fol_world *world = fol_world_create(NULL);
  grow(world, spaced("oak", 100, 0.8f), 40);
  grow(world, spaced("box", 100, 0.5f), 40);
  plant_set whole = collect(world), joined = {0};
  for (int turn = 0; turn < 16; turn++) {
    int part = turn * 7 % 16, column = part % 4, row = part / 4;
    fol_scatter_def def = collecting_into(&joined);
    def.region = (fol_region){20 * column - 40, 20 * row - 40, 20 * column - 20, 20 * row - 20};
    assert_true(fol_scatter(world, &def, NULL));
  }
  assert_same_plants(&whole, &joined);
  for (uint32_t id = 1; id <= 2; id++) {
    double spacing = fol_get_species(world, (fol_species_id){id})->spacing;
    plant_set own = only(&whole, (fol_species_id){id});
    assert_apart(&own, &own, spacing, true);
    assert_in_range((size_t)((double)own.count * FOL_PI / 4 * spacing * spacing / 64), 50, 56);
    for (int i = 0; i < 400; i++) { // along the axes, where cells and pattern squares meet
      fol_plant spot = {0};
      spot.position[i % 2 ? 0 : 2] = i * 0.19 - 38;
      assert_true(gap_to(&own, &spot, 2 * spacing, true) < 1.7 * spacing);
    }
    free(own.items);
  }
  free(whole.items);
  free(joined.items);
  fol_world_destroy(world);
}

TEST(a_density_that_fits_is_met_and_one_that_does_not_is_reported) {
  fol_mesh_def mesh = sample_mesh("mesh", flat, 30, 100);
  for (int on_mesh = 0; on_mesh < 2; on_mesh++) {
    fol_world *world = fol_world_create(NULL);
    assert_true(!on_mesh || fol_add_mesh(world, &mesh).value);
    grow(world, spaced("oak", 0.25f, 1), 50);
    fol_tally loose = count_plants(world);
    assert_near(loose.placed, 2500, on_mesh ? 250 : 40);
    assert_int_equal(loose.rejected[FOL_RULE_SPACING], 0);
    assert_true(fol_set_density_scale(world, 8));
    fol_tally tight = count_plants(world);
    assert_true(tight.placed > (on_mesh ? 4400 : 6400));
    assert_near(tight.placed + tight.rejected[FOL_RULE_SPACING], 20000, 1500);
    fol_world_destroy(world);
  }
  free_mesh(&mesh);
}

TEST(spacing_and_clearance_hold_across_seeds_volumes_and_surfaces) {
  size_t checked = 0;
  for (uint64_t seed = 2000; seed < 2024; seed++) {
    rules made = random_rules(seed);
    made.volumes[1].seed = 1;
    for (int i = 0; i < RULES_SPECIES; i++) {
      made.species[i].spacing = 0.25f * (float)(1 + 2 * i * i);
      made.species[i].clearance = 0.45f * (float)i;
    }
    for (int i = 0; i < RULES_VOLUMES; i++) made.volumes[i].align_to_terrain = true;
    plant_set all = plants_of(&made), each[RULES_SPECIES];
    for (uint32_t i = 0; i < RULES_SPECIES; i++) {
      each[i] = only(&all, (fol_species_id){i + 1});
      assert_apart(&each[i], &each[i], made.species[i].spacing, !made.has_mesh);
      for (uint32_t j = 0; j < i; j++)
        assert_apart(&each[j], &each[i], made.species[i].clearance, !made.has_mesh);
    }
    checked += all.count;
    for (int i = 0; i < RULES_SPECIES; i++) free(each[i].items);
    free(all.items);
    free_rules(&made);
  }
  assert_true(checked > 100000);
}

TEST(clearance_and_nearness_take_exactly_the_plants_within_reach) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def pine = hardy_species("pine", 0.01f), fern = hardy_species("fern", 3);
  grow(world, pine, 40);
  grow(world, fern, 50);
  plant_set before = collect(world), pines = only(&before, (fol_species_id){1}),
            ferns = only(&before, (fol_species_id){2});
  pine.clearance = 1;
  fern.near_to = (fol_near_rule){"pine", 4, 0};
  assert_true(fol_replace_species(world, (fol_species_id){1}, &pine) &&
              fol_replace_species(world, (fol_species_id){2}, &fern));
  plant_set after = collect(world);
  sort_by_id(&after);
  for (size_t i = 0; i < ferns.count; i++) {
    double gap = gap_to(&pines, &ferns.items[i], 9, true);
    if (fabs(gap - 1) > 0.002 && fabs(gap - 4) > 0.002)
      assert_int_equal(plant_with_id(&after, ferns.items[i].id) != NULL, gap > 1 && gap < 4);
  }
  fol_tally tally = count_plants(world);
  assert_true(tally.placed > 5000 && tally.rejected[FOL_RULE_NEAR] > 5000 &&
              tally.rejected[FOL_RULE_CLEARANCE] > 300);
  free(before.items);
  free(after.items);
  free(pines.items);
  free(ferns.items);
  fol_world_destroy(world);
}

TEST(too_many_neighbours_are_refused_at_once) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def moss = hardy_species("moss", 1);
  moss.near_to = (fol_near_rule){"grass", 500, 0};
  grow(world, hardy_species("grass", 100), 5000);
  grow(world, moss, 50);
  assert_false(fol_load_region(world, (fol_region){0, 0, 9, 9}));
  assert_int_equal(fol_last_error(world)->status, FOL_OVER_LIMIT);
  assert_contains(fol_last_error(world)->message, "near_to");
  fol_world_destroy(world);
}

TEST(a_cycle_of_dependence_is_refused_and_changes_nothing) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def pine = hardy_species("pine", 1), fern = hardy_species("fern", 1);
  fern.near_to = (fol_near_rule){"pine", 4, 0};
  pine.near_to = (fol_near_rule){"fern", 4, 0};
  assert_true(fol_add_species(world, &fern).value);
  assert_false(fol_add_species(world, &pine).value);
  assert_contains(fol_last_error(world)->message, "cycle");
  pine.near_to.species = NULL;
  assert_true(fol_add_species(world, &pine).value);
  fern.clearance = 1;
  assert_false(fol_replace_species(world, (fol_species_id){1}, &fern));
  assert_true(fol_get_species(world, (fol_species_id){1})->clearance == 0);
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(two_spaced_species_cross_every_border_with_no_close_pair_and_no_bare_strip),
      cmocka_unit_test(a_density_that_fits_is_met_and_one_that_does_not_is_reported),
      cmocka_unit_test(spacing_and_clearance_hold_across_seeds_volumes_and_surfaces),
      cmocka_unit_test(clearance_and_nearness_take_exactly_the_plants_within_reach),
      cmocka_unit_test(too_many_neighbours_are_refused_at_once),
      cmocka_unit_test(a_cycle_of_dependence_is_refused_and_changes_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
