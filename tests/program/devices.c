// The commands that use Vulkan, with its validation layer on.
#include "program/runner.h"
#include "support/answers.h"

static void assert_devices_agree(void) {
  succeed("scatter meadow.yaml -o cpu.csv --device cpu");
  succeed("scatter meadow.yaml -o gpu.csv --device gpu");
  assert_same_files("cpu.csv", "gpu.csv");
}

static void assert_renders_plants(void) {
  outcome report = succeed("render meadow.yaml -o view.png --size 96x64 --samples 1 --json");
  assert_true(get_number(&report, "/visible_plants") > 100 && get_number(&report, "/gpu_ms") > 0);
  fol_image image;
  assert_true(fol_read_image("view.png", &image, &(fol_error){0}));
  assert_true(image.width == 96 && image.height == 64);
  const uint8_t *bottom_row = image.pixels + (size_t)63 * 96 * 4;
  int green = 0;
  for (const uint8_t *pixel = bottom_row; pixel < bottom_row + (size_t)96 * 4; pixel += 4)
    green += pixel[1] > pixel[2];
  assert_true(green > 48);
  free(image.pixels);
}

TEST(the_gpu_writes_the_same_bytes_as_the_cpu) { assert_devices_agree(); }

TEST(render_finds_the_plants_and_writes_a_png) { assert_renders_plants(); }

TEST(a_view_of_no_plants_says_so) {
  outcome report =
      succeed("render meadow.yaml -o sky.png --size 8x8 --eye=0,500,0 --look-at=0,600,9");
  assert_contains(report.out, "--eye=0.00,500.00,0.00 --look-at=0.00,600.00,9.00");
  assert_contains(report.out, "No plant is in view");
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
    assert_renders_plants();
  }
}

int main(void) {
  setenv("FOLIAGE_VALIDATE", "1", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_gpu_writes_the_same_bytes_as_the_cpu),
      cmocka_unit_test(render_finds_the_plants_and_writes_a_png),
      cmocka_unit_test(a_view_of_no_plants_says_so),
      cmocka_unit_test(real_ground_and_plants_scatter_alike_and_render),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
