// Plants on heightfields and planes, against a model in doubles: promise 7, holes and limits.
#include "base/maths.h"
#include "support/random_rules.h"

// Written from the corners of each triangle, and not as the rules write it.
static double model_height(const fol_heightfield_def *field, double x, double z) {
  double u = (x - field->position[0]) / field->cell_size[0] + (field->columns - 1) / 2.0;
  double v = (z - field->position[2]) / field->cell_size[1] + (field->rows - 1) / 2.0;
  assert_true(u >= 0 && v >= 0 && u < field->columns - 1 && v < field->rows - 1);
  size_t column = (size_t)u, row = (size_t)v;
  const float *north = field->heights + row * field->columns + column;
  double nw = north[0], ne = north[1], sw = north[field->columns], se = north[field->columns + 1];
  u -= (double)column;
  v -= (double)row;
  if (!(fabs(nw) + fabs(ne) + fabs(sw) + fabs(se) < 1e6)) return NAN;
  if (field->interpolation == FOL_BILINEAR)
    return (nw * (1 - u) + ne * u) * (1 - v) + (sw * (1 - u) + se * u) * v;
  if (field->interpolation == FOL_DIAGONAL_NW_SE ||
      (field->interpolation == FOL_ALTERNATING && (column + row) % 2 == 0))
    return u > v ? nw * (1 - u) + ne * (u - v) + se * v : nw * (1 - v) + sw * (v - u) + se * u;
  return u + v < 1 ? nw * (1 - u - v) + ne * u + sw * v
                   : se * (u + v - 1) + ne * (1 - v) + sw * (1 - u);
}

static plant_set grow_on(const fol_heightfield_def *field, fol_species_def species,
                         fol_tally *tally) {
  fol_world *world = fol_world_create(NULL);
  assert_true(fol_add_heightfield(world, field).value);
  grow(world, species, INFINITY);
  plant_set plants = collect(world);
  if (tally) *tally = count_plants(world);
  fol_world_destroy(world);
  return plants;
}

// Within 0.1 mm of a crease, the normal of either side is right.
static double error_of_normal(const fol_heightfield_def *field, const fol_plant *plant) {
  static const double shifts[5][2] = {{0, 0}, {1e-4, 0}, {-1e-4, 0}, {0, 1e-4}, {0, -1e-4}};
  double least = 180, step = 1e-6;
  for (int i = 0; i < 5 && least > 0.2; i++) {
    double x = plant->position[0] + shifts[i][0], z = plant->position[2] + shifts[i][1];
    double y = model_height(field, x, z);
    least = fmin(least, degrees_between(plant->up, y - model_height(field, x + step, z), step,
                                        y - model_height(field, x, z + step)));
  }
  return least;
}

TEST(plants_stand_on_every_kind_of_heightfield_near_and_far) {
  for (uint64_t seed = 1; seed < 48; seed += 2) {
    rules made = random_rules(seed);
    for (size_t i = 0; seed > 32 && i < (size_t)made.field.columns * made.field.rows; i++)
      ((float *)made.field.heights)[i] += 6000;
    plant_set plants = grow_on(&made.field, hardy_species("grass", 2), NULL);
    assert_true(plants.count > 5000);
    for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++) {
      double ground = model_height(&made.field, plant->position[0], plant->position[2]);
      assert_near(plant->position[1], made.center[1] + ground, 0.001);
      assert_near(error_of_normal(&made.field, plant), 0, 0.2);
      assert_near(fol_length(fol_vec3_of_floats(plant->up)), 1, 1e-6);
    }
    free(plants.items);
    free_rules(&made);
  }
}

TEST(the_middle_of_a_twisted_cell_follows_the_chosen_diagonal) {
  static const double middles[] = {0, 1, -1, 1};
  for (int split = FOL_BILINEAR; split <= FOL_ALTERNATING; split++) {
    fol_heightfield_def field = fol_default_heightfield("cell");
    field.heights = (const float[]){1, -1, -1, 1};
    field.columns = field.rows = 2;
    field.interpolation = (fol_interpolation)split;
    plant_set plants = grow_on(&field, hardy_species("moss", 10000), NULL);
    int near_middle = 0;
    for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++)
      if (fabs(plant->position[0]) < 0.02 && fabs(plant->position[2]) < 0.02) {
        assert_near(plant->position[1], middles[split], 0.081);
        near_middle++;
      }
    assert_true(near_middle > 8);
    free(plants.items);
  }
}

TEST(nothing_grows_in_cells_that_touch_a_hole_or_off_the_map) {
  static const float holes[] = {NAN, INFINITY, -32768, -3.4e38f};
  for (size_t kind = 0; kind < FOL_COUNT_OF(holes); kind++) {
    fol_heightfield_def field = sample_heightfield("field", hills, 11, 11, 1);
    ((float *)field.heights)[5 * 11 + 5] = holes[kind];
    field.interpolation = (fol_interpolation)kind;
    fol_tally tally;
    plant_set plants = grow_on(&field, hardy_species("grass", 100), &tally);
    for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++) {
      double reach = fmax(fabs(plant->position[0]), fabs(plant->position[2]));
      assert_true(reach > 1 && reach < 5 && isfinite(plant->position[1] + plant->up[1]));
    }
    assert_near(tally.placed, 9600, 15);
    assert_near(tally.rejected[FOL_RULE_HOLE], 400, 10);
    free(plants.items);
    free_heightfield(&field);
  }
}

static double bowl(double x, double z) { return (x * x + z * z) / 40; }

