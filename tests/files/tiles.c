// Splitting a world, and its ground, into tiles.
#include "files/scene_fixtures.h"

#define BARE "species: {grass: {mesh: card.obj, density: 0}}\n"

static fol_region find_tile(const fol_scene *scene, fol_region whole, uint32_t index,
                            uint32_t count) {
  fol_region tile;
  fol_error error;
  assert_ok(fol_find_tile(fol_scene_world(scene), whole, index, count, &tile, &error), error);
  return tile;
}

static double count_plants(const fol_scene *scene, fol_region region) {
  fol_report report;
  assert_true(fol_scatter(fol_scene_world(scene), &(fol_scatter_def){.region = region}, &report));
  double count = 0;
  for (size_t i = 0; i < report.count; i++) count += (double)report.tallies[i].placed;
  return count;
}

// Each tile is within `tolerance` of an even share.
static void assert_split(const fol_scene *scene, fol_region whole, uint32_t count,
                         double tolerance) {
  fol_region tiles[8];
  double total = count_plants(scene, whole), sum = 0;
  for (uint32_t i = 0; i < count; i++) {
    fol_region a = tiles[i] = find_tile(scene, whole, i, count);
    for (const fol_region *b = tiles; b < tiles + i; b++)
      assert_true(fmax(a.min_x, b->min_x) >= fmin(a.max_x, b->max_x) ||
                  fmax(a.min_z, b->min_z) >= fmin(a.max_z, b->max_z));
    double own = count_plants(scene, a);
    assert_near(own, total / count, tolerance * total / count);
    sum += own;
  }
  assert_near(sum, total, 0);
}

TEST(tiles_share_out_any_volumes_evenly_with_no_overlap_or_gap) {
  unsigned short seed[3] = {7, 8, 9};
  for (uint32_t count = 2; count <= 6; count += 2 - count / 4) {
    char text[1024] = "species: {grass: {noise: {size: 30, coverage: 0.4}}}\nvolumes:\n";
    for (int i = 0; i < 3; i++) {
      double spread = pow(10, 1 + 5 * erand48(seed)), x = spread * (erand48(seed) - 0.5);
      double z = spread * (erand48(seed) - 0.5), side = 20 + 40 * erand48(seed);
      sprintf(text + strlen(text),
              "  v%d: {species: [grass], center: [%f, %f], half_extents: [%f, 30], "
              "density_scale: %d}\n",
              i, x, z, side, 1 + i);
    }
    fol_scene *scene = load_scene(text);
    assert_split(scene, fol_everywhere(), count, 0.1);
    fol_scene_destroy(scene);
  }
}

TEST(tiles_follow_the_plants_and_not_the_ground_and_split_only_their_region) {
  fol_scene *scene =
      load_scene("surfaces: {a: {heightmap: ramp.png, height_range: [0, 100], cell_size: 400}}\n"
                 "species: {grass: {min_altitude: 32}}\n" MEADOW);
  assert_split(scene, fol_everywhere(), 3, 0.1);
  assert_split(scene, (fol_region){300, -50, 900, 0}, 2, 0.1);
  fol_scene_destroy(scene);
}

TEST(plants_by_hand_and_empty_worlds_are_split_too) {
  fol_scene *scene = load_scene(BARE MEADOW);
  fol_world *world = fol_scene_world(scene);
  assert_split(scene, fol_everywhere(), 3, 0);
  assert_split(scene, (fol_region){1e9, 0, 2e9, 1}, 3, 0);
  for (int i = 0; i < 40; i++) {
    fol_pose pose = fol_default_pose((double[]){i * i, 0, -7.0 * i});
    assert_true(fol_plant_by_hand(world, fol_find_species(world, "grass"), &pose, &(uint64_t){0}));
  }
  assert_split(scene, fol_everywhere(), 4, 0.3);
  assert_false(fol_find_tile(world, fol_everywhere(), 4, 4, &(fol_region){0}, &(fol_error){0}));
  fol_scene_destroy(scene);
}

