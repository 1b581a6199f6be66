// Wind, benders, motion vectors, and smoothing from picture to picture.
#include "vulkan/studio.h"

static fol_air air_at(double seconds, float direction, float speed) {
  fol_air air = {0};
  assert_done(fol_advance_air(&air, (fol_wind){direction, speed, 0.7f}, NULL, 0, seconds, &error));
  return air;
}

static fol_picture take_in(const studio *in, fol_camera camera, const fol_air *air) {
  fol_picture_def def = shot_from(camera);
  def.air = air;
  def.shadow_distance = 0;
  def.outputs |= FOL_OUTPUT_MOTION;
  return take(in, def);
}

static fol_world *meadow_at(double x, float density) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = hardy_species("meadow", density);
  fol_volume_def volume = square_volume(&species.name, x, 0, 6);
  assert_true(fol_add_species(world, &species).value && fol_add_volume(world, &volume).value);
  return world;
}

TEST(plants_move_in_the_wind_but_never_at_an_influence_of_0) {
  const char *paths[] = {"builtin:grass", "builtin:fern", "builtin:rock"};
  fol_camera camera = {{0, 1.5, 6}, {0, 0, 3}, 50};
  fol_air early = air_at(1, 90, 8), late = air_at(3.3, 200, 15);
  static print before;
  for (size_t i = 0; i < FOL_COUNT_OF(paths); i++) {
    specimen plant;
    make_specimen(&plant, paths[i]);
    studio in = open_studio(meadow_at(0, i ? 0.5f : 8), &plant.model);
    for (int influence = 1; influence >= 0; influence--) {
      set_rule(in.world, fol_find_species(in.world, "meadow"), wind_influence, (float)influence);
      keep_print(&before, take_in(&in, camera, &early));
      fol_picture after = take_in(&in, camera, &late);
      assert_true(count_plant_pixels(&after) > 500);
      changes found = compare_prints(&before, after);
      assert_true(influence && !plant.model.rigid ? found.depths > 500
                                                  : found.depths + found.colors == 0);
    }
    close_studio(&in);
    free_specimen(&plant);
  }
}

// A stem 0.5 m tall and 1 cm wide, in many short steps.
enum { STEPS = 20 };

typedef struct stem {
  fol_vertex vertices[STEPS + 1][2];
  uint32_t indices[STEPS][6];
  fol_part part;
  fol_model model;
} stem;

static void make_stem(stem *out) {
  for (uint32_t i = 0; i < 2 * (STEPS + 1); i++)
    out->vertices[i / 2][i % 2] =
        (fol_vertex){{0.02f * (float)(i & 1) - 0.01f, 0.5f * (float)(i >> 1) / STEPS, 0},
                     {0, 0, 1},
                     {0, 0},
                     {1, 1, 1}};
  for (uint32_t i = 0; i < 6 * STEPS; i++) out->indices[i / 6][i % 6] = i / 3 + i % 3;
  out->part = (fol_part){0, 6 * STEPS, fol_default_material()};
  out->model = (fol_model){out->vertices[0], out->indices[0], &out->part, NULL,
                           2 * (STEPS + 1),  6 * STEPS,       1,          .image_count = 0};
}

typedef struct pose {
  double root, tip, height, length; // metres; the first two along x
} pose;

// Through the middle of each row that shows it. The camera is far off, so a pixel is 1 cm at any z.
static pose measure_stem(const studio *in, const fol_air *air) {
  fol_picture picture = take_in(in, (fol_camera){{0, 0.3, 50}, {0, 0.3, 0}, 1.1001f}, air);
  pose found = {0};
  for (size_t y = SIZE; y-- > 0;) {
    double sum = 0, count = 0;
    for (size_t x = 0; x < SIZE; x++) {
      sum += shows_plant(&picture, x, y) * ((double)x + 0.5 - SIZE / 2.0) / 100;
      count += shows_plant(&picture, x, y);
    }
    if (count == 0) continue;
    if (found.height == 0) found.root = found.tip = sum / count;
    found.length += hypot(sum / count - found.tip, 0.01);
    found.tip = sum / count;
    found.height += 0.01;
  }
  return found;
}

TEST(a_stem_bends_downwind_with_its_root_in_place_and_its_length_kept) {
  stem one;
  make_stem(&one);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &one.model);
  assert_near(measure_stem(&in, NULL).length, 0.5, 0.011);
  for (int i = 0; i < 6; i++) {
    fol_air air = {0};
    assert_done(
        fol_advance_air(&air, (fol_wind){i % 2 ? 270 : 90, 8, 0}, NULL, 0, 0.7 * i, &error));
    pose bent = measure_stem(&in, &air);
    assert_near(bent.root, 0, 0.006);
    assert_true((i % 2 ? -bent.tip : bent.tip) > 0.1 && bent.height < 0.48);
    assert_near(bent.length, 0.5, 0.04);
  }
  close_studio(&in);
}

