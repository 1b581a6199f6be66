// Culling on the CPU: against a test of every plant, and the faults that other tools have in
// motion.
#include "base/maths.h"
#include "support/views.h"

static fol_draw_list cull(fol_world *world, const fol_view *view) {
  fol_draw_list list;
  if (!fol_cull(world, view, 1, &list)) fail_msg("%s", fol_last_error(world)->message);
  return list;
}

static fol_matrix_instance *matrices_of(fol_world *world, size_t view, const fol_draw_list *list) {
  fol_matrix_instance *matrices = allocate(list->instance_count, sizeof *matrices);
  assert_true(fol_write_matrices(world, view, matrices));
  return matrices;
}

static size_t audit_list(audit *it, fol_world *world, size_t index, const fol_draw_list *list,
                         const lens *camera, const fol_view *view) {
  fol_instance *instances = allocate(list->instance_count, sizeof *instances);
  assert_true(list->complete && fol_write_instances(world, index, instances));
  size_t next = 0;
  for (const fol_draw_batch *batch = list->batches; batch < list->batches + list->batch_count;
       batch++) {
    assert_true(batch->first == next && batch->count > 0);
    // Without variants, the pine shares the fern's batches.
    const fol_species_def *species = fol_get_species(world, batch->species);
    assert_true(strcmp(species->name, "pine") != 0 || species->variant_count > 1 ||
                fol_get_species(world, (fol_species_id){2})->variant_count > 1);
    audit_batch(it, view, batch->lod, instances + batch->first, batch->count);
    next += batch->count;
  }
  assert_int_equal(next, list->instance_count);
  free(instances);
  return judge_view(it, camera, view);
}

TEST(several_views_at_once_match_a_test_of_every_plant_at_every_width) {
  enum { VIEWS = 6 };
  static const uint32_t widths[] = {16, 8, 4, 1, 16};
  size_t seen = 0;
  for (uint64_t seed = 1000; seed < 1035; seed++) {
    rules made = seed < 1020 ? random_rules(seed) : mixed_rules(seed);
    dice random = {seed, 1000};
    add_random_showing(&made, &random);
    fol_world *world = build_world(
        &made, &(fol_world_def){.max_threads = 3, .max_lanes = widths[seed % 5]}, false);
    lens cameras[VIEWS];
    fol_view views[VIEWS];
    fol_draw_list lists[VIEWS];
    for (int i = 0; i < VIEWS; i++) views[i] = random_view(&made, &random, &cameras[i]);
    audit it = start_audit(world);
    assert_true(fol_cull(world, views, VIEWS, lists));
    for (size_t i = 0; i < VIEWS; i++)
      seen += audit_list(&it, world, i, &lists[i], &cameras[i], &views[i]);
    end_audit(&it);
    fol_world_destroy(world);
    free_rules(&made);
  }
  assert_true(seen > 50000);
}

static void assert_matrix_is_plant(const fol_matrix_instance *matrix, const fol_plant *plant,
                                   const fol_view *view) {
  float q[4];
  fol_plant_rotation(plant, q);
  for (int column = 0; column < 3; column++) {
    fol_vec3 axis = rotated(q, (fol_vec3){column == 0, column == 1, column == 2});
    fol_vec3 own = {matrix->rows[0][column], matrix->rows[1][column], matrix->rows[2][column]};
    assert_near(fol_length(fol_sub(own, fol_scale(axis, plant->scale))), 0, 1e-4);
    assert_near(matrix->rows[column][3], plant->position[column] - view->origin[column], 1e-4);
  }
}

