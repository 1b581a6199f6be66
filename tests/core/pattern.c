// The statistics of the pattern: promise 5, that the count is right, and 6, that it is even.
#include "base/maths.h"
#include "support/random_rules.h"

static uint64_t count_in_square(float density, double x, double z, double half, uint32_t seed) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = hardy_species("pine", density);
  fol_volume_def volume = square_volume(&species.name, x, z, half);
  volume.seed = seed;
  assert_true(fol_add_species(world, &species).value && fol_add_volume(world, &volume).value);
  uint64_t placed = count_plants(world).placed;
  fol_world_destroy(world);
  return placed;
}

TEST(the_expected_count_is_density_times_area_at_any_size) {
  dice random = {5, 0};
  for (int size = 0; size < 8; size++) {
    double half = 0.05 * pow(6, size), per_volume = size % 2 ? 0.4 : 30;
    float density = (float)(per_volume / (4 * half * half));
    uint64_t total = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
      double x = roll(&random, -4e6, 4e6), z = roll(&random, -4e6, 4e6);
      total += count_in_square(density, x, z, half, seed);
    }
    assert_near(total, 300 * per_volume, 3.5 * sqrt(300 * per_volume));
  }
}

TEST(nothing_is_capped) {
  assert_near(count_in_square(5, 100, -300, 500, 0), 5e6, 500);
  assert_near(count_in_square((float)FOL_MAX_DENSITY, 511, 0, 3, 0), 36 * FOL_MAX_DENSITY, 200);
}

TEST(a_hundred_small_volumes_yield_their_eighty_plants) {
  fol_species_def pine = hardy_species("pine", 0.05f);
  uint64_t total = 0;
  for (uint32_t seed = 0; seed < 20; seed++) {
    fol_world *world = fol_world_create(NULL);
    assert_true(fol_add_species(world, &pine).value);
    for (div_t at = {0, 0}; at.quot < 10; at = div(10 * at.quot + at.rem + 1, 10)) {
      fol_volume_def volume = square_volume(&pine.name, 10.0 * at.rem, 10.0 * at.quot, 2);
      volume.seed = seed;
      assert_true(fol_add_volume(world, &volume).value);
    }
    uint64_t placed = count_plants(world).placed;
    assert_in_range(placed, 55, 105);
    total += placed;
    fol_world_destroy(world);
  }
  assert_near((double)total / 20, 80, 5);
}

static plant_set field_of(float density, double x, double z, double half) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("flat", flat, 5, 5, half / 2);
  field.position[0] = x;
  field.position[2] = z;
  assert_true(fol_add_heightfield(world, &field).value);
  grow(world, hardy_species("grass", density), INFINITY);
  plant_set plants = collect(world);
  for (size_t i = 0; i < plants.count; i++) {
    plants.items[i].position[0] += half - x;
    plants.items[i].position[2] += half - z;
  }
  free_heightfield(&field);
  fol_world_destroy(world);
  return plants;
}

static double variance_over_mean(const double *counts, size_t size) {
  double sum = 0, squares = 0;
  for (size_t i = 0; i < size; i++) {
    sum += counts[i];
    squares += counts[i] * counts[i];
  }
  return squares / sum - sum / (double)size;
}

TEST(counts_in_windows_of_sixteen_plants_vary_little_at_any_density) {
  enum { WINDOWS = 40 };
  dice random = {6, 0};
  double worst = 0;
  for (int step = 0; step < 24; step++) {
    double density = 0.0005 * pow(1.93, step), side = sqrt(16 / density);
    double x = roll(&random, -600, 600), z = roll(&random, -600, 600);
    plant_set plants = field_of((float)density, x, z, WINDOWS * side / 2);
    double counts[WINDOWS * WINDOWS] = {0};
    for (size_t i = 0; i < plants.count; i++) {
      const double *at = plants.items[i].position;
      counts[(int)(at[2] / side) * WINDOWS + (int)(at[0] / side)]++;
    }
    worst = fmax(worst, variance_over_mean(counts, FOL_COUNT_OF(counts)));
    free(plants.items);
  }
  print_message("variance ÷ mean is at most %.3f\n", worst);
  assert_true(worst <= 0.25);
}

TEST(no_seam_runs_between_pattern_squares) {
  plant_set plants = field_of(6, 512, 0, 100);
  double strips[2][400] = {0};
  for (size_t i = 0; i < plants.count; i++)
    for (size_t axis = 0; axis < 2; axis++)
      strips[axis][(int)(plants.items[i].position[2 * axis] * 2)]++;
  for (int axis = 0; axis < 2; axis++)
    for (int i = 0; i < 400; i++) assert_near(strips[axis][i], 600, 45);
  free(plants.items);
}