TEST(a_bender_presses_a_stem_down_and_away_and_it_recovers) {
  stem one;
  make_stem(&one);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &one.model);
  const fol_bender benders[] = {{{-0.2, 0.2, 0}, {-0.2, 0.2, 0}, 0.3f},
                                {{0.2, 0.2, -9}, {0.2, 0.2, 9}, 0.3f},
                                {{0, 2, 0}, {0, 2, 0}, 0.3f}};
  for (int i = 0; i < 3; i++) {
    fol_air air = {0};
    assert_done(fol_advance_air(&air, (fol_wind){0}, &benders[i], 1, 0.1, &error));
    pose pressed = measure_stem(&in, &air);
    if (i < 2) assert_true(pressed.height < 0.15 && (i ? -pressed.tip : pressed.tip) > 0.3);
    if (i == 2) assert_near(pressed.height, 0.5, 0.011);
    double height = pressed.height;
    for (int step = 0; step < 6 && i == 0; step++) {
      assert_done(fol_advance_air(&air, (fol_wind){0}, NULL, 0, 0.5, &error));
      double risen = measure_stem(&in, &air).height;
      assert_true(risen >= height && risen < height + 0.2);
      height = risen;
    }
    if (i == 0) assert_near(height, 0.5, 0.011);
  }
  close_studio(&in);
}

TEST(a_plant_whose_tip_alone_is_blown_into_view_is_drawn) {
  const float heights[] = {0.45f, 0.45f, 2.5f, 20}; // the first is of blades
  static print culled;
  for (size_t i = 0; i < FOL_COUNT_OF(heights); i++) {
    card pole;
    make_card(&pole, heights[i] / 10, heights[i]);
    pole.model.blades = i ? 0 : 16;
    fol_plant plant;
    studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &pole.model);
    set_rule(in.world, plant.species, wind_influence, 2);
    double height = heights[i], blown_in = 0;
    for (int step = 0; step < 20; step++) {
      double x = height * (1.06 + 0.04 * step);
      fol_air air = air_at(step, 90, FOL_MAX_WIND_SPEED);
      fol_picture_def def =
          shot_from((fol_camera){{x, height / 2, 3 * height}, {x, height / 2, 0}, 37});
      def.shadow_distance = 0;
      int when_still = count_plant_pixels((fol_picture[]){take(&in, def)});
      def.air = &air;
      keep_print(&culled, take(&in, def));
      def.culling = false;
      fol_picture all = take(&in, def);
      assert_int_equal(compare_prints(&culled, all).plants, 0);
      blown_in += !when_still && count_plant_pixels(&all);
    }
    assert_true(blown_in > 0);
    close_studio(&in);
  }
}

TEST(the_previous_position_is_the_last_frames_when_the_wind_changes) {
  card flag;
  make_card(&flag, 0.6f, 0.6f);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &flag.model);
  fol_camera first = {{0, 0.3, 2}, {0, 0.3, 0}, 30}, second = {{0.1, 0.35, 2}, {0.05, 0.3, 0}, 30};
  fol_air air = air_at(5, 90, 1);
  static print before;
  keep_print(&before, take_in(&in, first, &air));
  assert_done(fol_advance_air(&air, (fol_wind){90, 9, 0.7f}, NULL, 0, 0.25, &error));
  fol_picture after = take_in(&in, second, &air);
  int shown = 0, traced = 0, unmoved = 0;
  for (size_t i = 0; i < PIXELS; i++) {
    if (!after.plants[i]) continue;
    size_t row = i / SIZE;
    long x = lrintf((float)(i % SIZE) - after.motions[2 * i]),
         y = lrintf((float)row - after.motions[2 * i + 1]);
    shown++;
    traced += before.plants[y * SIZE + x] == plant.id;
    unmoved += before.plants[i] == plant.id;
  }
  assert_true(shown > 2000 && traced > shown - 30 && unmoved < shown - 200);
  close_studio(&in);
}

