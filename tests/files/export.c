// Exports through the library, and files that take their name only when they are complete.
#include "files/scene_fixtures.h"

#include "export/strips.h"
#include "text/number.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define BARE "species: {grass: {mesh: card.obj, density: 0}}\n"

static void assert_formats_as_printf(const double values[4], int decimals) {
  // Enough that both the vectors and the loop after them spell each.
  enum { COUNT = 37 };
  fol_figures figures = {0};
  for (size_t i = 0; i < COUNT; i++) figures.values[i] = values[i % 4];
  fol_spell(&figures, COUNT, decimals);
  for (size_t i = 0; i < COUNT; i += i == 3 ? 30 : 1) {
    char ours[48], theirs[32];
    *fol_put_figure(ours, ',', &figures, i) = 0;
    snprintf(theirs, sizeof theirs, "%.*f", decimals, figures.values[i]);
    bool negative_zero = theirs[0] == '-' && strtod(theirs, NULL) == 0;
    assert_string_equal(ours + 1, theirs + negative_zero);
  }
}

TEST(numbers_are_formatted_as_printf_does_but_for_negative_zero) {
  unsigned short seed[3] = {4, 5, 6};
  assert_formats_as_printf((double[]){-1.6e9, 1999999999.12345, -0.0, 999999999.99996}, 4);
  for (int i = 0; i < 10000; i++) {
    int decimals = i % 2 ? 4 : 6;
    double value = (2 * erand48(seed) - 1) * pow(10, i % 17 - 8);
    double tie = (floor(value * pow(10, decimals)) + 0.5) / pow(10, decimals);
    double carried = pow(10, i % 9) - erand48(seed) * pow(10, -decimals);
    assert_formats_as_printf((double[]){value, tie, (i - 5000) / 128.0, carried}, decimals);

    uint64_t id = ((uint64_t)jrand48(seed) << 32 ^ (uint64_t)nrand48(seed)) >> i % 64;
    if (i < 40) id = (uint64_t)pow(10, i % 20) - (i >= 20);
    char ours[32], theirs[32];
    *fol_put_unsigned(ours, id) = 0;
    snprintf(theirs, sizeof theirs, "%" PRIu64, id);
    assert_string_equal(ours, theirs);
  }
}

static bool export_scene(fol_scene *scene, const char *path, fol_error *error) {
  fol_export_def def = fol_default_export(path);
  def.scene = scene;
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

static void rotate(const double q[4], const double v[3], double out[3]) {
  double twice[3];
  for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) twice[i] = 2 * (q[j] * v[k] - q[k] * v[j]);
  for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++)
    out[i] = v[i] + q[3] * twice[i] + q[j] * twice[k] - q[k] * twice[j];
}

// Where each preset's engine puts our x, y and z when it imports a model, and its units a metre.
static const struct {
  double axes[3][3], unit;
} engines[] = {[FOL_AXES_GLTF] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1},
               [FOL_AXES_UNREAL] = {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, 100},
               [FOL_AXES_UNITY] = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1},
               [FOL_AXES_BLENDER] = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, 1}};

static double along(fol_axes preset, int axis, const double v[3]) {
  const double *own = engines[preset].axes[axis];
  return own[0] * v[0] + own[1] * v[1] + own[2] * v[2];
}

// The numbers of the first row, from x to yaw.
static void export_first_row(fol_scene *scene, fol_axes axes, double cells[12]) {
  fol_export_def def = fol_default_export("axes.csv");
  def.axes = axes;
  fol_error error;
  assert_ok(fol_export(fol_scene_world(scene), &def, NULL, &error), error);
  char *text = read_file("axes.csv", NULL), *cell = strstr(text, ",grass") + strlen(",grass");
  for (int i = 0; i < 12; i++) cells[i] = strtod(cell + 1, &cell);
  free(text);
}

