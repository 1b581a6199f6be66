// A world that changes while it streams: budgets, edits, terrain tiles, colliders and entities.
#include "base/maths.h"
#include "support/views.h"

static const double origin[3] = {0};

static fol_stats update(fol_world *world, const double camera[3]) {
  if (!fol_update(world, 0, camera, 1)) fail_msg("%s", fol_last_error(world)->message);
  return fol_get_stats(world);
}

static size_t count_drawn(fol_world *world, const double eye[3], bool complete) {
  fol_view view = fol_default_view(eye);
  fol_draw_list list;
  assert_true(fol_cull(world, &view, 1, &list) && list.complete == complete);
  return list.instance_count;
}

TEST(ten_thousand_square_kilometres_are_flown_across_in_constant_memory) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 3);
  grass.cull_distance = 60;
  grow(world, grass, 50000);
  uint64_t early = 0;
  for (int step = 0; step < 500; step++) {
    double camera[3] = {-49900 + 199.0 * step, 0, 13.0 * step};
    uint64_t bytes = update(world, camera).allocated_bytes;
    assert_near(count_drawn(world, camera, true), 3 * FOL_PI * 60 * 60, 80);
    if (step < 100) early = FOL_MAX(early, bytes);
    assert_in_range(bytes, 1, FOL_MIN(early + (2u << 20), 24u << 20));
  }
  fol_world_destroy(world);
}

// The distance of the farthest plant, up to which none is missing.
static double whole_out_to(fol_world *world, const double eye[3], double density) {
  fol_view view = fol_default_view(eye);
  fol_draw_list list;
  assert_true(fol_cull(world, &view, 1, &list));
  fol_instance *instances = allocate(list.instance_count, sizeof *instances);
  assert_true(fol_write_instances(world, 0, instances));
  double rings[50] = {0};
  for (size_t i = 0; i < list.instance_count; i++)
    rings[(int)(fol_length(fol_vec3_of_floats(instances[i].position)) / 10)]++;
  int ring = 0;
  while (rings[ring] > 0.97 * density * FOL_PI * 100 * (2 * ring + 1)) ring++;
  free(instances);
  return 10.0 * ring;
}

TEST(a_memory_budget_is_never_passed_and_keeps_the_nearest_cells) {
  fol_world *world = fol_world_create(&(fol_world_def){.max_threads = 4, .max_lanes = 16});
  fol_species_def grass = hardy_species("grass", 5);
  grass.cull_distance = 300;
  grow(world, grass, 5000);
  assert_true(update(world, origin).pool_bytes > 20u << 20);
  assert_true(fol_set_budget(world, (fol_budget){6u << 20, FOL_UNLIMITED}));
  for (int step = 0; step < 30; step++) {
    double camera[3] = {31.0 * step, 0, 0};
    fol_stats stats = update(world, camera);
    assert_true(stats.pool_bytes <= 6u << 20 && stats.missing_cells > 0);
    assert_true(whole_out_to(world, camera, 5) >= 110);
    assert_int_equal(update(world, camera).generated_cells, 0);
  }
  assert_false(fol_set_budget(world, (fol_budget){1000, 1}));
  fol_world_destroy(world);
}

TEST(cells_that_fit_the_budget_are_still_there_on_the_way_back) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 5), 5000);
  assert_true(fol_set_budget(world, (fol_budget){64u << 20, FOL_UNLIMITED}));
  for (int step = 0; step < 10; step++)
    assert_true(update(world, (double[]){300.0 * step, 0, 0}).generated_cells > 30);
  assert_int_equal(update(world, origin).generated_cells, 0);
  fol_world_destroy(world);
}

TEST(a_work_budget_fills_the_view_from_the_camera_outwards) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 5), 5000); // 1,280 to a cell
  assert_true(fol_set_budget(world, (fol_budget){FOL_UNLIMITED, 16 * 1280 + 10}));
  assert_int_equal(update(world, origin).generated_cells, 16);
  assert_int_equal(count_drawn(world, origin, false), 16 * 1280);
  assert_true(whole_out_to(world, origin, 5) == 30);
  int updates = 1;
  for (; fol_get_stats(world).missing_cells; updates++)
    assert_in_range(update(world, origin).generated_cells, 1, 16);
  assert_in_range(updates, 10, 15);
  assert_near(count_drawn(world, origin, true), 5 * FOL_PI * 100 * 100, 100);
  fol_world_destroy(world);
}