TEST(a_world_too_large_for_one_call_can_be_tiled) {
  fol_scene *scene =
      load_scene(GRASS "volumes: {a: {species: [grass], half_extents: [1000000, 1000000]}}");
  fol_region tile = find_tile(scene, (fol_region){-1e6, -1e6, 1e6, 1e6}, 11, 25);
  assert_near((tile.max_x - tile.min_x) * (tile.max_z - tile.min_z), 4e12 / 25, 4e12 / 25 * 0.05);
  fol_scene_destroy(scene);
}

// Read back as a model, which a GLB with no plants is. Free it.
static fol_mesh_def export_ground(fol_scene *scene, fol_region region) {
  fol_export_def def = {"ground.glb", region, .scene = scene, .ground = true};
  fol_mesh_def mesh = fol_default_mesh("ground");
  fol_error error;
  assert_ok(fol_export(fol_scene_world(scene), &def, NULL, &error), error);
  assert_ok(fol_read_ground("ground.glb", &mesh, &error), error);
  return mesh;
}

TEST(the_ground_is_the_surface_that_plants_stand_on_and_regions_share_it_out) {
  static const char *const diagonals[] = {"diagonal_nw_se", "diagonal_ne_sw", "alternating"};
  write_png("saddles.png", (struct spng_ihdr){3, 3, .bit_depth = 8},
            (uint8_t[]){0, 255, 30, 200, 10, 255, 0, 220, 90}, 9, NULL);
  for (size_t i = 0; i < 3; i++) {
    char text[512];
    sprintf(text,
            "surfaces: {a: {heightmap: saddles.png, height_range: [0, 3], cell_size: 4, "
            "position: [70, 5, -9], interpolation: %s}}\n" BARE MEADOW,
            diagonals[i]);
    fol_scene *scene = load_scene(text);
    fol_mesh_def west = export_ground(scene, (fol_region){0, -99, 68.5, 99});
    fol_mesh_def east = export_ground(scene, (fol_region){68.5, -99, 99, 99});
    assert_true(west.triangle_count == 4 && east.triangle_count == 4);
    fol_world *world = fol_scene_world(scene);
    west.name = "west";
    east.name = "east";
    assert_true(fol_add_mesh(world, &west).value && fol_add_mesh(world, &east).value);
    fol_species_def grass = fol_default_species("grass");
    assert_true(fol_replace_species(world, fol_find_species(world, "grass"), &grass));
    for (int point = 0; point < 16; point++) {
      const fol_explanation *found;
      size_t count;
      int column = point % 4, row = point / 4;
      assert_true(fol_explain(world, 67.3 + 2 * column, -11.9 + 2 * row, &found, &count));
      assert_int_equal(count, 2);
      assert_near(found[0].position[1], found[1].position[1], 0.003);
    }
    fol_free_ground(&west);
    fol_free_ground(&east);
    fol_scene_destroy(scene);
  }
}

TEST(the_ground_leaves_out_the_cells_that_touch_a_hole) {
  fol_scene *scene = load_scene(BARE MEADOW);
  fol_heightfield_def field = fol_default_heightfield("holed");
  field.heights = (float[]){NAN, 0, 1, 0, 0, 1, 0, 2, 1, 1, 1, 1e9f};
  field.columns = 3;
  field.rows = 4;
  assert_true(fol_add_heightfield(fol_scene_world(scene), &field).value);
  fol_mesh_def mesh = export_ground(scene, fol_everywhere());
  assert_int_equal(mesh.triangle_count, 2 * (6 - 2));
  fol_free_ground(&mesh);
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tiles_share_out_any_volumes_evenly_with_no_overlap_or_gap),
      cmocka_unit_test(tiles_follow_the_plants_and_not_the_ground_and_split_only_their_region),
      cmocka_unit_test(plants_by_hand_and_empty_worlds_are_split_too),
      cmocka_unit_test(a_world_too_large_for_one_call_can_be_tiled),
      cmocka_unit_test(the_ground_is_the_surface_that_plants_stand_on_and_regions_share_it_out),
      cmocka_unit_test(the_ground_leaves_out_the_cells_that_touch_a_hole),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