TEST(spans_name_the_plants_whose_matrices_are_written_in_order) {
  size_t checked = 0;
  for (uint64_t seed = 1100; seed < 1112; seed++) {
    rules made = random_rules(seed);
    dice random = {seed, 1000};
    add_random_showing(&made, &random);
    fol_world *world =
        build_world(&made, &(fol_world_def){.max_threads = 2, .max_lanes = 16u >> seed % 5}, false);
    fol_view view = fol_default_view(made.center);
    fol_draw_list list = cull(world, &view);
    fol_matrix_instance *matrices = matrices_of(world, 0, &list), *next = matrices;
    for (size_t b = 0; b < list.batch_count; b++)
      for (const fol_span *span = list.batches[b].spans;
           span < list.batches[b].spans + list.batches[b].span_count; span++) {
        fol_plant_list cell;
        assert_true(fol_read_cell(world, span->cell, &cell));
        for (size_t i = 0; i < cell.count; i++) {
          if (span->mask && !(span->mask[i / 16] >> i % 16 & 1)) continue;
          assert_true(next->wind_influence ==
                      fol_get_species(world, cell.plants[i].species)->wind_influence);
          assert_matrix_is_plant(next++, &cell.plants[i], &view);
        }
      }
    assert_int_equal(next - matrices, list.instance_count);
    checked += list.instance_count;
    free(matrices);
    fol_world_destroy(world);
    free_rules(&made);
  }
  assert_true(checked > 20000);
}

// One upright plant of scale 2, 1 m wide and `height` tall before that, near the origin.
static fol_world *lone_tree(fol_species_def species, float height, fol_plant *plant) {
  fol_world *world = fol_world_create(NULL);
  species.density = 1;
  species.min_scale = species.max_scale = 2;
  species.align_to_surface = false;
  fol_store_floats(species.bounds_min, (fol_vec3){-0.5, 0, -0.5});
  fol_store_floats(species.bounds_max, (fol_vec3){0.5, height, 0.5});
  fol_volume_def volume = square_volume(&species.name, 0.5, 0.5, 0.5);
  fol_plant_list list;
  assert_true(fol_add_species(world, &species).value &&
              fol_read_volume(world, fol_add_volume(world, &volume), &list) && list.count == 1);
  *plant = list.plants[0];
  return world;
}

TEST(stepping_over_a_level_edge_keeps_weights_that_sum_to_one) {
  for (int fading = 0; fading < 2; fading++) {
    fol_species_def pine = fol_default_species("pine");
    pine.lod_distances[0] = 5; // 10 m, at its scale
    pine.fade = 0.1f * (float)fading;
    fol_plant plant;
    fol_world *world = lone_tree(pine, 1, &plant);
    float last = 1;
    for (int step = 9000; step < 11000; step++) {
      fol_view view = fol_default_view(plant.position);
      view.eye[0] += step * 0.001;
      fol_draw_list list = cull(world, &view);
      fol_matrix_instance both[2] = {0};
      assert_true(list.instance_count >= 1 && list.instance_count <= 1u + (unsigned)fading &&
                  fol_write_matrices(world, 0, both));
      assert_near(fabsf(both[0].fade) + fabsf(both[1].fade), 1, 1e-6);
      assert_true(both[1].fade <= 0);
      float first_level = list.batches[0].lod == 0 ? both[0].fade : 0;
      assert_true(first_level <= last && (!fading || last - first_level < 0.005f));
      last = first_level;
    }
    assert_true(last == 0);
    fol_world_destroy(world);
  }
}

TEST(a_plant_whose_tip_alone_blows_into_view_is_drawn) {
  for (int wind = 0; wind <= 2; wind += 2) {
    fol_species_def reed = fol_default_species("reed");
    reed.wind_influence = (float)wind;
    fol_plant plant;
    fol_world *world = lone_tree(reed, 10, &plant);
    // Upright it ends at 20 m. Full wind may move a vertex by half of that, in any direction.
    lens camera = {{plant.position[0], 30.9, 20},
                   {plant.position[0], 30.9, 0},
                   1,
                   1,
                   1,
                   40,
                   true,
                   FOL_DEPTH_0_TO_1};
    fol_view view = view_through(&camera, camera.at);
    assert_int_equal(cull(world, &view).instance_count, wind > 0);
    fol_world_destroy(world);
  }
}

