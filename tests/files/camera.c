// The camera that is chosen for a scene that has none.
#include "files/scene_fixtures.h"

// 4 km by 2 km, rising from 1,500 m by one in ten towards the east.
#define HILLSIDE                                                                                   \
  "surfaces: {a: {heightmap: ramp.png, height_range: [1500, 2500], cell_size: 2000}}\n"
#define SHORT_GRASS "species: {grass: {mesh: card.obj, height: 0.5, density: 0.5}}\n"

static double get_hillside(double x) { return 1700 + x / 10; }

static fol_camera choose(fol_scene *scene, const double *eye, const double *look_at) {
  fol_camera camera;
  fol_error error;
  assert_ok(fol_scene_camera(scene, eye, look_at, &camera, &error), error);
  return camera;
}

typedef struct audience {
  fol_camera camera;
  size_t in_view;
} audience;

static bool count_in_view(void *context, const fol_batch *batch) {
  audience *self = context;
  for (size_t i = 0; i < batch->count; i++) {
    double along = 0, to_plant = 0, to_target = 0;
    for (int axis = 0; axis < 3; axis++) {
      double plant = batch->plants[i].position[axis] - self->camera.eye[axis];
      double target = self->camera.look_at[axis] - self->camera.eye[axis];
      along += plant * target;
      to_plant += plant * plant;
      to_target += target * target;
    }
    self->in_view += to_plant < 100 * 100 && along > cos(0.5) * sqrt(to_plant * to_target);
  }
  return true;
}

static size_t count_visible(const fol_scene *scene, fol_camera camera) {
  audience counted = {.camera = camera};
  fol_scatter_def def = fol_default_scatter();
  def.region = (fol_region){camera.eye[0] - 100, camera.eye[2] - 100, camera.eye[0] + 100,
                            camera.eye[2] + 100};
  def.deliver = count_in_view;
  def.context = &counted;
  assert_true(fol_scatter(fol_scene_world(scene), &def, NULL));
  return counted.in_view;
}

static double get_gradient(fol_camera camera) {
  return (camera.look_at[1] - camera.eye[1]) /
         hypot(camera.look_at[0] - camera.eye[0], camera.look_at[2] - camera.eye[2]);
}

TEST(it_stands_at_eye_height_among_the_plants_of_a_large_terrain) {
  fol_scene *scene = load_scene(HILLSIDE SHORT_GRASS MEADOW);
  fol_camera camera = choose(scene, NULL, NULL);
  assert_near(camera.eye[1] - get_hillside(camera.eye[0]), 2, 0.6);
  assert_near(get_gradient(camera), 0, 0.3);
  assert_true(count_visible(scene, camera) > 1500);
  assert_int_equal(fol_list_species(fol_scene_world(scene), NULL, 0), 1);
  assert_int_equal(fol_list_volumes(fol_scene_world(scene), NULL, 0), 1);
  fol_scene_destroy(scene);
}

TEST(it_finds_plants_that_grow_only_in_a_narrow_band) {
  fol_scene *scene = load_scene(HILLSIDE SHORT_GRASS "volumes: {a: {species: [grass], "
                                                     "min_altitude: 1520, max_altitude: 1522}}");
  assert_true(count_visible(scene, choose(scene, NULL, NULL)) > 100);
  fol_scene_destroy(scene);
}

TEST(it_takes_in_most_of_a_small_patch) {
  fol_scene *scene =
      load_scene("species: {grass: {mesh: card.obj, height: 0.3, density: 10}}\n"
                 "volumes: {a: {species: grass, center: [5e6, 9], half_extents: [2, 2]}}");
  assert_true(count_visible(scene, choose(scene, NULL, NULL)) > 80);
  fol_scene_destroy(scene);
}

