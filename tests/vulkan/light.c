// Sun, shadows, materials and the ground's colour, judged by what the picture must show.
#include "vulkan/studio.h"

enum { MIDDLE = SIZE / 2 };

static int middle_of(const studio *in, fol_picture_def def) {
  fol_picture picture = take(in, def);
  return brightness_at(&picture, MIDDLE, MIDDLE);
}

// How bright the middle of the picture is, as a share of what it is with no shadows.
static double sunlit_share(const studio *in, fol_picture_def def) {
  double shaded = middle_of(in, def);
  def.shadow_distance = 0;
  return shaded / middle_of(in, def);
}

static fol_picture_def shot_under(fol_sun sun, fol_camera camera) {
  fol_picture_def def = shot_from(camera);
  def.sun = sun;
  return def;
}

TEST(a_tree_off_screen_shades_the_ground_on_screen_unless_it_casts_no_shadow) {
  card tree;
  make_card(&tree, 6, 20);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 5, &plant), &tree.model);
  set_rule(in.world, plant.species, wind_influence, 0);
  fol_picture_def def = shot_under((fol_sun){180, 30}, (fol_camera){{0, 2, 0}, {0, 0, -10}, 60});
  for (int hardware = 0; hardware < 2; hardware++) {
    def.largest_compute_triangle = hardware ? 0 : 1e5f;
    assert_true(sunlit_share(&in, def) < 0.7);
    fol_picture picture = take(&in, def);
    assert_int_equal(count_plant_pixels(&picture), 0);
  }
  fol_picture_def past_its_end = shot_under(def.sun, (fol_camera){{0, 9, -20}, {0, 0, -33}, 60});
  assert_near(sunlit_share(&in, past_its_end), 1, 0.01);
  set_rule(in.world, plant.species, cast_shadows, false);
  assert_near(sunlit_share(&in, def), 1, 0.01);
  close_studio(&in);
}

TEST(a_tree_casts_whatever_the_shadow_distance_beyond_it) {
  card tree;
  make_card(&tree, 6, 10);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, -30, &plant), &tree.model);
  set_rule(in.world, plant.species, cull_distance, 50);
  fol_picture_def def = shot_under((fol_sun){0, 45}, (fol_camera){{0, 6, 0}, {0, 0, -25}, 40});
  for (int doublings = 0; doublings < 3; doublings++) {
    def.shadow_distance = (float)(50 << doublings);
    assert_true(sunlit_share(&in, def) < 0.7);
  }
  close_studio(&in);
}

// Looking straight down and stepping a whole pixel, the picture must only slide.
TEST(shadows_keep_still_as_the_camera_moves) {
  card tree;
  make_card(&tree, 3, 4);
  for (int far = 0; far < 2; far++) {
    fol_plant plant;
    double x = far * 5e6, pixel = 10.0 / MIDDLE;
    studio in = open_studio(lone_plant(NULL, x, 0, &plant), &tree.model);
    fol_picture_def def = shot_under((fol_sun){200, 30}, (fol_camera){{x, 10, -3}, {x, 0, -3}, 90});
    def.occlusion = false;
    def.shadow_distance = 11 * 8;
    def.shadow_size = 64;
    def.samples = 16;
    static print before;
    keep_print(&before, take(&in, def));
    def.camera.eye[0] = def.camera.look_at[0] = x + pixel;
    fol_picture after = take(&in, def);
    int most = 0, dark = 0;
    for (size_t y = MIDDLE - 16; y < MIDDLE + 8; y++)
      for (size_t at = MIDDLE - 16; at < MIDDLE + 16; at++) {
        most = FOL_MAX(most, abs(pixel_at(&after, at, y)[1] - before.colors[y * SIZE + at + 1][1]));
        dark += pixel_at(&after, at, y)[1] < 0.8 * pixel_at(&after, 0, 0)[1];
      }
    assert_true(dark > 100);
    assert_in_range(most, 0, 6);
    close_studio(&in);
  }
}

static double ridge(double x, double z) { return fmax(0, 30 - fabs(x + 40)) + 0 * z; }