// Follows the changes as an engine's physics would.
static void apply_changes(fol_world *world, plant_set *plants, uint64_t **cells) {
  fol_cell_changes changes;
  assert_true(fol_get_cell_changes(world, &changes));
  size_t kept = 0;
  for (size_t i = 0; i < plants->count; i++) {
    bool removed = false;
    for (size_t r = 0; r < changes.removed_count; r++)
      removed |= changes.removed[r].id == (*cells)[i];
    (*cells)[kept] = (*cells)[i];
    plants->items[kept] = plants->items[i];
    kept += !removed;
  }
  plants->count = kept;
  for (const fol_cell_info *info = changes.added; info < changes.added + changes.added_count;
       info++) {
    fol_plant_list list;
    assert_true(fol_read_cell(world, info->id, &list) && list.count == info->plant_count);
    for (size_t i = 0; i < list.count; i++) {
      for (int axis = 0; axis < 3; axis++)
        assert_true(list.plants[i].position[axis] >= info->min[axis] &&
                    list.plants[i].position[axis] <= info->max[axis]);
      (*cells)[plants->count] = info->id;
      assert_true(fol_push(plants, list.plants[i]));
    }
  }
}

static plant_set plants_with_edits_of(const rules *made, fol_world *edited) {
  fol_world *world = build_world(made, NULL, false);
  const void *bytes = NULL;
  size_t size = 0;
  assert_true(fol_pack_edits(edited, &bytes, &size) && fol_unpack_edits(world, bytes, size));
  plant_set plants = collect(world);
  fol_world_destroy(world);
  return plants;
}

TEST(after_any_edits_the_cells_and_their_changes_add_up_to_a_new_world) {
  uint64_t *cells = allocate(1000000, sizeof *cells);
  for (uint64_t seed = 1203; seed < 1243; seed += 4) {
    rules made = mixed_rules(seed);
    dice random = {seed, 1000};
    made.field.borrow = seed % 8 == 3;
    for (int i = 0; i < RULES_SPECIES; i++) made.species[i].cull_distance = 2000;
    fol_world *world = build_world(&made, NULL, false);
    plant_set followed = {0};
    for (int edit = 0; edit < 12; edit++) {
      edit_at_random(&made, &random, world);
      if (edit % 4 == 1) dab_at_random(&made, &random, world, (fol_surface_id){2});
      if (edit % 3 == 0) update(world, made.center);
      apply_changes(world, &followed, &cells);
      plant_set fresh = plants_with_edits_of(&made, world);
      sort_by_id(&fresh);
      assert_int_equal(followed.count, fresh.count);
      for (size_t i = 0; i < followed.count; i++) {
        const fol_plant *match = plant_with_id(&fresh, followed.items[i].id);
        assert_true(match && same_plant(match, &followed.items[i]));
      }
      free(fresh.items);
    }
    free(followed.items);
    fol_world_destroy(world);
    free_rules(&made);
  }
  free(cells);
}

TEST(each_edit_generates_only_the_cells_that_it_touches) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("field", flat, 257, 257, 1);
  fol_mesh_def mesh = sample_mesh("mesh", flat, 40, 30);
  fol_surface_id ground = fol_add_heightfield(world, &field), rock = fol_add_mesh(world, &mesh);
  grow(world, hardy_species("grass", 5), INFINITY); // in cells of 16 m
  fol_volume_id bed = grow(world, hardy_species("tulip", 1), 3);
  assert_true(update(world, origin).generated_cells > 40);
  fol_cell_changes changes;
  assert_true(fol_get_cell_changes(world, &changes));

  assert_true(fol_sculpt(world, ground, (fol_sample_rect){170, 170, 2, 1}, (float[]){1, 2}));
  assert_int_equal(update(world, origin).generated_cells, 1);
  assert_true(fol_get_cell_changes(world, &changes) && changes.added_count == 1 &&
              changes.removed_count == 1);
  assert_true(changes.added[0].min[0] > 32 && changes.added[0].max[2] < 48 &&
              changes.added[0].max[1] > 1);

  fol_volume_def moved = *fol_get_volume(world, bed);
  moved.center[0] = moved.center[2] = 40;
  assert_true(fol_replace_volume(world, bed, &moved));
  assert_int_equal(update(world, origin).generated_cells, 1);
  assert_true(fol_move_surface(world, rock, (double[]){-7, 3, 0}));
  assert_int_equal(update(world, origin).generated_cells, 0);

  assert_false(fol_sculpt(world, ground, (fol_sample_rect){256, 0, 2, 1}, (float[]){1, 2}));
  assert_false(fol_sculpt(world, ground, (fol_sample_rect){0, 0, 1, 1}, NULL));
  assert_false(fol_sculpt(world, rock, (fol_sample_rect){0, 0, 1, 1}, (float[]){1}));
  assert_false(fol_move_surface(world, rock, (double[]){NAN, 0, 0}) ||
               fol_replace_mesh(world, ground, &mesh));
  free_heightfield(&field);
  free_mesh(&mesh);
  fol_world_destroy(world);
}