// Rows or tiling would put a peak in the spectrum. For random points its power is about 1, and
// among this many frequencies would reach about 10; for a lattice it is the number of points.
static void assert_no_peak(plant_set plants, double side) {
  enum { FREQUENCIES = 64 };
  double peak = 0;
  assert_true(plants.count > 300);
  for (int u = -FREQUENCIES / 2; u < FREQUENCIES / 2; u++)
    for (int v = u > 0 ? 0 : 1; v <= FREQUENCIES; v++) {
      double real = 0, imaginary = 0;
      for (size_t i = 0; i < plants.count; i++) {
        const double *at = plants.items[i].position;
        double phase = 2 * FOL_PI * (u * at[0] + v * at[2]) / side;
        real += cos(phase);
        imaginary += sin(phase);
      }
      peak = fmax(peak, (real * real + imaginary * imaginary) / (double)plants.count);
    }
  assert_near(peak, 0, 25);
  free(plants.items);
}

TEST(the_spectrum_has_no_peak_on_a_heightfield) {
  static const float densities[] = {1e-6f, 0.004f, 1, 37};
  for (size_t i = 0; i < FOL_COUNT_OF(densities); i++) {
    double side = exp2(round(log2(sqrt(700 / (double)densities[i]))));
    assert_no_peak(field_of(densities[i], 0, 0, side / 2), side);
  }
}

TEST(the_spectrum_has_no_peak_on_a_grid_of_triangles) {
  static const uint32_t quads[] = {4, 16, 32, 128};
  for (size_t i = 0; i < FOL_COUNT_OF(quads); i++) {
    fol_world *world = fol_world_create(NULL);
    fol_mesh_def mesh = sample_mesh("grid", flat, quads[i], 32);
    assert_true(fol_add_mesh(world, &mesh).value);
    grow(world, hardy_species("grass", 0.5f), INFINITY);
    assert_no_peak(collect(world), 32);
    free_mesh(&mesh);
    fol_world_destroy(world);
  }
}

TEST(neighbouring_squares_do_not_repeat) {
  plant_set plants = field_of(0.01f, 0, 0, 1024);
  bool *taken = allocate((size_t)1024 * 1024, sizeof *taken);
  size_t repeats = 0;
  for (size_t i = 0; i < plants.count; i++) {
    const double *at = plants.items[i].position;
    bool *spot = &taken[(int)(at[0] * 2) % 1024 * 1024 + (int)(at[2] * 2) % 1024];
    repeats += *spot;
    *spot = true;
  }
  assert_true(repeats < plants.count / 40); // chance alone gives 1 in 53
  free(taken);
  free(plants.items);
}

TEST(scale_yaw_and_position_are_uniform_and_independent) {
  enum { BINS = 16, VALUES = 6 };
  plant_set plants = field_of(10, 0, 0, 64);
  double counts[VALUES][VALUES][BINS * BINS] = {0};
  for (size_t i = 0; i < plants.count; i++) {
    const fol_plant *plant = &plants.items[i];
    double shares[VALUES] = {(plant->scale - 0.8) / 0.4,   plant->yaw / (2 * FOL_PI),
                             plant->position[0] / 128,     plant->position[2] / 128,
                             fmod(plant->position[0], 1.), fmod(plant->position[2], 1.)};
    for (int a = 0; a < 2; a++)
      for (int b = a + 1; b < VALUES; b++) {
        assert_true(shares[a] >= 0 && shares[a] < 1);
        counts[a][b][(int)(shares[a] * BINS) * BINS + (int)(shares[b] * BINS)]++;
      }
  }
  for (int a = 0; a < 2; a++)
    for (int b = a + 1; b < VALUES; b++)
      assert_near(variance_over_mean(counts[a][b], FOL_COUNT_OF(counts[a][b])), 1, 0.35);
  free(plants.items);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_expected_count_is_density_times_area_at_any_size),
      cmocka_unit_test(nothing_is_capped),
      cmocka_unit_test(a_hundred_small_volumes_yield_their_eighty_plants),
      cmocka_unit_test(counts_in_windows_of_sixteen_plants_vary_little_at_any_density),
      cmocka_unit_test(no_seam_runs_between_pattern_squares),
      cmocka_unit_test(the_spectrum_has_no_peak_on_a_heightfield),
      cmocka_unit_test(the_spectrum_has_no_peak_on_a_grid_of_triangles),
      cmocka_unit_test(neighbouring_squares_do_not_repeat),
      cmocka_unit_test(scale_yaw_and_position_are_uniform_and_independent),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