TEST(a_ridge_shades_the_plain_behind_it_as_a_heightfield_and_as_a_mesh) {
  fol_heightfield_def field = sample_heightfield("ridge", ridge, 41, 41, 5);
  fol_mesh_def mesh = sample_mesh("ridge", ridge, 40, 200);
  for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
    fol_world *world = fol_world_create(NULL);
    assert_true((as_mesh ? fol_add_mesh(world, &mesh) : fol_add_heightfield(world, &field)).value);
    studio in = open_studio(world, NULL);
    fol_camera camera = {{20, 20, 10}, {10, 0, 0}, 30};
    assert_true(sunlit_share(&in, shot_under((fol_sun){270, 25}, camera)) < 0.75);
    assert_near(sunlit_share(&in, shot_under((fol_sun){270, 38}, camera)), 1, 0.01);
    assert_near(sunlit_share(&in, shot_under((fol_sun){90, 25}, camera)), 1, 0.01);
    close_studio(&in);
  }
  free_heightfield(&field);
  free_mesh(&mesh);
}

static double ramp(double x, double z) { return x + 0 * z; }

TEST(the_sun_lights_what_faces_its_compass_bearing) {
  fol_heightfield_def field = sample_heightfield("ramp", ramp, 5, 5, 2); // faces west
  fol_world *world = fol_world_create(NULL);
  assert_true(fol_add_heightfield(world, &field).value);
  studio in = open_studio(world, NULL);
  fol_camera slope = {{-9, 0, 0}, {0, 0, 0}, 90}, sky = {{-9, 0, 0}, {0, 9, 0}, 90};
  fol_sun west = {270, 30}, east = {90, 30}, night = {90, -30};
  assert_true(middle_of(&in, shot_under(west, slope)) >
              middle_of(&in, shot_under(east, slope)) * 3 / 2);
  assert_true(middle_of(&in, shot_under(west, sky)) > 2 * middle_of(&in, shot_under(night, sky)));
  close_studio(&in);
  free_heightfield(&field);
}

// Of a grey card that is seen from the south, or with `behind` from the north.
static int card_brightness(fol_material material, const uint8_t texel[4], fol_sun sun,
                           bool behind) {
  card grey;
  make_card(&grey, 1, 1);
  uint8_t pixels[4];
  memcpy(pixels, texel, 4);
  grey.model.images = &(fol_image){pixels, 1, 1};
  grey.model.image_count = 1;
  fol_store_floats(material.color, (fol_vec3){0.1, 0.1, 0.1});
  grey.parts[0].material = grey.parts[1].material = material;
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &grey.model);
  int found =
      middle_of(&in, shot_under(sun, (fol_camera){{0, 0.5, behind ? -2 : 2}, {0, 0.5, 0}, 40}));
  close_studio(&in);
  return found;
}

TEST(a_leaf_is_lit_on_both_sides_and_lets_light_through) {
  const uint8_t none[4] = {0};
  fol_material wood = fol_default_material(), leaf = wood, turf = wood;
  leaf.translucency = 0.8f;
  turf.ground_normal = true;
  fol_sun south = {180, 20}, north = {0, 20};
  int lit = card_brightness(wood, none, south, false),
      dark = card_brightness(wood, none, north, false);
  assert_true(lit > 2 * dark);
  assert_near(card_brightness(wood, none, north, true), lit, 6);
  assert_true(card_brightness(leaf, none, north, false) > 2 * dark);
  assert_near(card_brightness(turf, none, south, false), card_brightness(turf, none, north, false),
              6);
}

TEST(normal_and_roughness_maps_are_read_as_gltf_has_them) {
  const uint8_t east[4] = {218, 128, 218, 255}, up[4] = {128, 218, 218, 255},
                glossy[4] = {255, 90, 255, 255};
  fol_material bumpy = fol_default_material(), shiny = bumpy;
  bumpy.normal_map = shiny.roughness_map = 0;
  assert_true(card_brightness(bumpy, east, (fol_sun){120, 10}, false) >
              1.5 * card_brightness(bumpy, east, (fol_sun){240, 10}, false));
  fol_sun high = {180, 75}, level = {180, 8};
  assert_true(card_brightness(bumpy, up, high, false) >
              1.3 * card_brightness(fol_default_material(), up, high, false));
  assert_true(card_brightness(shiny, glossy, level, false) >
              1.2 * card_brightness(fol_default_material(), up, level, false));
}

