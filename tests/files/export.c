// Writing plants as CSV, and files that take their name only when they are complete.
#include "files/scene_fixtures.h"

#include "text/number.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static void assert_formats_as_printf(double value, int decimals) {
  char ours[32], theirs[32];
  *fol_put_fixed(ours, value, decimals) = 0;
  snprintf(theirs, sizeof theirs, "%.*f", decimals, value);
  bool negative_zero = theirs[0] == '-' && strtod(theirs, NULL) == 0;
  assert_string_equal(ours, theirs + negative_zero);
}

TEST(numbers_are_formatted_as_printf_does_but_for_negative_zero) {
  unsigned short seed[3] = {4, 5, 6};
  for (int i = 0; i < 20000; i++) {
    int decimals = i % 2 ? 4 : 6;
    double value = (2 * erand48(seed) - 1) * pow(10, i % 17 - 8);
    double tie = (floor(value * pow(10, decimals)) + 0.5) / pow(10, decimals);
    assert_formats_as_printf(value, decimals);
    assert_formats_as_printf(tie, decimals);
    assert_formats_as_printf((i - 10000) / 128.0, decimals);

    uint64_t id = ((uint64_t)jrand48(seed) << 32 ^ (uint64_t)nrand48(seed)) >> i % 64;
    if (i < 40) id = (uint64_t)pow(10, i % 20) - (i >= 20);
    char ours[32], theirs[32];
    *fol_put_unsigned(ours, id) = 0;
    snprintf(theirs, sizeof theirs, "%" PRIu64, id);
    assert_string_equal(ours, theirs);
  }
}

static bool export_scene(const fol_scene *scene, const char *path, fol_error *error) {
  fol_export_def def = fol_default_export(path);
  return fol_export(fol_scene_world(scene), &def, NULL, error);
}

static void assert_row(fol_world *world, char *row) {
  fol_plant plant;
  assert_true(fol_find_plant(world, strtoull(row, &row, 10), &plant));
  assert_memory_equal(row, ",grass", 6);
  row += 6;
  float q[4];
  fol_plant_rotation(&plant, q);
  const double *at = plant.position;
  const double cells[] = {at[0], at[1],       at[2],       q[0],        q[1],        q[2],
                          q[3],  plant.scale, plant.up[0], plant.up[1], plant.up[2], plant.yaw};
  for (int i = 0; i < 12; i++) {
    assert_int_equal(*row, ',');
    assert_near(strtod(row + 1, &row), cells[i], i < 3 ? 5.1e-5 : 5.1e-7);
    assert_int_equal(row[i < 3 ? -5 : -7], '.');
  }
  assert_int_equal(*row, 0);
}

TEST(each_row_is_one_plant_in_the_stated_columns) {
  fol_scene *scene = load_scene("surfaces: {a: {heightmap: ramp.png, height_range: [-9, 9], "
                                "cell_size: 9, position: [-5e6, 0, 0]}}\n" GRASS MEADOW);
  fol_error error;
  assert_ok(export_scene(scene, "plants.csv", &error), error);
  char *text = read_file("plants.csv", NULL), *rest = text;
  assert_string_equal(strsep(&rest, "\n"), "id,species,x,y,z,qx,qy,qz,qw,scale,nx,ny,nz,yaw");
  size_t rows = 0;
  for (; *rest; rows++) assert_row(fol_scene_world(scene), strsep(&rest, "\n"));
  assert_true(rows > 100 && rows == read_plants(scene).count);
  free(text);
  fol_scene_destroy(scene);
}

TEST(names_stay_one_cell_of_text) {
  fol_scene *scene =
      load_scene("species: {'=1+1':, 'a,\"b\"':, épicéa:}\n"
                 "volumes: {a: {species: ['=1+1', 'a,\"b\"', épicéa], half_extents: [2, 2]}}");
  fol_error error;
  assert_ok(export_scene(scene, "plants.CSV", &error), error);
  char *text = read_file("plants.CSV", NULL);
  assert_contains(text, ",\"'=1+1\",");
  assert_contains(text, ",\"a,\"\"b\"\"\",");
  assert_contains(text, ",épicéa,");
  free(text);
  fol_scene_destroy(scene);
}

TEST(a_write_that_fails_halfway_leaves_the_old_file_whole) {
  fol_scene *scene = load_scene(GRASS MEADOW);
  write_text("old.csv", "old");
  write_text("old.png", "old");
  uint8_t pixel[4] = {0};
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){60, usual.rlim_max});
  fol_error csv, png;
  bool written = export_scene(scene, "old.csv", &csv);
  written |= fol_write_png("old.png", &(fol_image){pixel, 1, 1}, &png);
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_false(written);
  assert_contains(csv.message, "cannot write old.csv: File too large");
  assert_contains(png.message, "cannot write old.png: File too large");
  assert_file_holds("old.csv", "old");
  assert_file_holds("old.png", "old");
  assert_int_equal(count_files("old.*"), 2);
  fol_scene_destroy(scene);
}

static bool fail_to_scatter(void *context, const fol_scatter_def *def, fol_report *report,
                            fol_error *error) {
  (void)context, (void)def, (void)report;
  *error = (fol_error){.status = FOL_SYSTEM, .message = "the device was lost"};
  return false;
}

TEST(a_failed_scatter_or_a_bad_path_writes_nothing) {
  fol_scene *scene = load_scene(GRASS MEADOW);
  fol_export_def def = fol_default_export("lost.csv");
  def.scatter = fail_to_scatter;
  fol_error error;
  assert_false(fol_export(fol_scene_world(scene), &def, NULL, &error));
  assert_string_equal(error.message, "the device was lost");
  assert_false(export_scene(scene, "lost.txt", &error));
  assert_contains(error.message, "use .csv");
  assert_false(export_scene(scene, "lost/plants.csv", &error));
  assert_contains(error.message, "cannot write lost/plants.csv");
  assert_int_equal(count_files("lost*"), 0);
  fol_scene_destroy(scene);
}

TEST(writing_through_a_link_keeps_the_link_and_the_files_mode) {
  write_text("real.png", "old");
  assert_true(chmod("real.png", 0640) == 0 && symlink("real.png", "link.png") == 0);
  write_texture("link.png", 7);
  struct stat status;
  assert_true(lstat("link.png", &status) == 0 && S_ISLNK(status.st_mode));
  assert_true(stat("real.png", &status) == 0 && (status.st_mode & 0777) == 0640);
  fol_image image;
  assert_true(fol_read_image("real.png", &image, &(fol_error){0}));
  assert_true(image.width == 2 && image.pixels[7] == 7);
  free(image.pixels);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_are_formatted_as_printf_does_but_for_negative_zero),
      cmocka_unit_test(each_row_is_one_plant_in_the_stated_columns),
      cmocka_unit_test(names_stay_one_cell_of_text),
      cmocka_unit_test(a_write_that_fails_halfway_leaves_the_old_file_whole),
      cmocka_unit_test(a_failed_scatter_or_a_bad_path_writes_nothing),
      cmocka_unit_test(writing_through_a_link_keeps_the_link_and_the_files_mode),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
