// Culling and drawing, judged by what the picture must show and not by stored pictures.
#include "vulkan/studio.h"

static size_t count_in_view(fol_world *world, const plant_set *plants, const fol_camera *camera,
                            double margin) {
  fol_vec3 eye = fol_vec3_of(camera->eye);
  fol_vec3 forward = fol_normalize(fol_sub(fol_vec3_of(camera->look_at), eye));
  fol_vec3 right = fol_normalize(fol_cross(forward, (fol_vec3){0, 1, 0}));
  double half =
      atan(tan(camera->fov * FOL_PI / 360) * (SIZE + 2) / SIZE); // a pixel over, for jitter
  size_t count = 0;
  for (const fol_plant *plant = plants->items; plant < plants->items + plants->count; plant++) {
    fol_vec3 foot = fol_sub(fol_vec3_of(plant->position), eye);
    bool leans = fol_get_species(world, plant->species)->align_to_surface;
    fol_vec3 center = fol_add(foot, (fol_vec3){0, leans ? 0 : plant->scale / 2, 0});
    double aside =
        fmax(fabs(fol_dot(center, right)), fabs(fol_dot(center, fol_cross(forward, right))));
    double ahead = fol_dot(center, forward),
           outside = fmax(aside * cos(half) - ahead * sin(half), -ahead);
    count += outside <= sqrt(leans ? 1.25 : 0.5) * plant->scale + margin &&
             fol_length(foot) <= fol_get_species(world, plant->species)->cull_distance + margin;
  }
  return count;
}

TEST(culling_keeps_the_plants_that_a_test_of_each_would) {
  card red;
  make_card(&red, 1, 1);
  uint64_t seen = 0;
  for (uint64_t seed = 40; seed < 46; seed++) {
    rules made = random_rules(seed);
    dice random = {seed, 1000};
    for (int i = 0; i < RULES_SPECIES; i++) {
      made.species[i].cull_distance = 15.0f * (float)(i + 1);
      made.species[i].wind_influence = 0;
    }
    studio in = open_studio(build_world(&made, NULL, false), &red.model);
    plant_set plants = collect(in.world);
    for (int view = 0; view < 5; view++) {
      fol_camera camera = {.fov = (float)roll(&random, 10, 120)};
      for (int axis = 0; axis < 3; axis++) {
        camera.eye[axis] = made.center[axis] + roll(&random, -1, 1) * (axis == 1 ? 8 : 30);
        camera.look_at[axis] = made.center[axis] + roll(&random, -10, 10);
      }
      fol_picture picture = shoot(&in, camera);
      assert_in_range(picture.stats.visible_plants,
                      count_in_view(in.world, &plants, &camera, -0.001),
                      count_in_view(in.world, &plants, &camera, 0.004));
      assert_int_equal(picture.stats.draws, 1); // three species, but one model
      seen += picture.stats.visible_plants;
    }
    free(plants.items);
    close_studio(&in);
    free_rules(&made);
  }
  assert_true(seen > 5000);
}

// One unturned plant of the rules, at scale 1.
static fol_world *lone_by_rule(const fol_heightfield_def *field, fol_plant *plant) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = hardy_species("card", 1);
  species.min_scale = species.max_scale = 1;
  species.random_yaw = false;
  fol_volume_def volume = square_volume(&species.name, 0.5, 0.5, 0.5);
  assert_true((!field || fol_add_heightfield(world, field).value) &&
              fol_add_species(world, &species).value);
  fol_plant_list list;
  assert_true(fol_read_volume(world, fol_add_volume(world, &volume), &list) && list.count == 1);
  *plant = list.plants[0];
  return world;
}

// From 1 m south at 90°, so that the card fills the middle half of the picture each way.
static fol_camera facing(const fol_plant *plant) {
  const double *at = plant->position;
  return (fol_camera){{at[0], at[1] + 0.5, at[2] + 1}, {at[0], at[1] + 0.5, at[2]}, 90};
}

