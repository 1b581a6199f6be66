// Masks, soft limits, aspect, curvature, noise and shapes; how plants stand; and explanations.
#include "support/random_rules.h"

static double ramp_30(double x, double z) { return x * tan(FOL_PI / 6) + 0 * z; }
static double waves(double x, double z) { return 3 * cos(z * FOL_PI / 20) + 0 * x; }

// 80 m square. `height` is null for a plane.
static fol_world *world_on(height_function *height, bool as_mesh, fol_species_def species) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("ground", height ? height : flat, 161, 161, 0.5);
  fol_mesh_def mesh = sample_mesh("ground", height ? height : flat, 80, 80);
  assert_true(!height ||
              (as_mesh ? fol_add_mesh(world, &mesh) : fol_add_heightfield(world, &field)).value);
  grow(world, species, 40);
  free_heightfield(&field);
  free_mesh(&mesh);
  return world;
}

static double density_in(fol_world *world, fol_region region) {
  plant_set plants = collect_region(world, region);
  free(plants.items);
  return (double)plants.count / (region.max_x - region.min_x) / (region.max_z - region.min_z);
}

static double across_x(fol_world *world, double from, double to) {
  return density_in(world, (fol_region){from, -40, to, 40});
}
static double across_z(fol_world *world, double from, double to) {
  return density_in(world, (fol_region){-40, from, 40, to});
}

static fol_explanation explain(fol_world *world, double x, double z) {
  const fol_explanation *list = NULL;
  size_t count = 0;
  assert_true(fol_explain(world, x, z, &list, &count) && count == 1);
  return list[0];
}

static void replace(fol_world *world, fol_species_def species) {
  assert_true(fol_replace_species(world, (fol_species_id){1}, &species));
}

TEST(an_image_scales_density_through_its_range_inversion_and_classes) {
  fol_species_def grass = hardy_species("grass", 20);
  grass.masks[grass.mask_count++] = (fol_mask_rule){.name = "cover", .range = {0, 4}};
  for (int ground = 0; ground < 3; ground++) {
    fol_world *world = world_on(ground ? flat : NULL, ground == 2, grass);
    assert_int_equal(count_plants(world).placed, 0);
    const float values[] = {0, 1, 2, 3, NAN};
    fol_mask_id mask = fol_add_mask(
        world, &(fol_mask_def){.name = "cover", .values = values, .columns = 5, .rows = 1});
    assert_near(across_x(world, -22, -18), 5, 0.25);
    assert_near(explain(world, 10, 3).density, 12.5, 0.02);
    assert_near(across_x(world, 20.1, 40), 0, 0);
    fol_species_def other = grass;
    other.masks[0].invert = true;
    replace(world, other);
    assert_near(across_x(world, -22, -18), 15, 0.4);
    other.masks[0] = (fol_mask_rule){.name = "cover", .classes = {1, 3}, .class_count = 2};
    replace(world, other);
    assert_near(across_x(world, -30, -10), 20, 0.2);
    assert_near(across_x(world, -9.9, 9.9), 0, 0);
    assert_true(fol_remove_mask(world, mask) &&
                count_plants(world).rejected[FOL_RULE_MASK] > 120000);
    fol_world_destroy(world);
  }
}

TEST(a_vertex_mask_is_interpolated_and_must_match_its_mesh) {
  fol_species_def grass = hardy_species("grass", 20);
  grass.masks[grass.mask_count++] = fol_default_mask_rule("paint");
  fol_world *world = world_on(flat, true, grass);
  static float values[81 * 81];
  for (size_t i = 0; i < FOL_COUNT_OF(values); i++) values[i] = (float)(i % 81) / 80;
  fol_mask_def def = {
      .name = "paint", .values = values, .columns = 81 * 81, .rows = 1, .mesh = "ground"};
  fol_mask_id mask = fol_add_mask(world, &def);
  assert_near(across_x(world, 15, 25), 15, 0.3);
  def.columns--;
  assert_true(fol_remove_mask(world, mask) && fol_add_mask(world, &def).value);
  assert_false(fol_scatter(world, &(fol_scatter_def){.region = fol_everywhere()}, NULL));
  assert_contains(fol_last_error(world)->message, "6561 vertices");
  fol_world_destroy(world);
}

