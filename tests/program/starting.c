// foliage info and foliage init.
#include "program/runner.h"
#include "support/answers.h"

#include <sys/stat.h>

#define GRID "ncols 3 nrows 2 xllcorner 0 yllcorner 0 dx 50 dy 90 nodata_value -1\n7 8 -1 9 10 12.5"

TEST(info_reports_a_raster_in_its_own_values) {
  write_text("map.ASC", GRID);
  outcome result = succeed("info map.ASC --json");
  const char *paths[] = {"/width", "/height",      "/min",        "/max",
                         "/holes", "/cell_size/0", "/cell_size/1"};
  const double expected[] = {3, 2, 7, 12.5, 1, 50, 90};
  for (int i = 0; i < 7; i++) assert_near(get_number(&result, paths[i]), expected[i], 0);
  assert_contains(succeed("info map.ASC").out, "100 × 90 m");
  assert_contains(succeed("info hills.png --json").out, "\"cell_size\": null");
}

TEST(info_takes_a_heightmaps_keys_as_options) {
  write_bytes("map.raw", "H\1\0\2\0\3\0", 7);
  assert_fails("info map.raw", 1, "7 bytes");
  outcome result =
      succeed("info map.raw --json --size 3x1 --header 1 --byte-order big --no-data 768");
  assert_true(get_number(&result, "/max") == 512 && get_number(&result, "/holes") == 1);
  assert_fails("info map.raw --byte-order middle", 2, "little or big");
  assert_fails("info", 2, "raster or model");
  assert_fails("info meadow.yaml", 1, ".tif");
}

TEST(info_reports_a_models_triangles_and_bounds) {
  outcome result = succeed("info slab.obj --json");
  assert_near(get_number(&result, "/triangles"), 1, 0);
  assert_near(get_number(&result, "/bounds/0/1"), 9, 0);
  assert_near(get_number(&result, "/bounds/1/1"), 12, 0);
}

static void assert_grass_grows(const char *scene) {
  char line[256];
  snprintf(line, sizeof line, "scatter %s --json --region=-20,-20,20,20", scene);
  outcome result = succeed(line);
  assert_true(get_number(&result, "/species/grass/placed") > 1000);
}

TEST(init_writes_a_commented_scene_and_never_overwrites) {
  assert_contains(succeed("init slab.obj").out, "scene.yaml");
  assert_grass_grows("scene.yaml");
  char *text = read_file("scene.yaml", NULL);
  assert_true(text[0] == '#');
  assert_fails("init hills.png", 1, "never overwrites");
  assert_file_holds("scene.yaml", text);
  free(text);
  assert_int_equal(symlink("absent.yaml", "link.yaml"), 0);
  assert_fails("init hills.png -o link.yaml", 1, "never overwrites");
}

TEST(init_names_the_terrain_from_the_scenes_folder_as_text) {
  assert_true(mkdir("maps", 0700) == 0 && mkdir("mapsets", 0700) == 0);
  write_text("maps/l'île#[1].asc", GRID);
  succeed("init maps/l'île#[1].asc -o mapsets/a.yaml");
  char *text = read_file("mapsets/a.yaml", NULL);
  assert_contains(text, "heightmap: '../maps/l''île#[1].asc'");
  free(text);
  assert_grass_grows("mapsets/a.yaml");
}

TEST(init_guesses_what_a_file_leaves_out_and_says_so) {
  assert_contains(succeed("init hills.png -o hills.yaml").out, "height_range is a guess");
  assert_grass_grows("hills.yaml");
  uint8_t tile[] = {1, 134, 160, 255, 1, 135, 60, 255, 1, 135, 60, 255, 1, 135, 160, 255};
  assert_true(fol_write_png("tile.png", &(fol_image){tile, 2, 2}, &(fol_error){0}));
  assert_contains(succeed("init tile.png -o tile.yaml").out, "from 0 to 26 m high");
}

TEST(init_leaves_no_scene_that_would_not_load) {
  write_bytes("dot.r16", "\1\1", 2);
  assert_fails("init dot.r16 -o dot.yaml", 1, "columns");
  assert_fails("init absent.tif -o dot.yaml", 1, "absent.tif");
  assert_int_equal(count_files("dot.yaml"), 0);
}

// The camera must be above the ground, with plants around the point that it is nearest to seeing.
static void assert_has_a_view(const char *path) {
  fol_error error;
  fol_scene *scene = fol_scene_load(path, NULL, &error);
  fol_camera camera;
  assert_true(scene && fol_scene_camera(scene, NULL, NULL, &camera, &error));
  const fol_explanation *list;
  size_t count;
  double density = 0;
  for (int end = 0; end < 2; end++) {
    const double *at = end ? camera.look_at : camera.eye;
    assert_true(fol_explain(fol_scene_world(scene), at[0], at[2], &list, &count));
    for (size_t i = 0; i < count; i++) density += list[i].density;
    assert_true(end || !count || camera.eye[1] > list->position[1] + 1);
  }
  assert_true(density > 1);
  fol_scene_destroy(scene);
}

TEST(init_suits_every_real_heightmap) {
  answers table;
  open_answers(&table, "RASTERS.tsv");
  while (next_answer(&table)) {
    if (strncmp(table.cells[0], "terrain/", strlen("terrain/")) != 0) continue;
    print_message("%s\n", table.cells[0]);
    char line[512];
    snprintf(line, sizeof line, "init %.400s -o real.yaml", table.path);
    succeed(line);
    assert_has_a_view("real.yaml");
    assert_int_equal(remove("real.yaml"), 0);
  }
  free(table.text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(info_reports_a_raster_in_its_own_values),
      cmocka_unit_test(info_takes_a_heightmaps_keys_as_options),
      cmocka_unit_test(info_reports_a_models_triangles_and_bounds),
      cmocka_unit_test(init_writes_a_commented_scene_and_never_overwrites),
      cmocka_unit_test(init_names_the_terrain_from_the_scenes_folder_as_text),
      cmocka_unit_test(init_guesses_what_a_file_leaves_out_and_says_so),
      cmocka_unit_test(init_leaves_no_scene_that_would_not_load),
      cmocka_unit_test(init_suits_every_real_heightmap),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
