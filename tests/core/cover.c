// Sampled density, against the plants that really grow.
#include "support/random_rules.h"

static fol_density_grid grid_about(const double center[3], uint32_t side, double size) {
  return (fol_density_grid){(int32_t)floor(center[0] / size) - (int32_t)side / 2,
                            (int32_t)floor(center[2] / size) - (int32_t)side / 2, side, side, size};
}

static float *sample(fol_world *world, const char *species, fol_density_grid grid) {
  float *values = allocate((size_t)grid.columns * grid.rows, sizeof *values);
  assert_true(fol_sample_density(world, fol_find_species(world, species), &grid, 1, values));
  return values;
}

static double expected_in(fol_world *world, const char *species, fol_density_grid grid) {
  float *values = sample(world, species, grid);
  double sum = 0;
  for (size_t i = 0; i < (size_t)grid.columns * grid.rows; i++) sum += values[i];
  free(values);
  return sum * grid.cell_size * grid.cell_size;
}

static double counted_in(fol_world *world, const char *species, fol_density_grid grid) {
  double size = grid.cell_size, x = grid.column * size, z = grid.row * size, count = 0;
  plant_set plants =
      collect_region(world, (fol_region){x, z, x + grid.columns * size, z + grid.rows * size});
  uint32_t id = fol_find_species(world, species).value;
  for (size_t i = 0; i < plants.count; i++) count += plants.items[i].species.value == id;
  free(plants.items);
  return count;
}

TEST(samples_add_up_to_the_plants_under_any_mix_of_rules) {
  double total = 0;
  // The seeds without a mesh, whose triangles would lie over one another.
  for (uint64_t seed = 0; seed < 40; seed += seed % 4 ? 3 : 1) {
    rules made = mixed_rules(seed);
    made.species[0].spacing = made.species[1].spacing = 0; // which also keeps seeds apart
    fol_world *world = build_world(&made, NULL, false);
    for (int i = 0; i < 8; i++) {
      fol_density_grid grid = grid_about(made.center, 64, 0.5);
      grid.column += i & 1 ? 32 : -32;
      grid.row += i & 2 ? 32 : -32;
      double count = counted_in(world, made.species[i / 4].name, grid);
      assert_near(expected_in(world, made.species[i / 4].name, grid), count,
                  0.03 * count + 2 * sqrt(count) + 3);
      total += count;
    }
    fol_world_destroy(world);
    free_rules(&made);
  }
  assert_true(total > 20000);
}

TEST(a_square_is_the_same_in_any_grid_with_any_vectors) {
  for (uint64_t seed = 0; seed < 24; seed++) {
    rules made = mixed_rules(seed);
    dice random = {seed, 7000};
    fol_world_def narrow = fol_default_world();
    narrow.max_lanes = 1;
    fol_world *world = build_world(&made, NULL, false), *other = build_world(&made, &narrow, true);
    const char *name = made.species[seed % RULES_SPECIES].name;
    fol_density_grid whole = grid_about(made.center, 40, ldexp(1, (int)pick(&random, 6) - 2));
    fol_density_grid rows[2] = {whole, whole};
    for (int i = 0; i < 2; i++) {
      rows[i].column += (int32_t)pick(&random, 20);
      rows[i].row += (int32_t)pick(&random, 37);
      rows[i].columns = 19;
      rows[i].rows = 3;
    }
    float *all = sample(world, name, whole), parts[2][3][19];
    assert_true(fol_sample_density(other, fol_find_species(other, name), rows, 2, &parts[0][0][0]));
    for (int i = 0; i < 2; i++)
      for (int row = 0; row < 3; row++)
        assert_memory_equal(
            parts[i][row],
            &all[(rows[i].row - whole.row + row) * 40 + rows[i].column - whole.column],
            sizeof parts[i][row]);
    free(all);
    fol_world_destroy(world);
    fol_world_destroy(other);
    free_rules(&made);
  }
}