TEST(soft_limits_fade_inside_the_hard_ones) {
  fol_species_def grass = hardy_species("grass", 20);
  grass.max_altitude = 10;
  grass.altitude_falloff = 10;
  fol_world *world = world_on(ramp_30, false, grass);
  assert_near(across_x(world, -20, 0), 20, 0.1);
  assert_near(across_x(world, 0, 17.32), 10, 0.15);
  assert_near(across_x(world, 17.4, 40), 0, 0);
  grass = hardy_species("grass", 20);
  grass.max_slope = 35;
  grass.slope_falloff = 10;
  replace(world, grass);
  assert_near(across_x(world, -40, 40), 10.8, 0.1);
  assert_near(explain(world, 0, 0).slope, 30, 0.01);
  fol_world_destroy(world);
}

// The ground is a ridge at z = 0, with hollows at ±20. North is -z.
TEST(aspect_and_curvature_pick_faces_hollows_and_ridges) {
  for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
    fol_species_def moss = hardy_species("moss", 10), reed = moss;
    moss.aspect = (fol_aspect_rule){0, 45, 0};
    fol_world *world = world_on(waves, as_mesh, moss);
    assert_true(across_z(world, -18, -2) > 9.9 && across_z(world, 2, 18) == 0);
    // Along one axis of two, 3 (π ÷ 20)² × 4² ÷ 2 is about 0.3 m at the bottom.
    reed.curvature = (fol_curvature_rule){4, 0.1f, INFINITY, 0};
    replace(world, reed);
    assert_true(across_z(world, 17, 23) > 9.9 && across_z(world, -10, 10) == 0);
    reed.curvature = (fol_curvature_rule){4, -INFINITY, -0.1f, 0};
    replace(world, reed);
    assert_true(across_z(world, -3, 3) > 9.9 && across_z(world, 10, 30) == 0);
    fol_world_destroy(world);
  }
}

TEST(noise_covers_its_share_in_clumps_and_drives_scale) {
  for (int i = 1; i < 8; i++) {
    fol_species_def grass = hardy_species("grass", 5);
    grass.noise = (fol_noise_rule){3, (float)i / 8, 0, 0, (uint32_t)i};
    fol_world *world = world_on(flat, i % 2, grass);
    assert_near(across_x(world, -40, 40) / 5, i / 8.0, 0.06);
    fol_world_destroy(world);
  }
  fol_species_def grass = hardy_species("grass", 5);
  grass.noise = (fol_noise_rule){20, 0.5f, 1, 1, 0};
  fol_world *world = world_on(NULL, false, grass);
  plant_set plants = collect(world);
  double sums[2][2] = {0};
  for (size_t i = 0; i < plants.count; i += 9) {
    double *sum = sums[explain(world, plants.items[i].position[0], plants.items[i].position[2])
                           .weights[FOL_RULE_NOISE] > 0.6];
    sum[0] += plants.items[i].scale;
    sum[1]++;
  }
  assert_true(sums[1][0] / sums[1][1] > sums[0][0] / sums[0][1] + 0.08);
  free(plants.items);
  fol_world_destroy(world);
}

TEST(clearing_a_site_takes_only_its_plants_and_removing_it_restores_the_same_bytes) {
  for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
    fol_world *world = world_on(hills, as_mesh, hardy_species("pine", 3));
    assert_true(fol_load_region(world, fol_everywhere()));
    plant_set before = collect(world);
    fol_shape_id site = fol_add_shape(
        world, &(fol_shape_def){
                   .kind = FOL_CIRCLE, .points = (double[]){3, -2}, .point_count = 1, .radius = 5});
    plant_set cleared = collect(world);
    assert_true(fol_remove_shape(world, site));
    plant_set after = collect(world);
    assert_int_equal(hash_plants(&before), hash_plants(&after));
    assert_subset(&cleared, &before);
    for (size_t i = 0; i < before.count; i++) {
      const double *at = before.items[i].position;
      assert_int_equal(plant_with_id(&cleared, before.items[i].id) != NULL,
                       hypot(at[0] - 3, at[2] + 2) > 5);
    }
    free(before.items);
    free(cleared.items);
    free(after.items);
    fol_world_destroy(world);
  }
}