TEST(a_lopsided_mesh_does_not_arrive_mirrored_in_any_axes) {
  fol_scene *scene = load_scene(BARE MEADOW);
  fol_world *world = fol_scene_world(scene);
  fol_pose pose = fol_default_pose((double[]){10, 1, 20});
  pose.yaw = (float)M_PI_2;
  assert_true(fol_plant_by_hand(world, fol_find_species(world, "grass"), &pose, &(uint64_t){0}));
  for (fol_axes axes = FOL_AXES_GLTF; axes <= FOL_AXES_BLENDER; axes++) {
    double cells[12], tip[3];
    export_first_row(scene, axes, cells);
    rotate(cells + 3, engines[axes].axes[0], tip);
    for (int i = 0; i < 3; i++) tip[i] += cells[i] / engines[axes].unit;
    assert_near(along(axes, 0, tip), 10, 1e-3);
    assert_near(along(axes, 1, tip), 1, 1e-3);
    assert_near(along(axes, 2, tip), 19, 1e-3);
  }
  fol_scene_destroy(scene);
}

TEST(a_leaning_plant_has_the_same_pose_in_all_axes_by_its_quaternion_or_its_yaw) {
  fol_scene *scene = load_scene("species: {grass: {tilt: 50}}\n" MEADOW);
  double ours[12], cells[12];
  export_first_row(scene, FOL_AXES_GLTF, ours);
  assert_true(fabs(ours[8]) > 0.01 && fabs(ours[10]) > 0.01);
  for (fol_axes axes = FOL_AXES_GLTF; axes <= FOL_AXES_BLENDER; axes++) {
    export_first_row(scene, axes, cells);
    const double *up = engines[axes].axes[1], *n = cells + 8, half = cells[11] / 2;
    double yaw[4] = {up[0] * sin(half), up[1] * sin(half), up[2] * sin(half), cos(half)};
    double w = 1 + along(axes, 1, n), size = sqrt(2 * w);
    double lean[4] = {(up[1] * n[2] - up[2] * n[1]) / size, (up[2] * n[0] - up[0] * n[2]) / size,
                      (up[0] * n[1] - up[1] * n[0]) / size, w / size};
    for (int axis = 0; axis < 3; axis++) {
      double expected[3], by_quaternion[3], turned[3], by_yaw[3];
      rotate(ours + 3, engines[FOL_AXES_GLTF].axes[axis], expected);
      rotate(cells + 3, engines[axes].axes[axis], by_quaternion);
      rotate(yaw, engines[axes].axes[axis], turned);
      rotate(lean, turned, by_yaw);
      for (int i = 0; i < 3; i++) {
        assert_near(along(axes, i, by_quaternion), expected[i], 1e-5);
        assert_near(along(axes, i, by_yaw), expected[i], 1e-5);
      }
    }
  }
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
  write_text("old.glb", "old");
  write_text("old.usda", "old");
  uint8_t pixel[4] = {0};
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){60, usual.rlim_max});
  fol_error csv, png, glb, usda;
  bool written = export_scene(scene, "old.csv", &csv);
  written |= export_scene(scene, "old.glb", &glb);
  written |= export_scene(scene, "old.usda", &usda);
  written |= fol_write_png("old.png", &(fol_image){pixel, 1, 1}, &png);
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_false(written);
  assert_contains(csv.message, "cannot write old.csv: File too large");
  assert_contains(png.message, "cannot write old.png: File too large");
  assert_file_holds("old.csv", "old");
  assert_file_holds("old.png", "old");
  assert_contains(glb.message, "cannot write old.glb: File too large");
  assert_contains(usda.message, "cannot write old.usda: File too large");
  assert_file_holds("old.glb", "old");
  assert_file_holds("old.usda", "old");
  assert_int_equal(count_files("old.*"), 4);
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

