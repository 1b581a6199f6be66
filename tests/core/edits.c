// Painting, hand edits, undoing and saving.
#include "support/random_rules.h"

static const fol_species_id first = {1};
static const double origin[3] = {0};

static fol_world *bare_world(bool as_mesh) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("ground", flat, 65, 65, 1);
  fol_mesh_def mesh = sample_mesh("ground", flat, 16, 64);
  fol_species_def grass = hardy_species("grass", 10);
  assert_true((as_mesh ? fol_add_mesh(world, &mesh) : fol_add_heightfield(world, &field)).value &&
              fol_add_species(world, &grass).value);
  free_heightfield(&field);
  free_mesh(&mesh);
  return world;
}

static void cover(fol_world *world) {
  fol_volume_def volume = square_volume(&fol_get_species(world, first)->name, 0, 0, 32);
  assert_true(fol_add_volume(world, &volume).value);
}

static void dab(fol_world *world, fol_brush_mode mode, float radius, float strength) {
  assert_true(fol_dab(world, &(fol_brush){mode, first, {1}, radius, 0, strength, 20}, origin));
}

static double density_between(fol_world *world, double from, double to) {
  plant_set plants = collect(world);
  size_t count = 0;
  for (size_t i = 0; i < plants.count; i++) {
    double away = hypot(plants.items[i].position[0], plants.items[i].position[2]);
    count += away >= from && away < to;
  }
  free(plants.items);
  return (double)count / (FOL_PI * (to * to - from * from));
}

static uint64_t hash_world(fol_world *world) {
  plant_set plants = collect(world);
  sort_by_id(&plants);
  uint64_t hash = hash_plants(&plants);
  free(plants.items);
  return hash;
}

TEST(brushes_add_erase_and_smooth_on_bare_ground_and_in_volumes) {
  for (int i = 0; i < 4; i++) {
    fol_world *world = bare_world(i % 2);
    double own = i < 2 ? 0 : 10;
    if (own > 0) cover(world);
    plant_set before = collect(world);
    dab(world, FOL_ADD, 12, 1);
    plant_set after = collect(world);
    assert_subset(&before, &after);
    assert_near(density_between(world, 0, 11), own + 20, 0.4);
    assert_near(density_between(world, 13, 30), own, 0.01 * own);
    dab(world, FOL_ERASE, 6, 0.5f);
    assert_near(density_between(world, 0, 5), (own + 20) / 2, 0.7);
    dab(world, FOL_ERASE, 6, 1);
    assert_near(density_between(world, 0, 5.2), 0, 0);
    for (int j = 0; j < 4; j++) dab(world, FOL_SMOOTH, 9, 1);
    assert_true(density_between(world, 4, 5.2) > 1 && density_between(world, 6.8, 7.5) < own + 19);
    free(before.items);
    free(after.items);
    fol_world_destroy(world);
  }
}

TEST(paint_rides_along_with_its_mesh) {
  fol_world *world = bare_world(true);
  assert_true(fol_dab(world, &(fol_brush){FOL_ADD, first, {1}, 4, 0, 1, 5}, (double[]){20, 0, 0}));
  fol_mesh_def turned = sample_mesh("ground", flat, 16, 64);
  turned.rotation[1] = 90;
  turned.position[0] = 100;
  assert_true(fol_replace_mesh(world, (fol_surface_id){1}, &turned));
  plant_set plants = collect(world);
  assert_near(plants.count, 250, 25);
  for (size_t i = 0; i < plants.count; i++)
    assert_true(hypot(plants.items[i].position[0] - 100, plants.items[i].position[2] + 20) < 4.8);
  free(plants.items);
  free_mesh(&turned);
  fol_world_destroy(world);
}