TEST(meshes_and_callbacks_give_plants_per_square_metre_of_map) {
  for (int ground = 0; ground < 3; ground++) {
    fol_world *world = fol_world_create(NULL);
    fol_heightfield_def field = sample_heightfield("ground", hills, 65, 65, 1);
    fol_heightfield_def reader = read_through_callback(&field);
    fol_mesh_def mesh = sample_mesh("ground", hills, 32, 64);
    fol_surface_id surface =
        ground ? fol_add_mesh(world, &mesh) : fol_add_heightfield(world, &reader);
    fol_species_def grass = hardy_species("grass", 6);
    grass.max_slope = 30;
    grass.noise.size = 15;
    if (ground == 2) grass.per_triangle = 12;
    grow(world, grass, INFINITY);
    fol_brush brush = fol_default_brush(fol_find_species(world, "grass"));
    brush.surface = surface;
    brush.radius = 12;
    brush.density = 20;
    assert_true(fol_dab(world, &brush, (double[]){5, hills(5, 0), 0}));
    fol_density_grid grid = grid_about((double[3]){0}, 80, 1);
    double count = counted_in(world, "grass", grid);
    assert_true(count > 5000);
    assert_near(expected_in(world, "grass", grid), count, 0.02 * count);
    fol_world_destroy(world);
    free_heightfield(&field);
    free_mesh(&mesh);
  }
}

TEST(nearness_is_exact_in_small_squares_and_an_average_in_large_ones) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("oak", 0.004f), 256);
  fol_species_def fern = hardy_species("fern", 1);
  fern.near_to = (fol_near_rule){"oak", 3, 2};
  grow(world, fern, 512);
  fol_density_grid fine = grid_about((double[3]){0}, 128, 1);
  double count = counted_in(world, "fern", fine);
  assert_near(expected_in(world, "fern", fine), count, 0.03 * count);
  fol_density_grid coarse = grid_about((double[3]){0}, 16, 64);
  count = counted_in(world, "fern", coarse);
  assert_near(expected_in(world, "fern", coarse), count, 0.15 * count);
  fol_world_destroy(world);
}

TEST(more_plants_than_any_scatter_could_place_are_sampled) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 400), 1e6);
  assert_true(fol_set_density_scale(world, 0.5f));
  fol_density_grid grid = grid_about((double[]){9e5, 0, -9e5}, 256, 512);
  assert_near(expected_in(world, "grass", grid), 200 * pow(256 * 512, 2), 0);
  fol_world_destroy(world);
}

TEST(a_bad_grid_or_species_is_refused_by_name) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 1), 10);
  fol_species_id grass = fol_find_species(world, "grass");
  const double sizes[] = {0, 3, 1024, NAN};
  float value = 0;
  for (size_t i = 0; i < FOL_COUNT_OF(sizes); i++) {
    assert_false(
        fol_sample_density(world, grass, &(fol_density_grid){0, 0, 1, 1, sizes[i]}, 1, &value));
    assert_contains(fol_last_error(world)->message, "cell_size");
  }
  fol_density_grid far = {INT32_MAX, INT32_MIN, 1, 1, 512};
  assert_false(fol_sample_density(world, (fol_species_id){9}, &far, 1, &value));
  assert_contains(fol_last_error(world)->message, "species");
  value = 1;
  assert_true(fol_sample_density(world, grass, &far, 1, &value) && value == 0);
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(samples_add_up_to_the_plants_under_any_mix_of_rules),
      cmocka_unit_test(a_square_is_the_same_in_any_grid_with_any_vectors),
      cmocka_unit_test(meshes_and_callbacks_give_plants_per_square_metre_of_map),
      cmocka_unit_test(nearness_is_exact_in_small_squares_and_an_average_in_large_ones),
      cmocka_unit_test(more_plants_than_any_scatter_could_place_are_sampled),
      cmocka_unit_test(a_bad_grid_or_species_is_refused_by_name)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