TEST(what_a_format_cannot_hold_is_refused_by_name) {
  fol_scene *scene = load_scene(GRASS MEADOW);
  const fol_region all = fol_everywhere();
  const struct {
    fol_export_def def;
    const char *field;
  } cases[] = {{{"no.glb", all, .axes = FOL_AXES_UNITY, .scene = scene}, "axes"},
               {{"no.csv", all, .axes = (fol_axes)9}, "axes"},
               {{"no.csv", all, .ground = true}, "ground"},
               {{"no.usda", all, .scene = scene, .models_only = true}, "models_only"},
               {{"no.usda", all, .scene = NULL}, "scene"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    fol_error error;
    assert_false(fol_export(fol_scene_world(scene), &cases[i].def, NULL, &error));
    assert_string_equal(error.field, cases[i].field);
  }
  assert_int_equal(count_files("no.*"), 0);
  fol_scene_destroy(scene);
}

// Delivers one batch of a scene's plants over and over, as a vast world would.
static bool scatter_for_ever(void *scene, const fol_scatter_def *def, fol_report *report,
                             fol_error *error) {
  (void)report;
  fol_plant_list list = read_plants(scene);
  fol_batch batch = {list.plants, list.count, "grass", calloc(list.count, def->bytes_per_plant),
                     .width = 60};
  def->encode(def->context, &batch);
  double count = 0;
  while (def->progress(def->context, count / 1e9) && def->deliver(def->context, &batch))
    count += (double)list.count;
  free(batch.bytes);
  *error = (fol_error){.status = FOL_STOPPED};
  return false;
}

TEST(a_glb_past_4_gib_is_refused_before_writing_and_points_to_tiles) {
  fol_scene *scene = load_scene("species: {grass: {mesh: card.obj, density: 2}}\n"
                                "volumes: {meadow: {species: [grass], half_extents: [30, 30]}}");
  // The folder does not exist, so any attempt to write would fail in another way.
  fol_export_def def = {"absent/vast.glb", fol_everywhere(), .scene = scene,
                        .scatter = scatter_for_ever, .context = scene};
  fol_error error;
  assert_false(fol_export(fol_scene_world(scene), &def, NULL, &error));
  assert_int_equal(error.status, FOL_OVER_LIMIT);
  assert_contains(error.message, "about 44.8 GiB");
  assert_contains(error.message, "--tile I/N, for an N of 15");
  fol_scene_destroy(scene);
}

typedef struct watcher {
  double share, stop_at;
} watcher;

static bool watch(void *context, double share) {
  watcher *seen = context;
  // Not asserted here, since this may be another thread.
  seen->share = share >= seen->share && share <= 1 ? share : NAN;
  return share < seen->stop_at;
}

TEST(progress_rises_to_the_end_and_stopping_it_leaves_no_file) {
  fol_scene *scene = load_scene(
      "species: {grass: {mesh: card.obj, material: {texture: leaf.png}}}\n"
      "volumes: {a: &a {species: [grass], center: [128, 128], half_extents: [128, 128]}, b: *a}");
  assert_int_equal(mkdir("watched", 0700), 0);
  const char *paths[] = {"watched/a.csv", "watched/a.glb", "watched/a.usda"};
  const double stops[] = {0, 0.1, 0.7, 2};
  for (size_t stop = 0; stop < 4; stop++)
    for (size_t i = 0; i < 3; i++) {
      watcher seen = {0, stops[stop]};
      fol_export_def def = {paths[i], fol_everywhere(), .scene = scene, .progress = watch,
                            .context = &seen};
      fol_error error;
      bool done = fol_export(fol_scene_world(scene), &def, NULL, &error);
      assert_true(done == (stop == 3) && (done || error.status == FOL_STOPPED));
      assert_near(seen.share, fmin(stops[stop], 1), done ? 0.01 : 0.13);
      assert_true(done || count_files("watched/*") == 0);
    }
  assert_int_equal(count_files("watched/textures/*.png"), 1);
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
      cmocka_unit_test(a_lopsided_mesh_does_not_arrive_mirrored_in_any_axes),
      cmocka_unit_test(a_leaning_plant_has_the_same_pose_in_all_axes_by_its_quaternion_or_its_yaw),
      cmocka_unit_test(names_stay_one_cell_of_text),
      cmocka_unit_test(a_write_that_fails_halfway_leaves_the_old_file_whole),
      cmocka_unit_test(a_failed_scatter_or_a_bad_path_writes_nothing),
      cmocka_unit_test(what_a_format_cannot_hold_is_refused_by_name),
      cmocka_unit_test(a_glb_past_4_gib_is_refused_before_writing_and_points_to_tiles),
      cmocka_unit_test(progress_rises_to_the_end_and_stopping_it_leaves_no_file),
      cmocka_unit_test(writing_through_a_link_keeps_the_link_and_the_files_mode),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
