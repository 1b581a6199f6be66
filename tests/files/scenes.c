// What the keys of a scene file mean.
#include "files/scene_fixtures.h"

#include <sys/stat.h>

static const fol_model *get_model(fol_scene *scene, const char *name) {
  fol_error error;
  assert_ok(fol_scene_load_models(scene, &error), error);
  const fol_model *model =
      fol_scene_model(scene, fol_find_species(fol_scene_world(scene), name), 0);
  assert_non_null(model);
  return model;
}

static const fol_volume_def *get_volume(const fol_scene *scene) {
  fol_volume_id volume;
  fol_list_volumes(fol_scene_world(scene), &volume, 1);
  return fol_get_volume(fol_scene_world(scene), volume);
}

TEST(every_key_of_a_species_reaches_the_world) {
  fol_scene *scene = load_scene(
      "species:\n  grass: {mesh: card.obj, density: 2.5, per_triangle: 7, min_scale: .5,\n"
      "    max_scale: 3, min_slope: 4, max_slope: 50, min_altitude: -6, max_altitude: 7e2,\n"
      "    align_to_surface: false, random_yaw: No, cast_shadows: off, wind_influence: 0,\n"
      "    cull_distance: 80, billboard_height: 9, billboard_aspect: 0.25}\n" MEADOW);
  const fol_species_def *def = get_species(scene, "grass");
  assert_string_equal(def->mesh, "card.obj");
  assert_true(def->density == 2.5f && def->per_triangle == 7);
  assert_true(def->min_scale == 0.5f && def->max_scale == 3);
  assert_true(def->min_slope == 4 && def->max_slope == 50);
  assert_true(def->min_altitude == -6 && def->max_altitude == 700);
  assert_false(def->align_to_surface || def->random_yaw || def->cast_shadows);
  assert_true(def->wind_influence == 0 && def->cull_distance == 80);
  assert_true(def->billboard_height == 9 && def->billboard_aspect == 0.25f);
  fol_scene_destroy(scene);
}

#define RAMP "surfaces: {ramp: {heightmap: ramp.png, height_range: [0, 1]}}\n"

TEST(every_key_of_a_volume_the_sun_and_the_camera_is_kept) {
  fol_scene *scene = load_scene(
      RAMP GRASS
      "volumes:\n  a: {species: grass, surfaces: [ramp], center: [1, 2, 3],\n"
      "    half_extents: [4, 5, 6], seed: 4294967295, density_scale: 0.5, min_slope: 1,\n"
      "    max_slope: 2, min_altitude: 3, max_altitude: 4, enabled: false}\n"
      "sun: {elevation: 10}\ncamera: {eye: [0, 2, 10], look_at: [0, 1, 0], fov: 45}\n");
  const fol_volume_def *def = get_volume(scene);
  assert_string_equal(def->species[0], "grass");
  assert_string_equal(def->surfaces[0], "ramp");
  assert_true(def->center[1] == 2 && def->center[2] == 3 && def->half_extents[1] == 5);
  assert_true(def->seed == UINT32_MAX && def->density_scale == 0.5f && !def->enabled);
  assert_true(def->min_slope == 1 && def->max_slope == 2);
  assert_true(def->min_altitude == 3 && def->max_altitude == 4);
  assert_true(fol_scene_sun(scene).azimuth == 135 && fol_scene_sun(scene).elevation == 10);
  fol_camera camera;
  assert_true(fol_scene_camera(scene, NULL, (double[]){7, 8, 9}, &camera, &(fol_error){0}));
  assert_true(camera.eye[2] == 10 && camera.look_at[2] == 9 && camera.fov == 45);
  fol_scene_destroy(scene);
}

TEST(a_volumes_size_defaults_to_its_surfaces_or_to_100_metres) {
  const struct {
    const char *scene;
    double half_x, half_z, center_z;
  } cases[] = {
      {GRASS MEADOW, 50, 50, 0},
      {RAMP GRASS MEADOW, INFINITY, INFINITY, 0},
      {RAMP GRASS "volumes: {a: {species: [grass], align_to_terrain: false}}", 50, 50, 0},
      {RAMP GRASS "volumes: {a: {species: [grass], center: [1, 2]}}", 50, 50, 2},
      {RAMP GRASS "volumes: {a: {species: [grass], half_extents: [3, 4]}}", 3, 4, 0},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    fol_scene *scene = load_scene(cases[i].scene);
    const fol_volume_def *def = get_volume(scene);
    assert_true(def->half_extents[0] == cases[i].half_x && def->half_extents[2] == cases[i].half_z);
    assert_true(isinf(def->half_extents[1]) && def->center[2] == cases[i].center_z);
    fol_scene_destroy(scene);
  }
}

TEST(a_heightmap_is_scaled_by_its_range_and_centred_on_its_position) {
  fol_scene *scene = load_scene("surfaces:\n  ramp: {heightmap: ramp.png, height_range: [10, 20],\n"
                                "    cell_size: [10, 30], position: [100, 5, 0],\n"
                                "    interpolation: alternating}\n" GRASS MEADOW);
  fol_plant_list list = read_plants(scene);
  assert_near(list.count, 20 * 30, 30);
  for (size_t i = 0; i < list.count; i++) {
    const double *at = list.plants[i].position;
    assert_true(fabs(at[0] - 100) <= 10 && fabs(at[2]) <= 15);
    assert_near(at[1], 15 + (at[0] - 90) / 5, 2e-3);
  }
  fol_scene_destroy(scene);
}

