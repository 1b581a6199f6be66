// Levels of detail, impostors and blades: a plant looks the same across each change, and none pops.
#include "foliage/files.h"
#include "vulkan/studio.h"

#include <limits.h>
#include <stdio.h>

typedef struct measure {
  double area;     // pixels
  double color[3]; // the sRGB value of the mean light
  fol_picture_stats stats;
} measure;

static double diagonal_of(const fol_model *model, double middle[3]) {
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  for (int axis = 0; axis < 3; axis++) middle[axis] = (min[axis] + max[axis]) / 2;
  return fol_length(fol_sub(fol_vec3_of_floats(max), fol_vec3_of_floats(min)));
}

// From several sides, where the model's diagonal is `pixels` long. `detail` then picks the level.
static measure measure_plant(const studio *in, const fol_model *model, double pixels,
                             float detail) {
  int sides = (int)FOL_CLAMP(40000 / (pixels * pixels), 4, 48); // enough pixels to count
  double middle[3], diagonal = diagonal_of(model, middle), distance = 8 * diagonal;
  measure found = {0};
  for (int side = 0; side < sides; side++) {
    double bearing = 20 + 83 * side, rise = 4 + 4.5 * pow(side % 4, 2);
    fol_vec3 eye = fol_add(fol_vec3_of(middle),
                           fol_scale((fol_vec3){fol_sin_degrees(bearing) * fol_cos_degrees(rise),
                                                fol_sin_degrees(rise),
                                                fol_cos_degrees(bearing) * fol_cos_degrees(rise)},
                                     distance));
    fol_picture_def def =
        shot_from((fol_camera){{eye.x, eye.y, eye.z}, {middle[0], middle[1], middle[2]}, 7.153f});
    def.width = def.height = (uint32_t)pixels;
    def.detail = detail;
    def.shadow_size = 512;
    def.shadow_distance = (float)(1.2 * distance);
    fol_picture picture = take(in, def);
    for (size_t i = 0; i < (size_t)def.width * def.height; i++) {
      if (!picture.species[i]) continue;
      found.area++;
      for (size_t k = 0; k < 3; k++) found.color[k] += pow(picture.image.pixels[4 * i + k], 2.2);
    }
    found.stats = picture.stats;
  }
  for (int k = 0; k < 3; k++) found.color[k] = pow(found.color[k] / found.area, 1 / 2.2);
  return found;
}

// The largest change of area or colour, as a share.
static double report_change(const char *path, uint32_t level, const char *against, measure from,
                            measure to) {
  double area = to.area / from.area - 1, apart = 0, size = 0;
  for (int k = 0; k < 3; k++) {
    apart += pow(to.color[k] - from.color[k], 2);
    size += pow(from.color[k], 2);
  }
  double color = sqrt(apart / size) * (to.color[1] < from.color[1] ? -1 : 1);
  print_message("%s, level %u against %s: area %+.1f%%, colour %+.1f%%\n", path, level, against,
                100 * area, 100 * color);
  return fmax(fabs(area), fabs(color));
}

// Far above a ground that neither hides nor shades it.
static studio open_for(specimen *one, fol_look look) {
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def far_off = sample_heightfield("far off", flat, 2, 2, 1);
  far_off.position[1] = -9000;
  fol_species_def species = hardy_species("lone", 0);
  species.cull_distance = 1e6f;
  fol_pose pose = fol_default_pose((double[]){0, 0, 0});
  pose.level = true;
  look.species = fol_add_species(world, &species);
  assert_true(fol_add_heightfield(world, &far_off).value &&
              fol_plant_by_hand(world, look.species, &pose, &(uint64_t){0}));
  free_heightfield(&far_off);
  look.model = &one->model;
  look.levels = &one->levels;
  return open_studio_with(world, (fol_renderer_def){&look, .look_count = 1});
}