TEST(plants_by_hand_follow_sculpting_and_keep_the_rest_of_their_pose) {
  fol_world *world = bare_world(false);
  for (int i = 0; i < 10; i++) {
    fol_pose pose = fol_default_pose((double[]){3 * i - 15, 50, i});
    pose.yaw = 0.3f * (float)i;
    pose.scale = 1 + 0.7f * (float)i;
    pose.offset = i == 4 ? -0.2f : 0;
    assert_true(fol_plant_by_hand(world, first, &pose, &(uint64_t){0}));
  }
  plant_set before = collect(world);
  static float heights[65 * 65];
  for (size_t i = 0; i < FOL_COUNT_OF(heights); i++) heights[i] = 2;
  assert_true(fol_sculpt(world, (fol_surface_id){1}, (fol_sample_rect){0, 0, 65, 65}, heights));
  plant_set after = collect(world);
  assert_int_equal(before.count, 10);
  for (size_t i = 0; i < before.count; i++) {
    assert_near(before.items[i].position[1], before.items[i].position[2] == 4 ? -0.2 : 0, 1e-6);
    before.items[i].position[1] += 2;
  }
  assert_same_plants(&before, &after);
  assert_false(fol_plant_by_hand(world, first, &(fol_pose){.position = {99, 0, 0}, .scale = 1},
                                 &(uint64_t){0}));
  assert_contains(fol_last_error(world)->message, "no ground");
  free(before.items);
  free(after.items);
  fol_world_destroy(world);
}

TEST(removing_five_by_id_takes_exactly_those_and_for_good) {
  for (uint64_t seed = 2100; seed < 2112; seed++) {
    rules made = mixed_rules(seed);
    fol_world *world = build_world(&made, NULL, false);
    assert_true(fol_load_region(world, fol_everywhere()));
    plant_set before = collect(world);
    for (size_t i = 0; i < 5; i++)
      assert_true(fol_remove_plant(world, before.items[i * (before.count - 1) / 4].id));
    uint64_t id = before.items[0].id;
    assert_false(fol_remove_plant(world, id));
    plant_set after = collect(world);
    assert_int_equal(after.count, before.count - 5);
    assert_subset(&after, &before);
    assert_true(fol_set_density_scale(world, 1.5f));
    assert_false(fol_find_plant(world, id, &(fol_plant){0}));
    free(before.items);
    free(after.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
}

TEST(a_moved_plant_keeps_its_id_and_outlives_the_rules) {
  for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
    fol_world *world = bare_world(as_mesh);
    cover(world);
    plant_set before = collect(world);
    fol_pose pose;
    uint64_t id = before.items[77].id;
    assert_true(fol_get_pose(world, id, &pose));
    memcpy(pose.position, (double[]){5, 9, -7}, sizeof pose.position);
    pose.scale = 30;
    assert_true(fol_set_pose(world, id, &pose));
    assert_int_equal(count_plants(world).placed, before.count);
    assert_int_equal(count_plants(world).rejected[FOL_RULE_HAND], 1);
    assert_true(fol_remove_volume(world, (fol_volume_id){1}));
    fol_finder *finder = fol_finder_create(world);
    fol_hit hit;
    assert_true(
        fol_cast_ray(finder, (double[]){-90, 50, 0}, (double[]){1, 0, 0}, 200, first, &hit) &&
        hit.found);
    assert_true(hit.plant.id == id && hit.plant.scale == 30 &&
                hit.plant.yaw == before.items[77].yaw);
    assert_near(fol_length(fol_sub(fol_vec3_of(hit.plant.position), (fol_vec3){5, 0, -7})), 0,
                1e-4);
    fol_finder_destroy(finder);
    free(before.items);
    fol_world_destroy(world);
  }
}

TEST(a_region_finds_its_plants_by_hand_after_any_moves_and_undoing) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def oak = hardy_species("oak", 1);
  assert_true(fol_add_species(world, &oak).value);
  dice random = {3, 0};
  uint64_t ids[200];
  for (size_t i = 0; i < 700; i++) {
    fol_pose pose =
        fol_default_pose((double[]){roll(&random, -150, 150), 0, roll(&random, -150, 150)});
    assert_true(i < 200 ? fol_plant_by_hand(world, first, &pose, &ids[i])
                        : fol_set_pose(world, ids[pick(&random, 200)], &pose));
    assert_true(i < 200 || i % 3 || fol_undo(world));
  }
  plant_set whole = collect(world), joined = {0};
  for (int part = 0; part < 9; part++) {
    int column = part % 3, row = part / 3;
    fol_scatter_def def = collecting_into(&joined);
    def.region =
        (fol_region){100 * column - 150, 100 * row - 150, 100 * column - 50, 100 * row - 50};
    assert_true(fol_scatter(world, &def, NULL));
  }
  assert_int_equal(whole.count, 200);
  assert_same_plants(&whole, &joined);
  free(whole.items);
  free(joined.items);
  fol_world_destroy(world);
}