TEST(a_peak_sculpted_up_to_the_camera_brings_its_plants_into_range) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("field", flat, 65, 65, 4);
  fol_surface_id ground = fol_add_heightfield(world, &field);
  grow(world, hardy_species("grass", 5), INFINITY);
  const double high[3] = {0, 500, 0};
  assert_int_equal(update(world, high).resident_plants, 0);
  assert_true(
      fol_sculpt(world, ground, (fol_sample_rect){32, 32, 2, 2}, (float[]){499, 499, 499, 499}));
  assert_in_range(count_drawn(world, high, true), 80, 200);
  free_heightfield(&field);
  fol_world_destroy(world);
}

TEST(tiles_come_and_go_without_touching_their_neighbours) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def tile = sample_heightfield("west", flat, 65, 65, 1);
  tile.position[0] = -32;
  fol_surface_id west = fol_add_heightfield(world, &tile);
  grow(world, hardy_species("grass", 5), 50000);
  assert_int_equal(update(world, origin).generated_cells, 16);
  tile.name = "east";
  tile.position[0] = 32;
  fol_surface_id east = fol_add_heightfield(world, &tile);
  assert_int_equal(update(world, origin).generated_cells, 16);
  assert_true(fol_remove_surface(world, west));
  assert_int_equal(update(world, origin).generated_cells, 0);
  assert_int_equal(count_drawn(world, origin, true), 5 * 64 * 64);
  assert_true(fol_remove_surface(world, east));
  assert_int_equal(count_drawn(world, origin, true), 0);
  free_heightfield(&tile);
  fol_world_destroy(world);
}

TEST(the_volumes_near_a_place_are_found_among_thousands_of_every_size) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def pine = hardy_species("pine", 0.002f);
  dice random = {12, 0};
  assert_true(fol_add_species(world, &pine).value);
  for (uint32_t i = 1; i <= 3000; i++) {
    double x = roll(&random, -8000, 8000), z = roll(&random, -8000, 8000);
    fol_volume_def volume =
        square_volume(&pine.name, x, z, 600 * pow(roll(&random, 0.3, 1), 8) + 9);
    volume.seed = i % 5;
    assert_true(fol_add_volume(world, &volume).value);
    if (i % 3 == 0)
      assert_true(fol_replace_volume(world, (fol_volume_id){i - 2}, &volume) &&
                  fol_remove_volume(world, (fol_volume_id){i}));
  }
  plant_set all = collect(world);
  for (int trial = 0; trial < 60; trial++) {
    double x = roll(&random, -8000, 8000), z = roll(&random, -8000, 8000);
    plant_set near = collect_region(world, (fol_region){x, z, x + 150, z + 150});
    size_t expected = 0;
    for (const fol_plant *plant = all.items; plant < all.items + all.count; plant++)
      expected += fmax(fabs(plant->position[0] - x - 75), fabs(plant->position[2] - z - 75)) < 75;
    assert_int_equal(near.count, expected);
    free(near.items);
  }
  free(all.items);
  fol_world_destroy(world);
}

typedef struct entity {
  uint32_t id;
  fol_volume_component foliage;
  float position[3];
} entity;

static bool sync(fol_world *world, const entity *all, size_t count) {
  fol_entities entities = {count, FOL_COLUMN(all, id), FOL_COLUMN(all, foliage),
                           FOL_COLUMN(all, position)};
  return fol_sync_entities(world, &entities);
}