TEST(a_plant_covers_just_its_own_pixels_near_and_far_from_the_origin) {
  card red;
  make_card(&red, 1, 1);
  for (int far = 0; far < 2; far++) {
    fol_plant plant;
    studio in = open_studio(lone_plant(NULL, far * 5e6, 0, &plant), &red.model);
    fol_picture picture = shoot(&in, facing(&plant));
    assert_int_equal(count_plant_pixels(&picture), PIXELS / 4);
    assert_true(shows_plant(&picture, SIZE / 4, SIZE / 4));
    assert_true(picture.depths[0] == INFINITY && picture.depths[PIXELS - 1] < 1);
    assert_near(picture.depths[PIXELS / 2 + SIZE / 2], 1, 0.001);
    assert_int_equal(fol_gpu_get_stats(in.gpu).generated_cells, 1);
    shoot(&in, facing(&plant));
    assert_int_equal(fol_gpu_get_stats(in.gpu).generated_cells, 0);
    close_studio(&in);
  }
}

TEST(a_texture_colours_a_plant_and_its_alpha_cuts_it_out) {
  card cut;
  make_card(&cut, 1, 1);
  uint8_t pixels[40][40][4] = {0};
  for (int y = 0; y < 20; y++) // the top left quarter
    for (int x = 0; x < 20; x++) pixels[y][x][0] = pixels[y][x][3] = 255;
  cut.model.images = &(fol_image){&pixels[0][0][0], 40, 40};
  cut.model.image_count = 1;
  for (int i = 0; i < 2; i++) {
    cut.parts[i].material.texture = 0;
    cut.parts[i].material.alpha_cutoff = 0.5f;
  }
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &cut.model);
  fol_picture picture = shoot(&in, facing(&plant));
  assert_near(count_red_plants(&picture), PIXELS / 16.0, SIZE / 2.0);
  assert_true(shows_plant(&picture, SIZE * 3 / 8, SIZE * 3 / 8));
  assert_false(shows_plant(&picture, SIZE * 5 / 8, SIZE * 3 / 8));
  close_studio(&in);
}

TEST(each_variant_wears_its_own_look_and_tint_colours_it) {
  card red, white;
  make_card(&red, 1, 1);
  make_card(&white, 1, 1);
  for (int i = 0; i < 2; i++)
    white.parts[i].material.color[1] = white.parts[i].material.color[2] = 1;
  for (uint32_t i = 0; i < 6; i++) {
    bool tinted = i / 2 == 1, by_hand = i / 2 == 2;
    fol_plant plant;
    fol_world *world = lone_by_rule(NULL, &plant);
    fol_species_def species = *fol_get_species(world, plant.species);
    species.variant_count = 2;
    species.variant_weights[by_hand ? 1 - i % 2 : i % 2] = 1;
    for (int end = 0; tinted && end < 2; end++) species.tints[end][1] = species.tints[end][2] = 0;
    fol_pose pose;
    assert_true(fol_replace_species(world, plant.species, &species) &&
                fol_get_pose(world, plant.id, &pose));
    pose.variant = i % 2;
    assert_true(!by_hand || fol_set_pose(world, plant.id, &pose));
    const fol_look looks[] = {{plant.species, &red.model, .variant = 0},
                              {plant.species, &white.model, .variant = 1}};
    studio in = open_studio_with(world, (fol_renderer_def){looks, .look_count = 2});
    fol_picture picture = shoot(&in, facing(&plant));

    assert_near(count_red_plants(&picture), i % 2 == 0 || tinted ? PIXELS / 4.0 : 0, SIZE);
    close_studio(&in);
  }
}

static double ramp(double x, double z) { return x + 0 * z; }

TEST(a_plant_leans_with_the_ground) {
  card red;
  make_card(&red, 1, 1);
  fol_heightfield_def field = sample_heightfield("ramp", ramp, 5, 5, 2);
  fol_plant plant;
  studio in = open_studio(lone_by_rule(&field, &plant), &red.model);
  fol_picture picture = shoot(&in, facing(&plant));
  assert_near(count_plant_pixels(&picture), PIXELS / 4.0, SIZE);
  assert_true(shows_plant(&picture, SIZE / 8, SIZE / 2));
  assert_false(shows_plant(&picture, SIZE * 11 / 16, SIZE * 5 / 16));
  close_studio(&in);
  free_heightfield(&field);
}