// A cascade fitted tightly around the first `range` metres that a camera sees, looking north.
static fol_view cascade_for(const double eye[3], double range, fol_depth depth) {
  double z = eye[2] - range / 2;
  lens sun = {{eye[0], 500, z + 866}, {eye[0], 0, z}, range, range,
              1000 - range / 2,       1000 + range,   true,  depth};
  fol_view view = view_through(&sun, eye);
  memcpy(view.eye, eye, sizeof view.eye);
  view.shadow = true;
  return view;
}

TEST(a_tree_behind_the_camera_is_in_the_shadow_list_alone_if_it_casts) {
  for (int variant = 0; variant < 8; variant++) {
    fol_species_def oak = fol_default_species("oak");
    oak.cast_shadows = variant < 4;
    oak.wind_influence = 0;
    fol_plant plant;
    fol_world *world = lone_tree(oak, 10, &plant);
    double eye[3] = {plant.position[0], 1.7, plant.position[2] - 12};
    lens camera = perspective_lens(eye, (double[]){eye[0], 1.7, -100}, 60, 500);
    fol_view views[2] = {view_through(&camera, eye),
                         cascade_for(eye, 20, (fol_depth)(variant % 4))};
    fol_draw_list lists[2];
    assert_true(fol_cull(world, views, 2, lists));
    assert_int_equal(lists[0].instance_count, 0);
    assert_int_equal(lists[1].instance_count, oak.cast_shadows);
    fol_world_destroy(world);
  }
}

TEST(a_longer_shadow_range_removes_no_shadow) {
  fol_species_def oak = fol_default_species("oak");
  oak.cull_distance = 50;
  fol_plant plant;
  fol_world *world = lone_tree(oak, 10, &plant);
  for (int range = 50; range <= 200; range *= 2) {
    fol_view view = cascade_for((double[]){0, 1.7, 30}, range, FOL_DEPTH_0_TO_1);
    assert_int_equal(cull(world, &view).instance_count, 1);
  }
  fol_world_destroy(world);
}

TEST(two_cameras_five_kilometres_apart_both_see_all_their_plants) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 2), 10000);
  fol_view views[2] = {fol_default_view((double[]){0, 0, 0}),
                       fol_default_view((double[]){5000, 0, 0})};
  fol_draw_list lists[2];
  assert_true(fol_update(world, 0, views[0].eye, 1) && fol_cull(world, views, 2, lists));
  for (int i = 0; i < 2; i++) assert_near(lists[i].instance_count, 2 * FOL_PI * 100 * 100, 60);
  assert_true(fol_get_stats(world).resident_plants < 400000);
  fol_world_destroy(world);
}

TEST(far_from_the_origin_nothing_twitches_and_the_origin_changes_no_phase) {
  static const double places[] = {0, 100e3, 5000e3};
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 3);
  grass.cull_distance = 20;
  grow(world, grass, INFINITY);
  for (size_t p = 0; p < FOL_COUNT_OF(places); p++) {
    fol_view views[2];
    views[0] = views[1] = fol_default_view((double[]){places[p] + 0.123, 1.7, -places[p]});
    views[1].origin[0] -= 333.333;
    fol_draw_list lists[2];
    assert_true(fol_cull(world, views, 2, lists) && lists[0].instance_count > 3000);
    assert_int_equal(lists[0].instance_count, lists[1].instance_count);
    fol_matrix_instance *near = matrices_of(world, 0, &lists[0]),
                        *moved = matrices_of(world, 1, &lists[1]);
    float lowest = 7, highest = 0;
    for (size_t i = 0; i < lists[0].instance_count; i++) {
      assert_near(moved[i].rows[0][3] - 333.333, near[i].rows[0][3], 1e-4);
      assert_true(near[i].wind_phase == moved[i].wind_phase &&
                  near[i].variation == moved[i].variation);
      const fol_matrix_instance *other = &near[i * 7 % lists[0].instance_count];
      float apart =
          hypotf(near[i].rows[0][3] - other->rows[0][3], near[i].rows[2][3] - other->rows[2][3]);
      assert_near(near[i].wind_phase, other->wind_phase, 0.3 * apart + 1e-3);
      lowest = fminf(lowest, near[i].wind_phase);
      highest = fmaxf(highest, near[i].wind_phase);
    }
    assert_true(lowest >= 0 && highest <= 6.2832f && highest - lowest > 3);
    free(near);
    free(moved);
  }
  fol_world_destroy(world);
}