TEST(it_is_never_inside_a_tree) {
  const char *forests[] = {
      "species: {grass: {mesh: card.obj, height: 10, density: 0.005}}\n" MEADOW,
      "species: {grass: {mesh: card.obj, height: 10, density: 1}}\n"
      "volumes: {a: {species: grass, half_extents: [90, 90]}}"};
  for (int dense = 0; dense < 2; dense++) {
    fol_scene *scene = load_scene(forests[dense]);
    fol_camera camera = choose(scene, NULL, NULL);
    assert_int_equal(camera.eye[1] > 10, dense);
    fol_plant_list list = read_plants(scene);
    for (const fol_plant *tree = list.plants; tree < list.plants + list.count; tree++) {
      double apart = hypot(tree->position[0] - camera.eye[0], tree->position[2] - camera.eye[2]);
      assert_true(apart > 2.5 * tree->scale || camera.eye[1] > 10 * tree->scale);
    }
    assert_true(count_visible(scene, camera) > 3);
    fol_scene_destroy(scene);
  }
}

TEST(an_eye_alone_or_a_target_alone_is_kept_and_completed) {
  fol_scene *scene = load_scene(HILLSIDE SHORT_GRASS MEADOW);
  fol_camera camera = choose(scene, (double[]){1990, 1901, 0}, NULL);
  assert_true(camera.eye[0] == 1990 && count_visible(scene, camera) > 1000);
  camera = choose(scene, (double[]){0, 5000, 9000}, NULL);
  assert_near(camera.look_at[1], get_hillside(camera.look_at[0]), 0.01);
  camera = choose(scene, NULL, (double[]){-1000, 1601, 500});
  assert_true(camera.look_at[2] == 500 && count_visible(scene, camera) > 1000);
  assert_near(camera.eye[1] - get_hillside(camera.eye[0]), 2, 0.6);
  fol_scene_destroy(scene);
}

TEST(with_no_plants_it_still_stands_above_the_ground) {
  fol_scene *scene = load_scene(HILLSIDE "species: {grass: {mesh: card.obj, density: 0}}\n" MEADOW);
  fol_camera camera = choose(scene, NULL, NULL);
  assert_near(camera.eye[1] - get_hillside(camera.eye[0]), 2, 0.6);
  fol_scene_destroy(scene);
}

TEST(it_faces_the_one_mountain_of_a_plain_from_its_foot) {
  enum { SIDE = 65 };
  uint8_t heights[SIDE][SIDE];
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++)
      heights[row][column] = (uint8_t)fmax(0, 255 - 32 * hypot(column - 48, row - 20));
  write_png("cone.png", (struct spng_ihdr){SIDE, SIDE, .bit_depth = 8}, heights, sizeof heights,
            NULL);
  fol_scene *scene = load_scene(
      "surfaces: {a: {heightmap: cone.png, height_range: [0, 500], cell_size: 100}}\n" SHORT_GRASS
          MEADOW);
  fol_camera camera = choose(scene, NULL, NULL);
  double to_peak = atan2(1600 - camera.eye[0], -1200 - camera.eye[2]);
  double facing = atan2(camera.look_at[0] - camera.eye[0], camera.look_at[2] - camera.eye[2]);
  assert_true(cos(to_peak - facing) > cos(0.5) && camera.eye[1] < 100);
  assert_true(count_visible(scene, camera) > 1000);
  fol_scene_destroy(scene);
}

TEST(it_shows_small_ground_whole) {
  fol_scene *scene = load_scene(
      "surfaces: {a: {heightmap: ramp.png, height_range: [0, 9], cell_size: 10}}\n" SHORT_GRASS
          MEADOW);
  fol_camera camera = choose(scene, NULL, NULL);
  assert_true(camera.eye[1] > 4);
  size_t visible = count_visible(scene, camera), all = read_plants(scene).count;
  assert_true(all > 90 && (double)visible > 0.9 * (double)all);
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_stands_at_eye_height_among_the_plants_of_a_large_terrain),
      cmocka_unit_test(it_finds_plants_that_grow_only_in_a_narrow_band),
      cmocka_unit_test(it_takes_in_most_of_a_small_patch),
      cmocka_unit_test(it_is_never_inside_a_tree),
      cmocka_unit_test(an_eye_alone_or_a_target_alone_is_kept_and_completed),
      cmocka_unit_test(with_no_plants_it_still_stands_above_the_ground),
      cmocka_unit_test(it_faces_the_one_mountain_of_a_plain_from_its_foot),
      cmocka_unit_test(it_shows_small_ground_whole),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