TEST(a_mesh_is_scaled_then_turned_then_moved) {
  fol_scene *scene = load_scene("surfaces:\n  floor: {mesh: card.obj, scale: [10, 5, 1],\n"
                                "    rotation: [-90, 0, 0], position: [0, 3, 0]}\n" GRASS MEADOW);
  fol_plant_list list = read_plants(scene);
  assert_near(list.count, 100, 15);
  for (size_t i = 0; i < list.count; i++) {
    assert_near(list.plants[i].position[1], 3, 2e-3);
    assert_near(list.plants[i].position[2], -5, 5.01);
  }
  fol_scene_destroy(scene);
}

TEST(density_zero_is_a_valid_empty_result) {
  fol_scene *scene = load_scene("species: {grass: {density: 0}}\n" MEADOW);
  assert_int_equal(read_plants(scene).count, 0);
  fol_scene_destroy(scene);
}

TEST(json_byte_order_marks_crlf_and_merges_all_say_the_same) {
  const char *texts[] = {
      "{\n\t\"species\": {\n\t\t\"grass\": {\"density\":3}\n\t},\n"
      "\t\"volumes\": {\"a\": {\"species\": [\"grass\"]}}\n}",
      "\xef\xbb\xbfspecies:\r\n  grass:\r\n    density: 3 # café\r\n" MEADOW,
      "---\nspecies:\n  a: &a {density: 3}\n  b: &b {density: 4, min_scale: 0.1}\n"
      "  grass: {min_scale: 1, <<: [*a, *b]}\n" MEADOW "---\n",
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    fol_scene *scene = load_scene(texts[i]);
    assert_near(get_species(scene, "grass")->density, 3, 0);
    fol_scene_destroy(scene);
  }
}

TEST(height_rescales_and_billboards_fit_the_model_unless_given) {
  fol_scene *scene = load_scene("species:\n  grass: {mesh: card.obj, height: 12}\n"
                                "  twin: {mesh: card.obj, height: 12, billboard_aspect: 3}\n"
                                "  small: {mesh: card.obj, billboard_height: 7}\n" MEADOW);
  assert_ptr_equal(get_model(scene, "grass"), get_model(scene, "twin"));
  assert_ptr_not_equal(get_model(scene, "grass"), get_model(scene, "small"));
  assert_near(get_species(scene, "grass")->billboard_height, 12, 1e-5);
  assert_near(get_species(scene, "grass")->billboard_aspect, 0.5, 1e-5);
  assert_near(get_species(scene, "twin")->billboard_aspect, 3, 0);
  assert_near(get_species(scene, "small")->billboard_height, 7, 0);
  fol_scene_destroy(scene);
}

TEST(a_material_replaces_only_what_it_gives) {
  assert_int_equal(mkdir("looks", 0700), 0);
  write_texture("looks/own.png", 0);
  write_text("looks/leaf.yaml", "texture: own.png\ntranslucency: 0.75\nground_normal: true\n");
  fol_scene *scene =
      load_scene("species:\n  grass: {mesh: 'builtin:quad'}\n"
                 "  red: {mesh: 'builtin:quad', material: {color: '#ff8000', alpha_cutoff: 0.25}}\n"
                 "  leaf: {mesh: 'builtin:quad', material: 'looks\\leaf.yaml'}\n" MEADOW);
  const fol_material *plain = &get_model(scene, "grass")->parts[0].material;
  const fol_material *red = &get_model(scene, "red")->parts[0].material;
  const fol_material *leaf = &get_model(scene, "leaf")->parts[0].material;
  assert_true(red->color[0] == 1 && red->color[2] == 0 && red->alpha_cutoff == 0.25f);
  assert_near(red->color[1], 0.2159, 1e-4);
  assert_true(red->roughness == plain->roughness && red->texture == plain->texture);
  assert_true(leaf->texture == 0 && leaf->color[0] == 1 && leaf->alpha_cutoff == 0.5f);
  assert_true(leaf->translucency == 0.75f && leaf->ground_normal);
  assert_true(fol_scene_reads(scene, "./looks/own.png") && !fol_scene_reads(scene, "leaf.png"));
  fol_scene_destroy(scene);
}

TEST(a_plants_model_is_not_read_until_it_is_wanted) {
  write_text("broken.glb", "not a model");
  fol_scene *scene = load_scene("species:\n  grass:\n    mesh: broken.glb\n" MEADOW);
  fol_error error;
  assert_false(fol_scene_load_models(scene, &error));
  assert_contains(error.message, "scene.yaml:3: mesh: broken.glb");
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_key_of_a_species_reaches_the_world),
      cmocka_unit_test(every_key_of_a_volume_the_sun_and_the_camera_is_kept),
      cmocka_unit_test(a_volumes_size_defaults_to_its_surfaces_or_to_100_metres),
      cmocka_unit_test(a_heightmap_is_scaled_by_its_range_and_centred_on_its_position),
      cmocka_unit_test(a_mesh_is_scaled_then_turned_then_moved),
      cmocka_unit_test(density_zero_is_a_valid_empty_result),
      cmocka_unit_test(json_byte_order_marks_crlf_and_merges_all_say_the_same),
      cmocka_unit_test(height_rescales_and_billboards_fit_the_model_unless_given),
      cmocka_unit_test(a_material_replaces_only_what_it_gives),
      cmocka_unit_test(a_plants_model_is_not_read_until_it_is_wanted),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
