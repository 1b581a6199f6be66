// What keeps large worlds quick changes no answer: reused plans, neighbours and darts, and indexes.
#include "base/map.h"
#include "support/random_rules.h"

#include <stdio.h>

static double apart_in_plan(const fol_plant *a, const fol_plant *b) {
  return hypot(a->position[0] - b->position[0], a->position[2] - b->position[2]);
}

// Of the cells that are drawn, in their order.
static uint64_t hash_view(fol_world *world, const double eye[3]) {
  fol_view view = fol_default_view(eye);
  fol_draw_list list;
  assert_true(fol_update(world, 0, eye, 1) && fol_cull(world, &view, 1, &list));
  uint64_t hash = 0;
  for (const fol_draw_batch *batch = list.batches; batch < list.batches + list.batch_count; batch++)
    for (size_t i = 0; i < batch->span_count; i++)
      hash = fol_hash(hash, batch->spans[i].cell + batch->spans[i].count);
  return hash;
}

TEST(an_eye_that_has_moved_draws_the_cells_that_a_new_world_would) {
  size_t views_with_plants = 0;
  for (uint64_t seed = 1200; seed < 1212; seed++) {
    rules made = mixed_rules(seed);
    dice random = {.seed = seed};
    for (int i = 0; i < RULES_SPECIES; i++)
      made.species[i].cull_distance = (float)roll(&random, 40, 90);
    fol_world *flown = build_world(&made, NULL, false);
    double eye[3] = {made.center[0], made.center[1], made.center[2]};
    for (int step = 1; step <= 8; step++) {
      eye[step % 2 ? 0 : 2] += pick(&random, 2) ? 13 : -13;
      uint64_t hash = hash_view(flown, eye);
      if (step % 4) continue;
      fol_world *fresh = build_world(&made, NULL, false);
      assert_int_equal(hash, hash_view(fresh, eye));
      views_with_plants += hash != 0;
      fol_world_destroy(fresh);
    }
    fol_world_destroy(flown);
    free_rules(&made);
  }
  assert_true(views_with_plants > 12);
}

enum { KINDS = 12 };

static float clearance_of(uint32_t species) { return species < KINDS ? 3.0f / (float)species : 0; }

static plant_set grow_kinds(bool clearing) {
  fol_world *world = fol_world_create(&(fol_world_def){.max_threads = 2, .max_lanes = 16});
  for (uint32_t id = 1; id <= KINDS; id++) {
    const char name[] = {(char)('a' + id), 0};
    fol_species_def kind = hardy_species(name, id < KINDS ? 0.003f * (float)id : 8);
    kind.clearance = clearing ? clearance_of(id) : 0;
    grow(world, kind, 35);
  }
  plant_set all = collect(world);
  fol_world_destroy(world);
  return all;
}

TEST(in_a_long_chain_of_clearances_only_plants_that_grow_keep_others_away) {
  plant_set candidates = grow_kinds(false), grown = grow_kinds(true), trees = {0};
  for (size_t i = 0; i < grown.count; i++)
    assert_true(grown.items[i].species.value == KINDS || fol_push(&trees, grown.items[i]));
  sort_by_id(&grown);
  for (size_t i = 0; i < candidates.count; i++) {
    const fol_plant *plant = &candidates.items[i];
    if (plant->species.value == KINDS && i % 8) continue;
    double room = INFINITY;
    for (const fol_plant *tree = trees.items; tree < trees.items + trees.count; tree++)
      if (tree->species.value < plant->species.value)
        room = fmin(room, apart_in_plan(plant, tree) - clearance_of(tree->species.value));
    assert_true(plant_with_id(&grown, plant->id) ? room >= 0 : room < 0.002);
  }
  assert_true(trees.count > 500 && grown.count < candidates.count * 9 / 10);
  free(candidates.items);
  free(grown.items);
  free(trees.items);
}

TEST(a_spacing_far_wider_than_a_cell_gives_the_plants_that_each_id_alone_does) {
  fol_mesh_def mesh = sample_mesh("hills", hills, 100, 100);
  fol_species_def tree = hardy_species("tree", 1);
  tree.per_triangle = 1;
  tree.spacing = 7;
  fol_world *worlds[2];
  for (int i = 0; i < 2; i++) {
    worlds[i] = fol_world_create(NULL);
    assert_true(fol_add_mesh(worlds[i], &mesh).value);
    grow(worlds[i], tree, INFINITY);
  }
  plant_set all = collect(worlds[0]);
  assert_true(all.count > 120);
  for (size_t i = 0; i < all.count; i++) {
    for (size_t j = 0; j < i; j++)
      assert_true(fol_length(fol_sub(fol_vec3_of(all.items[i].position),
                                     fol_vec3_of(all.items[j].position))) >= 7);
    fol_plant alone;
    assert_true(i % 8 || (fol_find_plant(worlds[1], all.items[i].id, &alone) &&
                          same_plant(&alone, &all.items[i])));
  }
  for (int i = 0; i < 2; i++) fol_world_destroy(worlds[i]);
  free(all.items);
  free_mesh(&mesh);
}

static double shore_at(double angle) { return 40 + 15 * sin(9 * angle); }