TEST(each_shape_covers_its_area_whether_it_includes_or_excludes) {
  static const double center[] = {1, 2},
                      ell[] = {-30, -30, 30, -30, 30, -10, -10, -10, -10, 30, -30, 30},
                      road[] = {-20, 0, 20, 0};
  const fol_shape_def shapes[] = {
      {.kind = FOL_BOX,
       .points = center,
       .point_count = 1,
       .half_extents = {20, 5},
       .rotation = 30},
      {.kind = FOL_POLYGON, .points = ell, .point_count = 6},
      {.kind = FOL_PATH, .points = road, .point_count = 2, .width = 4},
      {.kind = FOL_PATH, .points = road, .point_count = 2, .falloff = 6}};
  const double areas[] = {400, 2000, 160 + 4 * FOL_PI, 240 + 12 * FOL_PI};
  fol_world *world = world_on(NULL, false, hardy_species("grass", 50));
  for (size_t i = 0; i < 2 * FOL_COUNT_OF(shapes); i++) {
    fol_shape_def def = shapes[i / 2];
    def.include = i % 2;
    fol_shape_id shape = fol_add_shape(world, &def);
    assert_near((double)count_plants(world).placed / 50,
                def.include ? areas[i / 2] : 6400 - areas[i / 2], 2.5);
    // A turn about +Y takes +X towards -Z.
    if (def.kind == FOL_BOX)
      assert_near(explain(world, 16, -7).weights[FOL_RULE_SHAPE], def.include, 0);
    assert_true(fol_remove_shape(world, shape));
  }
  fol_world_destroy(world);
}

TEST(a_polygon_of_many_edges_covers_its_area) {
  enum { EDGES = 1000 };
  double ring[EDGES][2];
  for (int i = 0; i < EDGES; i++) {
    ring[i][0] = 30 * cos(2 * FOL_PI * i / EDGES);
    ring[i][1] = 30 * sin(2 * FOL_PI * i / EDGES);
  }
  fol_world *world = world_on(NULL, false, hardy_species("grass", 50));
  assert_true(
      fol_add_shape(
          world, &(fol_shape_def){.kind = FOL_POLYGON, .points = &ring[0][0], .point_count = EDGES})
          .value);
  assert_near((double)count_plants(world).placed / 50, 6400 - 900 * FOL_PI, 2);
  fol_world_destroy(world);
}

TEST(an_upright_tree_on_a_slope_is_lowered_until_its_base_touches) {
  fol_species_def pine = hardy_species("pine", 0.1f);
  pine.align_to_surface = false;
  pine.min_scale = pine.max_scale = 1;
  pine.base_radius = 0.5f;
  for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
    fol_world *world = world_on(ramp_30, as_mesh, pine);
    plant_set plants = collect(world);
    assert_true(plants.count > 600);
    for (size_t i = 0; i < plants.count; i++)
      assert_near(ramp_30(plants.items[i].position[0], 0) - plants.items[i].position[1], 0.289,
                  0.002);
    free(plants.items);
    fol_world_destroy(world);
  }
}