static double worst_change(const char *path) {
  specimen one;
  make_specimen(&one, path);
  studio in = open_for(&one, (fol_look){0});
  const fol_levels *levels = &one.levels;
  double worst = 0;
  for (uint32_t level = 1; level <= levels->count + (levels->impostor.frames > 0); level++) {
    bool impostor = level > levels->count;
    float pixels = impostor ? levels->impostor_pixels : levels->pixels[level - 1],
          shown = fminf(pixels, 256);
    measure finer = measure_plant(&in, &one.model, shown, 1.15f * pixels / shown);
    measure coarser = measure_plant(&in, &one.model, shown, 0.88f * pixels / shown);
    assert_true(coarser.stats.triangles < finer.stats.triangles &&
                coarser.stats.impostors == impostor);
    assert_true(finer.stats.meshes == 1 && coarser.stats.meshes == !impostor);
    worst = fmax(worst, report_change(path, level, "the last", finer, coarser));
    if (impostor)
      worst = fmax(worst, report_change(path, level, "the first",
                                        measure_plant(&in, &one.model, shown, 1000), coarser));
  }
  close_studio(&in);
  free_specimen(&one);
  return worst;
}

TEST(built_in_plants_keep_their_area_and_colour_from_level_to_level) {
  const char *paths[] = {"builtin:flower",    "builtin:fern", "builtin:bush",  "builtin:conifer",
                         "builtin:broadleaf", "builtin:rock", "builtin:birch", "builtin:lupin"};
  double worst = 0;
  for (size_t i = 0; i < FOL_COUNT_OF(paths); i++) worst = fmax(worst, worst_change(paths[i]));
  assert_near(worst, 0, 0.1);
}

TEST(real_plants_keep_their_area_and_colour_from_level_to_level) {
  const char *names[] = {"assembled/birch/scene.gltf",
                         "assembled/broadleaf_medium.glb",
                         "assembled/bush_obj/bush.obj",
                         "assembled/flower_clump.glb",
                         "assembled/grass_clump.glb",
                         "assembled/mossy_rock_01.glb",
                         "broadleaf_sanchez/scene.gltf",
                         "daisy_bush/scene.gltf",
                         "kenney/grass.glb",
                         "kenney/tree_pineRoundA.glb",
                         "pine_evolveduk/scene.gltf",
                         "quaternius/PineTree_1.obj",
                         "quaternius/PineTree_1.fbx",
                         "rytelier_tree_3lods_untextured.glb"};
  const char *data = getenv("FOLIAGE_TEST_DATA");
  if (!data) skip();
  double worst = 0;
  for (size_t i = 0; i < FOL_COUNT_OF(names); i++) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/plants/%s", data, names[i]);
    worst = fmax(worst, worst_change(path));
  }
  assert_near(worst, 0, 0.1);
}

typedef struct extent {
  double width, height; // pixels
} extent;

static extent extent_of(const fol_picture *picture) {
  size_t left = SIZE, right = 0, top = SIZE, bottom = 0;
  for (size_t i = 0; i < PIXELS; i++) {
    if (!picture->species[i]) continue;
    left = FOL_MIN(left, i % SIZE);
    right = FOL_MAX(right, i % SIZE + 1);
    top = FOL_MIN(top, i / SIZE);
    bottom = FOL_MAX(bottom, i / SIZE + 1);
  }
  return (extent){(double)(right - left), (double)(bottom - top)};
}

TEST(an_impostor_takes_the_billboard_size_that_it_is_given) {
  specimen rock;
  make_specimen(&rock, "builtin:rock");
  float min[3], max[3];
  fol_get_model_bounds(&rock.model, min, max);
  studio in = open_for(&rock, (fol_look){.billboard_height = 6, .billboard_aspect = 0.5f});
  bool wide_in_x = max[0] - min[0] > max[2] - min[2];
  fol_picture_def def = shot_from((fol_camera){
      {wide_in_x ? 0 : 110, 2, wide_in_x ? 110 : 0}, {0, 2, 0}, 5}); // 10 pixels a metre
  fol_picture picture = take(&in, def);
  assert_int_equal(picture.stats.impostors, 1);
  assert_near(extent_of(&picture).height, 60, 5);
  assert_near(extent_of(&picture).width, 30, 4);
  close_studio(&in);
  free_specimen(&rock);
}