// Seen from straight above, specks just over their plants' feet show and those just under do not.
static int specks_showing(fol_world *world, const double center[3], float lift) {
  card speck;
  make_card(&speck, 1, 1);
  for (int i = 0; i < 4; i++) {
    float *at = speck.vertices[i].position;
    fol_store_floats(at, (fol_vec3){0.2 * at[0], lift, 0.2 * (at[1] - 0.5)});
  }
  studio in = open_studio(world, &speck.model);
  const double *at = center;
  fol_picture picture =
      shoot(&in, (fol_camera){{at[0] + 5, at[1] + 60, at[2] + 9}, {at[0], at[1], at[2]}, 30});
  int count = count_plant_pixels(&picture);
  close_studio(&in);
  return count;
}

TEST(the_ground_that_is_drawn_is_the_one_that_plants_stand_on) {
  static const uint64_t seeds[] = {1, 5, 9, 13, 6}; // each interpolation, and a mesh
  for (size_t i = 0; i < FOL_COUNT_OF(seeds); i++) {
    rules made = random_rules(seeds[i]);
    free((void *)made.mesh.normals);
    made.mesh.normals = NULL;
    memset(made.mesh.rotation, 0, sizeof made.mesh.rotation);
    for (int s = 0; s < RULES_SPECIES; s++)
      made.species[s] = hardy_species(made.species[s].name, 2);
    for (int v = 1; v < RULES_VOLUMES; v++) made.volumes[v].enabled = false;
    int over = specks_showing(build_world(&made, NULL, false), made.center, 0.01f);
    int under = specks_showing(build_world(&made, NULL, false), made.center, -0.01f);
    assert_true(over > 500 && under < over / 20);
    free_rules(&made);
  }
}

TEST(sculpted_ground_is_drawn_as_a_new_world_would_draw_it) {
  rules made = random_rules(5);
  dice random = {5, 1000};
  card red;
  make_card(&red, 1, 1);
  const double *at = made.center;
  fol_camera camera = {{at[0] + 40, at[1] + 25, at[2]}, {at[0], at[1], at[2]}, 70};
  studio edited = open_studio(build_world(&made, NULL, false), &red.model);
  for (int round = 0; round < 2; round++) {
    int before = count_sky((fol_picture[]){shoot(&edited, camera)});
    for (int i = 0; i < (round ? 100 : 2); i++) sculpt_at_random(&made, &random, edited.world);
    studio fresh = open_studio(build_world(&made, NULL, false), &red.model);
    fol_picture mended = shoot(&edited, camera), expected = shoot(&fresh, camera);
    assert_int_not_equal(count_sky(&mended), before);
    assert_int_equal(count_sky(&mended), count_sky(&expected));
    assert_int_equal(count_plant_pixels(&mended), count_plant_pixels(&expected));
    close_studio(&fresh);
  }
  close_studio(&edited);
  free_rules(&made);
}

TEST(the_sky_shows_through_a_hole_and_nowhere_else) {
  fol_heightfield_def field = sample_heightfield("field", flat, 41, 41, 1);
  ((float *)field.heights)[20 * 41 + 20] = NAN;
  fol_world *world = fol_world_create(NULL);
  assert_true(fol_add_heightfield(world, &field).value);
  studio in = open_studio(world, NULL);
  fol_picture picture = shoot(&in, (fol_camera){{0, 8, 0}, {0, 0, 0}, 90});
  assert_int_equal(count_sky(&picture), PIXELS / 64);
  close_studio(&in);
  free_heightfield(&field);
}

TEST(each_pixel_names_a_plant_that_stands_where_it_shows) {
  card speck;
  make_card(&speck, 0.3f, 0.3f);
  int named = 0;
  for (uint64_t seed = 44; seed < 48; seed++) {
    rules made = random_rules(seed);
    studio in = open_studio(build_world(&made, NULL, false), &speck.model);
    plant_set plants = collect(in.world);
    sort_by_id(&plants);
    const double *at = made.center;
    fol_camera camera = {{at[0] + 12, at[1] + 12, at[2] + 12}, {at[0], at[1], at[2]}, 50};
    fol_vec3 forward = fol_normalize((fol_vec3){-1, -1, -1});
    fol_picture picture = shoot(&in, camera);
    for (size_t i = 0; i < PIXELS; i++) {
      if (!picture.species[i]) continue;
      const fol_plant *plant = plant_with_id(&plants, picture.plants[i]);
      assert_true(plant && plant->species.value == picture.species[i]);
      assert_near(picture.depths[i],
                  fol_dot(fol_sub(fol_vec3_of(plant->position), fol_vec3_of(camera.eye)), forward),
                  0.35 * plant->scale);
      named++;
    }
    free(plants.items);
    close_studio(&in);
    free_rules(&made);
  }
  assert_true(named > 500);
}

