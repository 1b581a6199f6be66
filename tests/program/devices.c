// The commands that use Vulkan, with its validation layer on.
#include "program/runner.h"
#include "support/answers.h"

static void assert_devices_agree(void) {
  succeed("scatter meadow.yaml -o cpu.csv --device cpu");
  succeed("scatter meadow.yaml -o gpu.csv --device gpu");
  assert_same_files("cpu.csv", "gpu.csv");
}

// A small ground is framed whole, with sky below it.
enum { BOTTOM_ROW = 63, ROW_ACROSS_SMALL_GROUND = 42 };

static void assert_renders_plants(size_t ground_row) {
  outcome report = succeed("render meadow.yaml -o view.png --size 96x64 --samples 1 --json");
  assert_true(get_number(&report, "/visible_plants") > 100 && get_number(&report, "/gpu_ms") > 0);
  fol_image image;
  assert_true(fol_read_image("view.png", &image, &(fol_error){0}));
  assert_true(image.width == 96 && image.height == 64);
  const uint8_t *row = image.pixels + ground_row * 96 * 4;
  int green = 0;
  for (const uint8_t *pixel = row; pixel < row + (size_t)96 * 4; pixel += 4)
    green += pixel[1] > pixel[2];
  assert_true(green > 48);
  free(image.pixels);
}

TEST(the_gpu_writes_the_same_bytes_as_the_cpu) { assert_devices_agree(); }

TEST(render_finds_the_plants_and_writes_a_png) { assert_renders_plants(BOTTOM_ROW); }

TEST(a_view_of_no_plants_says_so) {
  outcome report =
      succeed("render meadow.yaml -o sky.png --size 8x8 --eye=0,500,0 --look-at=0,600,9");
  assert_contains(report.out, "--eye=0.00,500.00,0.00 --look-at=0.00,600.00,9.00");
  assert_contains(report.out, "No plant is in view");
}

TEST(the_gpu_writes_the_same_bytes_with_every_rule) {
  write_text("slab.obj", "v 0 9 0 1 0 0\nv 0 9 9 0 0 0\nv 9 12 0 1 0 0\nf 1 2 3\n");
  write_text(
      "meadow.yaml",
      "surfaces:\n  hills: {heightmap: hills.png, height_range: [0, 3], cell_size: 8}\n"
      "  slab: {mesh: slab.obj}\n"
      "species:\n"
      "  tree: {mesh: [builtin:quad, {mesh: builtin:quad, height: 3, weight: 2}], density: 0.1,\n"
      "    spacing: 4, clearance: 1, base_radius: 0.5, align_to_surface: 0.3, tilt: 9,\n"
      "    sink: [0, 0.2], tint: [[1, 1, 1], [0.5, 1, 0]], gameplay: true}\n"
      "  fern: {mesh: builtin:quad, density: 3, near: {species: tree, radius: 2, falloff: 1},\n"
      "    aspect: {direction: north, spread: 80, falloff: 30}}\n"
      "  grass: {mesh: builtin:quad, density: 30, max_slope: 25, slope_falloff: 10,\n"
      "    max_altitude: 11, altitude_falloff: 2, curvature: {radius: 8, min: -0.5, falloff: 1},\n"
      "    noise: {size: 9, coverage: 0.7, scale: 0.5},\n"
      "    mask: [{image: hills.png, channel: g, range: [0, 0.5]}, {vertex_colors: slab}]}\n"
      "volumes:\n  all:\n    species: [tree, fern, grass]\n"
      "    include: [box: {center: [0, 0], half_extents: [28, 25], rotation: 10, falloff: 3}]\n"
      "    exclude: [circle: {center: [9, -9], radius: 4}, polygon: {points: [[-9, 0], [-20, 0], "
      "[-9, 9]]},\n"
      "      path: {points: [[-30, -20], [30, -15]], width: 2, falloff: 2}]\n"
      "edits: meadow.edits\n");
  fol_error error;
  fol_scene *scene = fol_scene_load("meadow.yaml", NULL, &error);
  assert_non_null(scene);
  fol_world *world = fol_scene_world(scene);
  fol_brush brush = fol_default_brush(fol_find_species(world, "grass"));
  assert_true(fol_dab(world, &brush, (double[]){15, 0, 15}));
  brush.mode = FOL_ERASE;
  assert_true(fol_dab(world, &brush, (double[]){-15, 0, 15}));
  fol_pose pose = fol_default_pose((double[]){-3, 0, -3});
  assert_true(fol_plant_by_hand(world, brush.species, &pose, &(uint64_t){0}));
  assert_true(fol_save_edits(world, "meadow.edits", &error));
  fol_scene_destroy(scene);

  outcome report = succeed("scatter meadow.yaml --json");
  const char *counts[] = {
      "tree/rejected/spacing", "fern/rejected/near",       "fern/rejected/aspect",
      "grass/rejected/paint",  "grass/rejected/curvature", "grass/rejected/mask",
      "grass/rejected/noise",  "grass/rejected/shape",     "grass/rejected/clearance"};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
    char path[64];
    snprintf(path, sizeof path, "/species/%s", counts[i]);
    if (get_number(&report, path) == 0) fail_msg("%s is 0", path);
  }
  assert_devices_agree();
  assert_renders_plants(BOTTOM_ROW);
}

TEST(real_ground_and_plants_scatter_alike_and_render) {
  const char *grounds[][2] = {{"heightmap", "terrain/palouse_2m_f32_tiled.tif"},
                              {"mesh", "ground_meshes/mountain.obj"}};
  for (int i = 0; i < 2; i++) {
    char ground[PATH_MAX], grass[PATH_MAX], scene[3 * PATH_MAX];
    find_real_file(grounds[i][1], ground);
    find_real_file("plants/assembled/grass_clump.glb", grass);
    snprintf(scene, sizeof scene,
             "surfaces: {a: {%s: '%s'}}\nspecies: {grass: {mesh: '%s', max_slope: 60}}\n"
             "volumes: {a: {species: [grass], half_extents: [40, 40]}}\n",
             grounds[i][0], ground, grass);
    write_text("meadow.yaml", scene);
    assert_devices_agree();
    assert_renders_plants(i == 0 ? BOTTOM_ROW : ROW_ACROSS_SMALL_GROUND);
  }
}

int main(void) {
  setenv("FOLIAGE_VALIDATE", "1", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_gpu_writes_the_same_bytes_as_the_cpu),
      cmocka_unit_test(render_finds_the_plants_and_writes_a_png),
      cmocka_unit_test(a_view_of_no_plants_says_so),
      cmocka_unit_test(the_gpu_writes_the_same_bytes_with_every_rule),
      cmocka_unit_test(real_ground_and_plants_scatter_alike_and_render),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