TEST(alignment_tilt_sink_and_variants_keep_to_their_ranges) {
  fol_species_def rock = hardy_species("rock", 2);
  rock.alignment = 0.5f;
  rock.tilt = 10;
  rock.min_scale = rock.max_scale = 2;
  rock.sink[0] = 0.1f;
  rock.sink[1] = 0.3f;
  rock.variant_count = 3;
  memcpy(rock.variant_weights, (float[]){3, 0, 1}, sizeof(float[3]));
  fol_world *world = world_on(ramp_30, false, rock);
  plant_set plants = collect(world);
  double most = 0, depth = 0, variation = 0, variants[3] = {0}, count = (double)plants.count;
  for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++) {
    most = fmax(most, degrees_between(plant->up, -sin(FOL_PI / 12), cos(FOL_PI / 12), 0));
    assert_near(ramp_30(plant->position[0], 0) - plant->position[1], 0.4, 0.202);
    depth += ramp_30(plant->position[0], 0) - plant->position[1];
    variation += plant->variation;
    variants[plant->variant]++;
  }
  assert_near(most, 10, 0.3);
  assert_near(depth / count, 0.4, 0.01);
  assert_near(variation / count, 0.5, 0.02);
  assert_true(variants[1] == 0 && fabs(variants[0] / count - 0.75) < 0.02);

  fol_view view = fol_default_view((double[]){0, 0, 0});
  fol_draw_list list;
  assert_true(fol_cull(world, &view, 1, &list) && list.batch_count == 2);
  for (size_t i = 0; i < 2; i++)
    assert_true(list.batches[i].variant == 2 * i &&
                (double)list.batches[i].count == variants[2 * i]);
  free(plants.items);
  fol_world_destroy(world);
}

TEST(the_quality_setting_nests_and_spares_gameplay_species) {
  fol_species_def pine = hardy_species("pine", 0.05f);
  pine.gameplay = true;
  pine.clearance = 1;
  fol_world *world = world_on(hills, false, pine);
  grow(world, hardy_species("grass", 4), 40);
  plant_set more = collect(world);
  for (int halvings = 1; halvings <= 2; halvings++) {
    assert_true(fol_set_density_scale(world, 1.0f / (float)(2 * halvings)));
    plant_set fewer = collect(world);
    assert_subset(&fewer, &more);
    assert_true(fewer.count < more.count * 6 / 10);
    for (size_t i = 0; i < more.count; i++)
      assert_true(more.items[i].species.value != 1 || plant_with_id(&fewer, more.items[i].id));
    free(more.items);
    more = fewer;
  }
  free(more.items);
  fol_world_destroy(world);
}

TEST(bad_conditions_get_an_error_that_names_the_field) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def def;
  const struct {
    float *value;
    const char *field;
  } cases[] = {{&def.spacing, "spacing"},
               {&def.clearance, "clearance"},
               {&def.noise.size, "noise.size"},
               {&def.tilt, "tilt"},
               {&def.aspect.spread, "aspect.spread"},
               {&def.near_to.radius, "near_to.radius"},
               {&def.tints[1][2], "tints"}};
  for (size_t i = 0; i < 2 * FOL_COUNT_OF(cases); i++) {
    def = fol_default_species("oak");
    *cases[i / 2].value = i % 2 ? NAN : -1;
    assert_false(fol_add_species(world, &def).value);
    assert_contains(fol_last_error(world)->message, cases[i / 2].field);
  }
  assert_false(
      fol_add_shape(
          world, &(fol_shape_def){.kind = FOL_POLYGON, .points = (double[4]){0}, .point_count = 2})
          .value);
  assert_contains(fol_last_error(world)->message, "points");
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_image_scales_density_through_its_range_inversion_and_classes),
      cmocka_unit_test(a_vertex_mask_is_interpolated_and_must_match_its_mesh),
      cmocka_unit_test(soft_limits_fade_inside_the_hard_ones),
      cmocka_unit_test(aspect_and_curvature_pick_faces_hollows_and_ridges),
      cmocka_unit_test(noise_covers_its_share_in_clumps_and_drives_scale),
      cmocka_unit_test(
          clearing_a_site_takes_only_its_plants_and_removing_it_restores_the_same_bytes),
      cmocka_unit_test(each_shape_covers_its_area_whether_it_includes_or_excludes),
      cmocka_unit_test(a_polygon_of_many_edges_covers_its_area),
      cmocka_unit_test(an_upright_tree_on_a_slope_is_lowered_until_its_base_touches),
      cmocka_unit_test(alignment_tilt_sink_and_variants_keep_to_their_ranges),
      cmocka_unit_test(the_quality_setting_nests_and_spares_gameplay_species),
      cmocka_unit_test(bad_conditions_get_an_error_that_names_the_field),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