TEST(a_polygon_of_thousands_of_points_takes_exactly_the_plants_inside_it) {
  enum { POINTS = 4000 };
  static double points[POINTS][2];
  for (int i = 0; i < POINTS; i++) {
    double angle = 2 * FOL_PI * i / POINTS;
    points[i][0] = shore_at(angle) * cos(angle);
    points[i][1] = shore_at(angle) * sin(angle);
  }
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("reed", 9), 60);
  plant_set before = collect(world);
  assert_true(
      fol_add_shape(world, &(fol_shape_def){FOL_POLYGON, .points = *points, .point_count = POINTS})
          .value);
  plant_set after = collect(world);
  sort_by_id(&after);
  for (const fol_plant *plant = before.items; plant < before.items + before.count; plant++) {
    double x = plant->position[0], z = plant->position[2],
           out = hypot(x, z) - shore_at(atan2(z, x));
    assert_true(plant_with_id(&after, plant->id) ? out > -0.01 : out < 0.01);
  }
  free(before.items);
  free(after.items);
  fol_world_destroy(world);
}

TEST(species_are_found_by_name_however_they_come_go_and_are_renamed) {
  enum { NAMES = 60 };
  fol_species_id ids[NAMES] = {0};
  char names[NAMES][16];
  for (int i = 0; i < NAMES; i++) snprintf(names[i], sizeof *names, "kind %d", i);
  fol_world *world = fol_world_create(NULL);
  dice random = {.seed = 7};
  for (int step = 0; step < 1500; step++) {
    uint32_t from = pick(&random, NAMES), to = pick(&random, NAMES);
    fol_species_def def = fol_default_species(names[to]);
    if (ids[to].value)
      assert_true(fol_remove_species(world, ids[to]));
    else if (ids[from].value)
      assert_true(fol_replace_species(world, ids[from], &def));
    fol_species_id now = {0};
    if (!ids[to].value) now = ids[from].value ? ids[from] : fol_add_species(world, &def);
    if (!ids[to].value) ids[from].value = 0;
    ids[to] = now;
    for (int i = 0; i < NAMES; i++)
      assert_int_equal(fol_find_species(world, names[i]).value, ids[i].value);
  }
  fol_world_destroy(world);
}

TEST(volumes_stay_listed_oldest_first_and_take_their_shapes_with_them) {
  enum { VOLUMES = 40 };
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 1);
  assert_true(fol_add_species(world, &grass).value);
  fol_volume_def def = square_volume(&grass.name, 0, 0, 5);
  fol_volume_id kept[VOLUMES], listed[VOLUMES];
  fol_shape_id shapes[VOLUMES];
  for (size_t i = 0; i < VOLUMES; i++) {
    kept[i] = fol_add_volume(world, &def);
    shapes[i] = fol_add_shape(
        world, &(fol_shape_def){FOL_CIRCLE, true, (double[]){0, 0}, 1, 2, .volume = kept[i]});
    assert_true(shapes[i].value && fol_replace_volume(world, kept[i], &def));
  }
  dice random = {.seed = 8};
  for (uint32_t count = VOLUMES; count > 0;) {
    uint32_t gone = pick(&random, count--);
    fol_volume_id volume = kept[gone];
    assert_true(gone % 2 || fol_remove_shape(world, shapes[volume.value - 1]));
    assert_true(fol_remove_volume(world, volume) && !fol_get_volume(world, volume) &&
                !fol_remove_shape(world, shapes[volume.value - 1]));
    memmove(kept + gone, kept + gone + 1, (count - gone) * sizeof *kept);
    assert_int_equal(fol_list_volumes(world, listed, VOLUMES), count);
    assert_memory_equal(listed, kept, count * sizeof *kept);
  }
  fol_world_destroy(world);
}

TEST(removing_a_key_from_a_map_loses_no_other) {
  enum { KEYS = 31 };
  fol_memory memory = {.allocator = fol_system_allocator()};
  fol_map map = {0};
  bool held[KEYS] = {0};
  dice random = {.seed = 9};
  assert_true(fol_fit_map(&memory, &map, KEYS));
  for (int step = 0; step < 1000; step++) {
    uint32_t key = pick(&random, KEYS);
    held[key] = pick(&random, 4);
    if (held[key])
      fol_map_put(&map, fol_hash(0, key), key);
    else
      fol_map_remove(&map, fol_hash(0, key));
    for (uint32_t i = 0; i < KEYS; i++)
      assert_int_equal(fol_map_get(&map, fol_hash(0, i)), held[i] ? i : FOL_ABSENT);
  }
  fol_release(map.entries);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_eye_that_has_moved_draws_the_cells_that_a_new_world_would),
      cmocka_unit_test(in_a_long_chain_of_clearances_only_plants_that_grow_keep_others_away),
      cmocka_unit_test(a_spacing_far_wider_than_a_cell_gives_the_plants_that_each_id_alone_does),
      cmocka_unit_test(a_polygon_of_thousands_of_points_takes_exactly_the_plants_inside_it),
      cmocka_unit_test(species_are_found_by_name_however_they_come_go_and_are_renamed),
      cmocka_unit_test(volumes_stay_listed_oldest_first_and_take_their_shapes_with_them),
      cmocka_unit_test(removing_a_key_from_a_map_loses_no_other),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