static fol_world *world_of_three(entity all[3]) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 1);
  assert_true(fol_add_species(world, &grass).value);
  for (uint32_t i = 0; i < 3; i++) {
    all[i] = (entity){70 + i, fol_default_component(), {32.0f * (float)i - 16, 0, 16}};
    memcpy(all[i].foliage.species[2], "grass", sizeof "grass");
    all[i].foliage.half_extents[0] = all[i].foliage.half_extents[2] = 8;
  }
  assert_true(sync(world, all, 3));
  return world;
}

TEST(volumes_follow_entities_that_move_change_switch_off_and_go) {
  entity all[3];
  fol_world *world = world_of_three(all);
  fol_volume_id by_hand = grow(world, hardy_species("none", 0), 1),
                first = fol_volume_of_entity(world, 70);
  assert_true(update(world, origin).generated_cells >= 3 &&
              count_drawn(world, origin, true) == 768);
  assert_true(sync(world, all, 3) &&
              fol_write_instances(world, 0, (fol_instance[3 * 256]){0})); // not even stale
  assert_int_equal(update(world, origin).generated_cells, 0);

  all[0].position[2] = 500;
  all[1].foliage.density_scale = 4;
  all[2].foliage.enabled = false;
  assert_true(sync(world, all, 3) && fol_get_volume(world, first)->center[2] == 500);
  assert_int_equal(count_drawn(world, origin, true), 4 * 256);

  assert_true(fol_remove_volume(world, fol_volume_of_entity(world, 71)) && sync(world, all + 1, 2));
  assert_int_equal(count_drawn(world, origin, true), 4 * 256);
  assert_true(!fol_get_volume(world, first) && !fol_volume_of_entity(world, 70).value);
  assert_true(sync(world, all, 0) && fol_list_volumes(world, NULL, 0) == 1 &&
              fol_get_volume(world, by_hand));
  fol_world_destroy(world);
}

TEST(saved_components_restore_the_same_plants_under_other_ids) {
  entity all[3], loaded[3];
  fol_world *world = world_of_three(all), *again = world_of_three(loaded);
  all[1].foliage.seed = 9;
  for (uint32_t i = 0; i < 3; i++) {
    loaded[2 - i] = all[i];
    loaded[2 - i].id = 1000 + i;
  }
  assert_true(sync(world, all, 3) && sync(again, loaded, 3));
  plant_set before = collect(world), after = collect(again);
  assert_true(before.count > 700 && hash_plants(&before) == hash_plants(&after));
  free(before.items);
  free(after.items);
  fol_world_destroy(world);
  fol_world_destroy(again);
}

TEST(a_bad_entity_is_named_and_the_others_still_grow) {
  entity all[3];
  fol_world *world = world_of_three(all);
  memcpy(all[0].foliage.species[0], "baobab", sizeof "baobab");
  for (int frame = 0; frame < 2; frame++) {
    assert_false(sync(world, all, 3));
    assert_contains(fol_last_error(world)->message, "entity 70");
    assert_contains(fol_last_error(world)->message, "baobab");
    assert_int_equal(count_drawn(world, origin, true), 2 * 256);
  }
  all[0] = all[1];
  assert_false(sync(world, all, 3));
  assert_string_equal(fol_last_error(world)->field, "ids");
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ten_thousand_square_kilometres_are_flown_across_in_constant_memory),
      cmocka_unit_test(a_memory_budget_is_never_passed_and_keeps_the_nearest_cells),
      cmocka_unit_test(cells_that_fit_the_budget_are_still_there_on_the_way_back),
      cmocka_unit_test(a_work_budget_fills_the_view_from_the_camera_outwards),
      cmocka_unit_test(after_any_edits_the_cells_and_their_changes_add_up_to_a_new_world),
      cmocka_unit_test(each_edit_generates_only_the_cells_that_it_touches),
      cmocka_unit_test(a_peak_sculpted_up_to_the_camera_brings_its_plants_into_range),
      cmocka_unit_test(tiles_come_and_go_without_touching_their_neighbours),
      cmocka_unit_test(the_volumes_near_a_place_are_found_among_thousands_of_every_size),
      cmocka_unit_test(volumes_follow_entities_that_move_change_switch_off_and_go),
      cmocka_unit_test(saved_components_restore_the_same_plants_under_other_ids),
      cmocka_unit_test(a_bad_entity_is_named_and_the_others_still_grow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