TEST(a_plant_neither_blinks_between_levels_nor_pops_at_its_cull_distance) {
  card near, far;
  make_card(&near, 1, 1);
  make_card(&far, 1, 1);
  for (int i = 0; i < 2; i++) far.parts[i].material.color[1] = 1;
  fol_levels levels = {{far.model}, {(float)(sqrt(2) * SIZE / 4)}, .count = 1}; // at 2 m, under 90°
  fol_plant plant;
  fol_world *world = lone_plant(NULL, 0, 0, &plant);
  set_rule(world, plant.species, cull_distance, 3);
  fol_look look = {plant.species, &near.model, .levels = &levels};
  studio in = open_studio_with(world, (fol_renderer_def){&look, .look_count = 1});
  double last_red = 1, last_cover = 1;
  for (int step = 0; step < 66; step++) {
    double distance = 1.807 + 0.02 * step, z = sqrt(distance * distance - 0.25);
    fol_picture picture = shoot(&in, (fol_camera){{0, 0.5, z}, {0, 0.5, 0}, 90});
    if (fabs(remainder(SIZE / 4.0 / z, 1)) > 0.49) continue; // its edges are on pixels' centres
    double side = 2 * floor(SIZE / 4.0 / z + 0.5),
           cover = count_plant_pixels(&picture) / (side * side);
    double red = count_red_plants(&picture) / (side * side);
    assert_near(cover, distance < 2.7 ? 1 : last_cover, distance < 2.7 ? 0 : 0.13);
    assert_near(red, last_red, 0.16);
    last_red = red;
    last_cover = cover;
  }
  assert_true(last_red == 0 && last_cover == 0);
  close_studio(&in);
}

static studio open_lawn(specimen *grass, float cull_distance) {
  make_specimen(grass, "builtin:grass");
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = hardy_species("grass", 20);
  species.cull_distance = cull_distance;
  grow(world, species, 500);
  return open_studio(world, &grass->model);
}

TEST(far_tufts_have_fewer_blades_and_cover_as_much) {
  specimen grass;
  studio in = open_lawn(&grass, 100);
  set_rule(in.world, fol_find_species(in.world, "grass"), density, 1);
  fol_picture_def def = shot_from((fol_camera){{0, 6, 12}, {0, 0, 0}, 25});
  def.shadow_distance = 0;
  def.width = def.height = 256;
  def.detail = 16;
  fol_picture picture = take(&in, def);
  double area = count_plant_pixels(&picture), triangles = (double)picture.stats.triangles;
  for (int halvings = 1; halvings <= 6; halvings++) {
    def.detail /= 2;
    picture = take(&in, def);
    assert_near(count_plant_pixels(&picture) / area, 1, 0.12);
  }
  assert_true((double)picture.stats.triangles < triangles / 20);
  close_studio(&in);
  free_specimen(&grass);
}

// The same ground with its blades, and without them for a shorter cull distance.
TEST(no_ring_shows_where_the_grass_ends) {
  specimen grass;
  studio in = open_lawn(&grass, 40);
  static print with;
  for (int sun = 0; sun < 3; sun++) {
    fol_picture_def def = shot_from((fol_camera){{0, 8, 0}, {0, 0, -22}, 35});
    def.sun.azimuth = 90.0f * (float)sun;
    def.shadow_size = 512;
    def.samples = 2;
    set_rule(in.world, fol_find_species(in.world, "grass"), cull_distance, 40);
    keep_print(&with, take(&in, def));
    set_rule(in.world, fol_find_species(in.world, "grass"), cull_distance, 1);
    fol_picture without = take(&in, def);
    for (size_t band = 0; band < SIZE; band += 6) {
      double change = 0, all = 0, depth = with.depths[(band + 3) * SIZE];
      for (size_t i = band * SIZE; i < (band + 6) * SIZE; i++) {
        change += with.colors[i][1] - without.image.pixels[4 * i + 1];
        all += without.image.pixels[4 * i + 1];
      }
      assert_near(change / all, 0, depth > 30 ? 0.03 : 0.15);
    }
  }
  close_studio(&in);
  free_specimen(&grass);
}
int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(built_in_plants_keep_their_area_and_colour_from_level_to_level),
      cmocka_unit_test(real_plants_keep_their_area_and_colour_from_level_to_level),
      cmocka_unit_test(an_impostor_takes_the_billboard_size_that_it_is_given),
      cmocka_unit_test(a_plant_neither_blinks_between_levels_nor_pops_at_its_cull_distance),
      cmocka_unit_test(far_tufts_have_fewer_blades_and_cover_as_much),
      cmocka_unit_test(no_ring_shows_where_the_grass_ends),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