TEST(a_corner_is_darker_for_ambient_occlusion_and_open_ground_is_not) {
  card wall;
  make_card(&wall, 8, 3);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &wall.model);
  for (int open = 0; open < 2; open++) {
    double z = open ? 6 : 0.1;
    fol_picture_def def = shot_under((fol_sun){0, -2}, (fol_camera){{0, 4, z + 4}, {0, 0, z}, 50});
    def.samples = 8;
    double with = middle_of(&in, def);
    def.occlusion = false;
    assert_true(open ? with >= middle_of(&in, def) - 1 : with < 0.93 * middle_of(&in, def));
  }
  close_studio(&in);
}

TEST(an_image_lies_over_its_surface_with_north_at_the_top) {
  uint8_t quarters[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 255}},
                               {{0, 0, 255, 255}, {0, 0, 0, 255}}};
  fol_heightfield_def field = sample_heightfield("field", flat, 11, 11, 2);
  fol_mesh_def mesh = sample_mesh("mesh", flat, 2, 20);
  for (int as_mesh = 0; as_mesh < 2; as_mesh++) {
    fol_world *world = fol_world_create(NULL);
    fol_ground_image image = {as_mesh ? fol_add_mesh(world, &mesh)
                                      : fol_add_heightfield(world, &field),
                              {&quarters[0][0][0], 2, 2}};
    studio in = open_studio_with(
        world, (fol_renderer_def){.ground_images = &image, .ground_image_count = 1});
    fol_picture picture = shoot(&in, (fol_camera){{0, 10, 0}, {0, 0, 0}, 90});
    for (size_t i = 0; i < 3; i++) {
      const uint8_t *pixel = pixel_at(&picture, i % 2 ? SIZE - 9 : 9, i / 2 ? SIZE - 9 : 9);
      assert_true(pixel[i] > 150 && pixel[(i + 1) % 3] < 40 && pixel[(i + 2) % 3] < 40);
    }
    close_studio(&in);
  }
  free_heightfield(&field);
  free_mesh(&mesh);
}

static double greenness(const fol_picture *picture, size_t left) {
  double red = 0, green = 0;
  for (size_t y = 0; y < SIZE; y++)
    for (size_t x = left; x < left + SIZE / 4; x++) {
      red += pixel_at(picture, x, y)[0];
      green += pixel_at(picture, x, y)[1];
    }
  return green / red;
}

TEST(the_ground_shows_where_grass_grows_far_past_its_cull_distance_and_follows_edits) {
  specimen grass;
  make_specimen(&grass, "builtin:grass");
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = hardy_species("grass", 20);
  fol_volume_def east = square_volume(&species.name, 500, 0, 500),
                 west = square_volume(&species.name, -500, 0, 500);
  assert_true(fol_add_species(world, &species).value);
  fol_volume_id meadow = fol_add_volume(world, &east);
  studio in = open_studio(world, &grass.model);
  for (int moved = 0; moved < 2; moved++) {
    fol_picture picture = shoot(&in, (fol_camera){{0, 400, 0}, {0, 0, 0}, 60});
    assert_int_equal(picture.stats.visible_plants, 0);
    assert_true(greenness(&picture, moved ? 0 : SIZE * 3 / 4) >
                1.1 * greenness(&picture, moved ? SIZE * 3 / 4 : 0));
    assert_true(fol_replace_volume(world, meadow, &west));
  }
  close_studio(&in);
  free_specimen(&grass);
}
int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tree_off_screen_shades_the_ground_on_screen_unless_it_casts_no_shadow),
      cmocka_unit_test(a_tree_casts_whatever_the_shadow_distance_beyond_it),
      cmocka_unit_test(shadows_keep_still_as_the_camera_moves),
      cmocka_unit_test(a_ridge_shades_the_plain_behind_it_as_a_heightfield_and_as_a_mesh),
      cmocka_unit_test(the_sun_lights_what_faces_its_compass_bearing),
      cmocka_unit_test(a_leaf_is_lit_on_both_sides_and_lets_light_through),
      cmocka_unit_test(normal_and_roughness_maps_are_read_as_gltf_has_them),
      cmocka_unit_test(a_corner_is_darker_for_ambient_occlusion_and_open_ground_is_not),
      cmocka_unit_test(an_image_lies_over_its_surface_with_north_at_the_top),
      cmocka_unit_test(
          the_ground_shows_where_grass_grows_far_past_its_cull_distance_and_follows_edits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
