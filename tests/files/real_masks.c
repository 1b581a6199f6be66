// Plants against the real masks under FOLIAGE_TEST_DATA.
#include "files/scene_fixtures.h"
#include "support/answers.h"

// Bilinear, of a raster that is stretched over a square about the origin.
static double sample_at(const fol_raster *raster, double side, const double position[3]) {
  double u = (position[0] / side + 0.5) * (raster->width - 1);
  double v = (position[2] / side + 0.5) * (raster->height - 1);
  const float *corner = raster->values + (size_t)v * raster->width + (size_t)u;
  u -= floor(u);
  v -= floor(v);
  return (corner[0] * (1 - u) + corner[1] * u) * (1 - v) +
         (corner[raster->width] * (1 - u) + corner[raster->width + 1] * u) * v;
}

// Plants must be in proportion to the mask's weight, in each of several bands of it.
static void assert_follows(fol_plant_list list, const char *path, double side, double density,
                           double none, double full) {
  enum { BANDS = 4, STEPS = 1000 };
  fol_raster mask;
  fol_error error;
  assert_ok(fol_read_raster(path, &mask, &error), error);
  double expected[BANDS + 1] = {0}, found[BANDS + 1] = {0};
  for (int row = 0; row < STEPS; row++)
    for (int column = 0; column < STEPS; column++) {
      double at[3] = {((column + 0.5) / STEPS - 0.5) * side, 0, ((row + 0.5) / STEPS - 0.5) * side};
      double weight = fmin(fmax((sample_at(&mask, side, at) - none) / (full - none), 0), 1);
      expected[(int)(weight * BANDS)] += weight * density * pow(side / STEPS, 2);
    }
  for (size_t i = 0; i < list.count; i++) {
    double weight = (sample_at(&mask, side, list.plants[i].position) - none) / (full - none);
    assert_true(weight > -0.01);
    found[(int)(fmin(weight, 1) * BANDS)]++;
  }
  for (int band = 0; band <= BANDS; band++) {
    assert_true(expected[band] > 50);
    assert_near(found[band], expected[band], 4 * sqrt(expected[band]));
  }
  fol_free_raster(&mask);
}

TEST(shrubs_on_mongon_follow_its_vegetation_index) {
  char terrain[PATH_MAX], mask[PATH_MAX], text[3 * PATH_MAX];
  find_real_file("terrain/mongon_31m_f32.tif", terrain);
  find_real_file("masks/mongon_ndvi_f32.tif", mask);
  snprintf(text, sizeof text,
           "surfaces: {mongon: {heightmap: '%s'}}\nspecies: {grass: {density: 0.02,\n"
           "  max_slope: 90, mask: {image: '%s', range: [-0.2, 0.2]}}}\n" MEADOW,
           terrain, mask);
  fol_scene *scene = load_scene(text);
  assert_follows(read_plants(scene), mask, 116 * 30.85, 0.02, -0.2, 0.2);
  fol_scene_destroy(scene);
}

TEST(a_forest_keeps_the_path_of_its_splat_map_clear) {
  char mask[PATH_MAX], text[2 * PATH_MAX];
  find_real_file("masks/forest_splat_rgba.png", mask);
  snprintf(text, sizeof text,
           "species: {grass: {density: 20,\n"
           "  mask: {image: '%s', channel: r, range: [0, 0.4], invert: true}}}\n" MEADOW,
           mask);
  fol_scene *scene = load_scene(text);
  assert_follows(read_plants(scene), mask, 100, 20, 0.4 * 255, 0);
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shrubs_on_mongon_follow_its_vegetation_index),
      cmocka_unit_test(a_forest_keeps_the_path_of_its_splat_map_clear),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