TEST(slope_and_altitude_limits_cut_rings_from_a_bowl_and_are_counted) {
  fol_heightfield_def field = sample_heightfield("bowl", bowl, 401, 401, 0.125);
  fol_species_def species = hardy_species("grass", 20);
  species.min_slope = (float)(atan(0.25) * 180 / FOL_PI); // 5 m from the middle
  species.max_slope = 45;                                 // 20 m
  species.max_altitude = 14.4f;                           // 24 m
  fol_tally tally;
  plant_set plants = grow_on(&field, species, &tally);
  for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++)
    assert_near(hypot(plant->position[0], plant->position[2]), 12.5, 7.6);
  assert_near(tally.placed, 20 * FOL_PI * (400 - 25), 60);
  assert_near(tally.rejected[FOL_RULE_SLOPE], 20 * FOL_PI * (25 + 576 - 400), 60);
  assert_near(tally.rejected[FOL_RULE_ALTITUDE], 20 * (2500 - FOL_PI * 576), 60);
  free(plants.items);

  species.min_altitude = 100;
  species.max_altitude = 200;
  plants = grow_on(&field, species, &tally);
  assert_int_equal(plants.count + tally.rejected[FOL_RULE_SLOPE], 0);
  assert_near(tally.rejected[FOL_RULE_ALTITUDE], 50000, 60);
  free(plants.items);
  free_heightfield(&field);
}

static double ramp(double x, double z) { return x + 0 * z; }

TEST(ground_exactly_at_a_slope_limit_passes) {
  fol_heightfield_def field = sample_heightfield("ramp", ramp, 11, 11, 1);
  fol_species_def species = fol_default_species("grass");
  species.min_slope = species.max_slope = 45;
  plant_set plants = grow_on(&field, species, NULL);
  assert_near(plants.count, 100, 6);
  free(plants.items);
  free_heightfield(&field);
}

TEST(a_volume_narrows_its_species_and_its_height_clamps_altitude) {
  fol_heightfield_def field = sample_heightfield("ramp", ramp, 41, 11, 1);
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 10);
  assert_true(fol_add_heightfield(world, &field).value && fol_add_species(world, &grass).value);
  fol_volume_def volume = square_volume(&grass.name, 0, 0, 100);
  volume.center[1] = 5;
  volume.half_extents[1] = 3;
  volume.min_altitude = 4;
  plant_set plants = collect_volume(world, fol_add_volume(world, &volume));
  assert_near(plants.count, 400, 12);
  for (size_t i = 0; i < plants.count; i++) assert_near(plants.items[i].position[1], 6, 2);
  free(plants.items);

  volume.max_slope = 44;
  assert_int_equal(collect_volume(world, fol_add_volume(world, &volume)).count, 0);
  fol_world_destroy(world);
  free_heightfield(&field);
}

TEST(a_volume_that_ignores_terrain_is_a_plane_at_its_center) {
  fol_heightfield_def field = sample_heightfield("ramp", ramp, 3, 3, 1);
  fol_world *world = fol_world_create(NULL);
  fol_species_def grass = hardy_species("grass", 1);
  assert_true(fol_add_heightfield(world, &field).value && fol_add_species(world, &grass).value);
  fol_volume_def volume = square_volume(&grass.name, 0, 0, 10);
  volume.center[1] = 7.3;
  volume.align_to_terrain = false;
  plant_set plants = collect_volume(world, fol_add_volume(world, &volume));
  assert_near(plants.count, 400, 12);
  for (size_t i = 0; i < plants.count; i++)
    assert_true(plants.items[i].position[1] == 7.3 && plants.items[i].up[1] == 1);
  free(plants.items);
  fol_world_destroy(world);
  free_heightfield(&field);
}

TEST(tiles_of_terrain_meet_without_a_gap_or_a_double) {
  fol_heightfield_def whole = sample_heightfield("whole", flat, 21, 11, 1);
  fol_heightfield_def tile = sample_heightfield("west", flat, 11, 11, 1);
  plant_set expected = grow_on(&whole, hardy_species("grass", 50), NULL);
  fol_world *world = fol_world_create(NULL);
  tile.position[0] = -5;
  assert_true(fol_add_heightfield(world, &tile).value);
  tile.name = "east";
  tile.position[0] = 5;
  assert_true(fol_add_heightfield(world, &tile).value);
  grow(world, hardy_species("grass", 50), INFINITY);
  plant_set tiled = collect(world);
  assert_int_equal(tiled.count, expected.count);
  double difference = 0;
  for (size_t i = 0; i < tiled.count; i++)
    difference += tiled.items[i].position[0] * tiled.items[i].position[2] -
                  expected.items[i].position[0] * expected.items[i].position[2];
  assert_near(difference, 0, 1e-6);
  free(tiled.items);
  free(expected.items);
  fol_world_destroy(world);
  free_heightfield(&whole);
  free_heightfield(&tile);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(plants_stand_on_every_kind_of_heightfield_near_and_far),
      cmocka_unit_test(the_middle_of_a_twisted_cell_follows_the_chosen_diagonal),
      cmocka_unit_test(nothing_grows_in_cells_that_touch_a_hole_or_off_the_map),
      cmocka_unit_test(slope_and_altitude_limits_cut_rings_from_a_bowl_and_are_counted),
      cmocka_unit_test(ground_exactly_at_a_slope_limit_passes),
      cmocka_unit_test(a_volume_narrows_its_species_and_its_height_clamps_altitude),
      cmocka_unit_test(a_volume_that_ignores_terrain_is_a_plane_at_its_center),
      cmocka_unit_test(tiles_of_terrain_meet_without_a_gap_or_a_double),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