TEST(gusts_travel_with_the_wind_wherever_the_origin_is) {
  const double origins[3][3] = {{0, 0, 0}, {1e5, 7, -3e4}, {5e6, 0, 5e6}};
  for (int i = 0; i < 3; i++) {
    fol_air early = air_at(10, 90, 4), late = air_at(12, 90, 4);
    fol_air_uniforms here, downwind;
    fol_write_air(&early.now, origins[i], &here);
    fol_write_air(&late.now, (double[]){origins[i][0] + 8, 0, origins[i][2]}, &downwind);
    assert_near(here.breeze.phase_0, downwind.breeze.phase_0, 1e-5);
    assert_near(here.breeze.phase_3, downwind.breeze.phase_3, 1e-5);
    fol_write_air(&late.now, origins[i], &downwind);
    assert_true(fabsf(here.breeze.phase_0 - downwind.breeze.phase_0) > 0.1f);
  }
}

TEST(grass_far_from_the_origin_does_not_twitch_as_the_eye_moves) {
  specimen grass;
  make_specimen(&grass, "builtin:grass");
  const double x = 5e6;
  studio in = open_studio(meadow_at(x, 20), &grass.model);
  fol_air air = air_at(1000, 90, 8);
  static print before;
  keep_print(&before, take_in(&in, (fol_camera){{x, 0.5, 2}, {x, 0.2, 0}, 30}, &air));
  fol_picture after = take_in(&in, (fol_camera){{x + 1e-4, 0.5, 2}, {x + 1e-4, 0.2, 0}, 30}, &air);
  assert_true(count_plant_pixels(&after) > 2000);
  assert_in_range(compare_prints(&before, after).plants, 0, PIXELS / 30);
  close_studio(&in);
  free_specimen(&grass);
}

static double error_against(const print *truth, fol_picture picture) {
  double sum = 0;
  for (size_t i = 0; i < PIXELS; i++)
    sum += abs(truth->colors[i][1] - picture.image.pixels[4 * i + 1]);
  return sum / PIXELS;
}

TEST(one_sample_in_motion_comes_near_a_still_of_many) {
  specimen grass;
  make_specimen(&grass, "builtin:grass");
  studio in = open_studio(meadow_at(0, 3), &grass.model);
  fol_air air = air_at(0, 90, 3);
  fol_picture_def def = shot_from((fol_camera){{0, 1, 5}, {0, 0.2, 3}, 50});
  def.air = &air;
  def.shadow_distance = 0;
  def.moving = true;
  static print moving;
  for (int frame = 0; frame < 20; frame++) {
    def.camera.eye[0] = def.camera.look_at[0] = 0.03 * frame;
    assert_done(fol_advance_air(&air, air.now.wind, NULL, 0, 1.0 / 60, &error));
    keep_print(&moving, take(&in, def));
  }
  static print truth;
  def.moving = false;
  def.samples = 32;
  keep_print(&truth, take(&in, def));
  def.samples = 1;
  double alone = error_against(&truth, take(&in, def));
  assert_true(error_against(&truth, (fol_picture){.image.pixels = moving.colors[0]}) < 0.7 * alone);
  close_studio(&in);
  free_specimen(&grass);
}

TEST(bad_wind_and_benders_are_refused_and_change_nothing) {
  fol_air air = air_at(1, 90, 3);
  fol_error error;
  fol_bender flat_one = {.radius = 0}, many[FOL_MAX_BENDERS + 1] = {0};
  assert_false(fol_advance_air(&air, (fol_wind){90, NAN, 0}, NULL, 0, 1, &error));
  assert_string_equal(error.field, "speed");
  assert_false(fol_advance_air(&air, air.now.wind, &flat_one, 1, 1, &error));
  assert_string_equal(error.field, "radius");
  assert_false(fol_advance_air(&air, air.now.wind, many, FOL_COUNT_OF(many), 1, &error));
  assert_string_equal(error.field, "bender_count");
  assert_true(air.now.seconds == 1);
}
int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(plants_move_in_the_wind_but_never_at_an_influence_of_0),
      cmocka_unit_test(a_stem_bends_downwind_with_its_root_in_place_and_its_length_kept),
      cmocka_unit_test(a_bender_presses_a_stem_down_and_away_and_it_recovers),
      cmocka_unit_test(a_plant_whose_tip_alone_is_blown_into_view_is_drawn),
      cmocka_unit_test(the_previous_position_is_the_last_frames_when_the_wind_changes),
      cmocka_unit_test(gusts_travel_with_the_wind_wherever_the_origin_is),
      cmocka_unit_test(grass_far_from_the_origin_does_not_twitch_as_the_eye_moves),
      cmocka_unit_test(one_sample_in_motion_comes_near_a_still_of_many),
      cmocka_unit_test(bad_wind_and_benders_are_refused_and_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