TEST(bad_pictures_and_models_get_an_error_that_names_the_field) {
  card red;
  make_card(&red, 1, 1);
  fol_plant plant;
  studio in = open_studio(lone_plant(NULL, 0, 0, &plant), &red.model);
  fol_picture_def defs[4];
  for (int i = 0; i < 4; i++) defs[i] = fol_default_picture();
  defs[0].width = 0;
  defs[1].camera.eye[0] = NAN;
  defs[2].camera.fov = 180;
  memcpy(defs[3].camera.look_at, defs[3].camera.eye, sizeof defs[3].camera.eye);
  static const char *const fields[] = {"width", "eye", "fov", "look_at"};
  fol_error error;
  for (int i = 0; i < 4; i++) {
    assert_false(fol_render(in.renderer, &defs[i], &(fol_picture){0}, &error));
    assert_string_equal(error.field, fields[i]);
  }
  red.indices[5] = 4;
  fol_look look = {plant.species, &red.model, .variant = 0};
  assert_null(fol_renderer_create(in.gpu, &(fol_renderer_def){&look, .look_count = 1}, &error));
  assert_string_equal(error.field, "indices");
  close_studio(&in);
}

TEST(guides_show_levels_slope_and_a_ring_and_culling_can_be_frozen) {
  card white;
  make_card(&white, 1, 1);
  for (int i = 0; i < 2; i++) white.parts[i].material = fol_default_material();
  fol_heightfield_def field = sample_heightfield("field", flat, 41, 41, 1);
  fol_plant plant;
  studio in = open_studio(lone_plant(&field, 0, 0, &plant), &white.model);
  fol_picture_def def = shot_from(facing(&plant));
  def.guides.overlay = FOL_OVERLAY_LEVELS;
  assert_int_equal(count_red_plants((fol_picture[]){take(&in, def)}), PIXELS / 4);
  def.guides = (fol_guides){.frozen = &(fol_camera){{0, 1, 9}, {0, 1, 19}, 60}};
  assert_int_equal(take(&in, def).stats.visible_plants, 0);
  def.guides.frozen = &(fol_camera){{30, 1, 30}, {0, 0, 0}, 10};
  assert_int_equal(count_plant_pixels((fol_picture[]){take(&in, def)}), PIXELS / 4);

  def = shot_from((fol_camera){{9, 8, 9}, {9, 0, 9}, 90});
  def.guides = (fol_guides){FOL_OVERLAY_SLOPE, .ring_center = {9, 0, 9}, .ring_radius = 4,
                            .ring_color = {1, 0, 0}};
  fol_picture picture = take(&in, def);
  const uint8_t *level = pixel_at(&picture, SIZE / 2, SIZE / 2),
                *ring = pixel_at(&picture, SIZE / 4, SIZE / 2);
  assert_true(level[2] > 1.5 * level[0] && ring[0] > 200 && ring[2] < 50);
  close_studio(&in);
  free_heightfield(&field);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(culling_keeps_the_plants_that_a_test_of_each_would),
      cmocka_unit_test(a_plant_covers_just_its_own_pixels_near_and_far_from_the_origin),
      cmocka_unit_test(a_texture_colours_a_plant_and_its_alpha_cuts_it_out),
      cmocka_unit_test(each_variant_wears_its_own_look_and_tint_colours_it),
      cmocka_unit_test(a_plant_leans_with_the_ground),
      cmocka_unit_test(the_ground_that_is_drawn_is_the_one_that_plants_stand_on),
      cmocka_unit_test(sculpted_ground_is_drawn_as_a_new_world_would_draw_it),
      cmocka_unit_test(the_sky_shows_through_a_hole_and_nowhere_else),
      cmocka_unit_test(each_pixel_names_a_plant_that_stands_where_it_shows),
      cmocka_unit_test(bad_pictures_and_models_get_an_error_that_names_the_field),
      cmocka_unit_test(guides_show_levels_slope_and_a_ring_and_culling_can_be_frozen),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
