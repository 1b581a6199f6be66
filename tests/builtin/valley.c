// The built-in valley is whole, enclosed, and the same everywhere.
#include "support/test.h"

#include "base/maths.h"
#include "builtin/builtin.h"

static int build_valley(void **state) {
  static fol_heightfield_def valley = {.name = "mine", .position = {1, 2, 3}};
  fol_error error;
  *state = &valley;
  return fol_builtin_terrain("valley", &valley, &error) ? 0 : -1;
}

static int free_valley(void **state) {
  const fol_heightfield_def *valley = *state;
  free((void *)valley->heights);
  return 0;
}

// At the sample nearest to a point, in metres from the middle.
static double height_near(const fol_heightfield_def *valley, fol_vec3 point) {
  long column = lround(point.x / valley->cell_size[0]) + valley->columns / 2;
  long row = lround(point.z / valley->cell_size[1]) + valley->rows / 2;
  return valley->heights[row * valley->columns + column];
}

TEST(it_is_two_kilometres_across_without_holes) {
  const fol_heightfield_def *valley = *state;
  assert_near((valley->columns - 1) * valley->cell_size[0], 2048, 0);
  assert_near((valley->rows - 1) * valley->cell_size[1], 2048, 0);
  for (uint32_t i = 0; i < valley->columns * valley->rows; i++)
    assert_true(valley->heights[i] > -10 && valley->heights[i] < 500);
}

TEST(mountains_stand_all_round_a_low_floor) {
  for (int bearing = 0; bearing < 360; bearing++) {
    fol_vec3 way = {fol_sin_degrees(bearing), 0, fol_cos_degrees(bearing)};
    double skyline = 0;
    for (int distance = 0; distance <= 1024; distance += 2)
      skyline = fmax(skyline, height_near(*state, fol_scale(way, distance)));
    assert_true(skyline > 120);
    assert_true(height_near(*state, fol_scale(way, 40)) < 20);
  }
}

TEST(the_meadow_rolls_gently_and_the_north_rises_to_a_summit) {
  for (int z = 100; z <= 300; z += 2)
    for (int x = -80; x <= 80; x += 2) {
      double height = height_near(*state, (fol_vec3){x, 0, z});
      assert_true(height > 0 && height < 30);
      assert_near(height_near(*state, (fol_vec3){x + 2, 0, z + 2}), height, 0.7);
    }
  assert_true(height_near(*state, (fol_vec3){150, 0, -820}) > 350);
}

TEST(its_heights_are_the_same_on_every_platform) {
  const fol_heightfield_def *valley = *state;
  uint64_t hash = 0;
  for (uint32_t i = 0; i < valley->columns * valley->rows; i++) {
    uint32_t bits = 0;
    memcpy(&bits, &valley->heights[i], sizeof bits);
    hash = fol_hash(hash, bits);
  }
  assert_int_equal(hash, 0x50199cf18c4bf539u);
}

TEST(the_callers_other_fields_are_kept) {
  const fol_heightfield_def *valley = *state;
  assert_string_equal(valley->name, "mine");
  assert_near(valley->position[1], 2, 0);
}

TEST(an_unknown_terrain_is_refused_with_the_known_one) {
  fol_heightfield_def terrain = {0};
  fol_error error;
  assert_false(fol_builtin_terrain("dunes", &terrain, &error));
  assert_int_equal(error.status, FOL_NOT_FOUND);
  assert_contains(error.message, "builtin:dunes");
  assert_contains(error.message, "valley");
  assert_null(terrain.heights);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_is_two_kilometres_across_without_holes),
      cmocka_unit_test(mountains_stand_all_round_a_low_floor),
      cmocka_unit_test(the_meadow_rolls_gently_and_the_north_rises_to_a_summit),
      cmocka_unit_test(its_heights_are_the_same_on_every_platform),
      cmocka_unit_test(the_callers_other_fields_are_kept),
      cmocka_unit_test(an_unknown_terrain_is_refused_with_the_known_one),
  };
  return cmocka_run_group_tests(tests, build_valley, free_valley);
}