TEST(an_update_gives_each_plant_its_distance_and_the_world_its_total) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 4);
  grass.cull_distance = 20;
  grass.thin_distance = 5;
  fol_volume_id volume = grow(world, grass, 50);
  fol_plant_list list;
  assert_true(fol_read_volume(world, volume, &list) && !list.visible[0] &&
              isinf(list.distances[0]));
  const double cameras[6] = {0, 3, 0, 25, 3, 0};
  uint64_t visible = 0, total = 0;
  assert_true(fol_update(world, 0.25f, cameras, 1) && fol_update(world, 0.25f, cameras, 2));
  assert_true(fol_read_volume(world, volume, &list) && fol_count_visible(world, &total));
  for (size_t i = 0; i < list.count; i++) {
    const double *at = list.plants[i].position;
    assert_near(list.distances[i], hypot(hypot(fmin(fabs(at[0]), fabs(at[0] - 25)), at[2]), 3),
                1e-4);
    assert_int_equal(list.visible[i], list.distances[i] <= 20);
    visible += list.visible[i];
  }
  assert_near(total, (double)visible, 1);
  assert_true(visible > 8000 && fol_get_stats(world).seconds == 0.5);
  fol_world_destroy(world);
}

TEST(bad_views_and_stale_lists_are_refused) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 1);
  fol_volume_id volume = grow(world, grass, 5);
  fol_view good = fol_default_view((double[]){0, 0, 0}), bad[3] = {good, good, good};
  bad[0].eye[1] = NAN;
  bad[1].view_projection[5] = INFINITY;
  bad[2].lod_scale = 0;
  static const char *const fields[] = {"eye", "view_projection", "lod_scale"};
  fol_draw_list list;
  for (int i = 0; i < 3; i++) {
    assert_false(fol_cull(world, &bad[i], 1, &list));
    assert_string_equal(fol_last_error(world)->field, fields[i]);
  }
  assert_false(fol_update(world, 0, bad[0].eye, 1) || fol_update(world, -1, good.eye, 1));
  fol_instance instances[200];
  assert_true(cull(world, &good).instance_count < 200 && fol_write_instances(world, 0, instances));
  assert_false(fol_write_instances(world, 1, instances));
  assert_true(fol_remove_volume(world, volume));
  assert_false(fol_write_instances(world, 0, instances));
  grass.lod_distances[0] = 30;
  grass.impostor_distance = 20;
  assert_false(fol_replace_species(world, fol_find_species(world, "grass"), &grass));
  assert_string_equal(fol_last_error(world)->field, "impostor_distance");
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(several_views_at_once_match_a_test_of_every_plant_at_every_width),
      cmocka_unit_test(spans_name_the_plants_whose_matrices_are_written_in_order),
      cmocka_unit_test(stepping_over_a_level_edge_keeps_weights_that_sum_to_one),
      cmocka_unit_test(a_plant_whose_tip_alone_blows_into_view_is_drawn),
      cmocka_unit_test(a_tree_behind_the_camera_is_in_the_shadow_list_alone_if_it_casts),
      cmocka_unit_test(a_longer_shadow_range_removes_no_shadow),
      cmocka_unit_test(two_cameras_five_kilometres_apart_both_see_all_their_plants),
      cmocka_unit_test(far_from_the_origin_nothing_twitches_and_the_origin_changes_no_phase),
      cmocka_unit_test(an_update_gives_each_plant_its_distance_and_the_world_its_total),
      cmocka_unit_test(bad_views_and_stale_lists_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