static void stroke_at_random(const rules *made, dice *random, fol_world *world) {
  fol_begin_stroke(world);
  for (int i = 0; i < 3; i++) dab_at_random(made, random, world, (fol_surface_id){2});
  plant_set plants = collect(world);
  fol_pose pose;
  uint64_t id = plants.items[pick(random, (uint32_t)plants.count)].id;
  assert_true(fol_get_pose(world, id, &pose));
  pose.yaw += 1;
  assert_true(pick(random, 2) ? fol_remove_plant(world, id) : fol_set_pose(world, id, &pose));
  fol_end_stroke(world);
  free(plants.items);
}

TEST(undo_and_redo_go_stroke_by_stroke) {
  rules made = random_rules(2203);
  dice random = {1, 0};
  fol_world *world = build_world(&made, NULL, false);
  uint64_t hashes[7] = {hash_world(world)};
  for (int i = 1; i < 7; i++) {
    stroke_at_random(&made, &random, world);
    assert_true(fol_load_region(world, fol_everywhere()));
    hashes[i] = hash_world(world);
    assert_true(hashes[i] != hashes[i - 1]);
  }
  for (int i = 5; i >= 0; i--)
    assert_true(fol_undo(world) && hash_world(world) == hashes[i] &&
                fol_load_region(world, fol_everywhere()));
  assert_false(fol_undo(world));
  for (int i = 1; i < 5; i++) assert_true(fol_redo(world) && hash_world(world) == hashes[i]);
  stroke_at_random(&made, &random, world);
  assert_false(fol_redo(world));
  fol_world_destroy(world);
  free_rules(&made);
}

TEST(packed_edits_survive_a_world_that_lacks_their_species_and_no_cut_of_them_does_harm) {
  rules made = random_rules(2303);
  dice random = {2, 0};
  fol_world *painted = build_world(&made, NULL, false), *empty = fol_world_create(NULL),
            *loaded = build_world(&made, NULL, true);
  for (int i = 0; i < 5; i++) stroke_at_random(&made, &random, painted);
  const void *bytes = NULL, *again = NULL;
  size_t size = 0, size_again = 0;
  assert_true(fol_pack_edits(painted, &bytes, &size) && fol_unpack_edits(empty, bytes, size) &&
              fol_pack_edits(empty, &again, &size_again));
  assert_true(size == size_again && memcmp(bytes, again, size) == 0);
  assert_true(fol_unpack_edits(loaded, again, size));
  for (size_t cut = 1; cut < size; cut += cut / 8 + 1)
    assert_false(fol_unpack_edits(loaded, bytes, cut));
  assert_int_equal(hash_world(loaded), hash_world(painted));
  fol_world_destroy(painted);
  fol_world_destroy(empty);
  fol_world_destroy(loaded);
  free_rules(&made);
}

TEST(a_dab_generates_only_the_cells_under_it) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 5), 1e6); // in cells of 16 m
  assert_true(fol_update(world, 0, origin, 1));
  fol_brush brush = fol_default_brush(first);
  brush.radius = 3;
  assert_true(fol_dab(world, &brush, (double[]){8, 0, 8}) && fol_update(world, 0, origin, 1));
  assert_int_equal(fol_get_stats(world).generated_cells, 1);
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(brushes_add_erase_and_smooth_on_bare_ground_and_in_volumes),
      cmocka_unit_test(paint_rides_along_with_its_mesh),
      cmocka_unit_test(plants_by_hand_follow_sculpting_and_keep_the_rest_of_their_pose),
      cmocka_unit_test(removing_five_by_id_takes_exactly_those_and_for_good),
      cmocka_unit_test(a_moved_plant_keeps_its_id_and_outlives_the_rules),
      cmocka_unit_test(a_region_finds_its_plants_by_hand_after_any_moves_and_undoing),
      cmocka_unit_test(undo_and_redo_go_stroke_by_stroke),
      cmocka_unit_test(
          packed_edits_survive_a_world_that_lacks_their_species_and_no_cut_of_them_does_harm),
      cmocka_unit_test(a_dab_generates_only_the_cells_under_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
