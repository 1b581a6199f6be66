// What a scene's keys for rules, variants and shapes mean.
#include "files/scene_fixtures.h"

TEST(every_rule_of_a_species_reaches_the_world) {
  fol_scene *scene = load_scene(
      "species:\n  grass: {spacing: 0.5, clearance: 0.25, slope_falloff: 3, altitude_falloff: 4,\n"
      "    aspect: {direction: Southwest, spread: 20, falloff: 5}, gameplay: true,\n"
      "    curvature: {radius: 6, min: -1, max: 2, falloff: 0.5},\n"
      "    noise: {size: 30, coverage: 0.25, softness: 0.125, scale: 0.75, seed: 7},\n"
      "    near: {species: oak, radius: 8, falloff: 9}, align_to_surface: 0.5, tilt: 10,\n"
      "    base_radius: 1.5, sink: [0.25, 0.5], tint: [[1, 0.5, 0], '#0000ff']}\n"
      "  oak: {clearance: 1}\n" MEADOW);
  const fol_species_def *def = get_species(scene, "grass");
  assert_true(def->spacing == 0.5f && def->clearance == 0.25f && def->gameplay);
  assert_true(def->slope_falloff == 3 && def->altitude_falloff == 4);
  assert_memory_equal(&def->aspect, (&(fol_aspect_rule){225, 20, 5}), sizeof def->aspect);
  assert_memory_equal(&def->curvature, (&(fol_curvature_rule){6, -1, 2, 0.5f}),
                      sizeof def->curvature);
  assert_memory_equal(&def->noise, (&(fol_noise_rule){30, 0.25f, 0.125f, 0.75f, 7}),
                      sizeof def->noise);
  assert_string_equal(def->near_to.species, "oak");
  assert_true(def->near_to.radius == 8 && def->near_to.falloff == 9);
  assert_true(def->align_to_surface && def->alignment == 0.5f && def->tilt == 10);
  assert_true(def->base_radius == 1.5f && def->sink[0] == 0.25f && def->sink[1] == 0.5f);
  assert_memory_equal(def->tints, ((float[]){1, 0.5f, 0, 0, 0, 1}), sizeof def->tints);
  fol_scene_destroy(scene);
}

TEST(one_value_stands_for_an_aspect_a_sink_or_a_tint) {
  fol_scene *scene = load_scene(
      "species: {grass: {aspect: east, sink: 2, tint: [0, 1, 0], align_to_surface: 0}}\n" MEADOW);
  const fol_species_def *def = get_species(scene, "grass");
  assert_true(def->aspect.direction == 90 && def->aspect.spread == 45);
  assert_true(def->sink[0] == 2 && def->sink[1] == 2 && !def->align_to_surface);
  assert_memory_equal(def->tints, ((float[]){0, 1, 0, 0, 1, 0}), sizeof def->tints);
  fol_scene_destroy(scene);
}

TEST(each_variant_has_its_weight_and_its_model) {
  fol_scene *scene =
      load_scene("species:\n  grass:\n    height: 4\n"
                 "    mesh: [card.obj, {mesh: card.obj, weight: 3, height: 9}]\n" MEADOW);
  fol_error error;
  assert_ok(fol_scene_load_models(scene, &error), error);
  fol_species_id grass = fol_find_species(fol_scene_world(scene), "grass");
  for (uint32_t variant = 0; variant < 2; variant++) {
    float min[3], max[3];
    fol_get_model_bounds(fol_scene_model(scene, grass, variant), min, max);
    assert_near(max[1], variant ? 9 : 4, 1e-5);
  }
  assert_null(fol_scene_model(scene, grass, 2));
  fol_plant_list list = read_plants(scene);
  size_t second = 0;
  for (size_t i = 0; i < list.count; i++) second += list.plants[i].variant;
  assert_near(second, 7500, 200);
  fol_scene_destroy(scene);
}

static double count_with(const char *volume_keys, const char *rest) {
  char text[512];
  snprintf(text, sizeof text,
           "species: {grass: {density: 4}, moss: {}}\nvolumes:\n  a: {species: [grass], %s}\n%s",
           volume_keys, rest);
  fol_scene *scene = load_scene(text);
  size_t count = read_plants(scene).count;
  fol_scene_destroy(scene);
  return (double)count;
}

TEST(each_shape_excludes_or_includes_its_own_area) {
  const struct {
    const char *shape;
    double area;
  } cases[] = {
      {"circle: {center: [50, 0], radius: 20}", M_PI * 200},
      {"box: {center: [50, 7, 0], half_extents: [80, 5], rotation: 90}", 500},
      {"polygon: {points: [[0, 0], [40, 0], [0, 30]]}", 600},
      {"path: {points: [[-60, 9], [60, 9]], width: 4}", 400},
      {"path: {points: [[-60, 9], [60, 9]], width: 4, falloff: 6}", 1000},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char include[128], exclude[128];
    snprintf(include, sizeof include, "include: [%s]", cases[i].shape);
    snprintf(exclude, sizeof exclude, "exclude: [%s]", cases[i].shape);
    assert_near(count_with(include, "") / 4, cases[i].area, 25);
    assert_near(count_with(exclude, "") / 4, 10000 - cases[i].area, 25);
  }
}

#define ALL_OVER "circle: {center: [0, 0], radius: 99"

TEST(a_shape_acts_on_its_own_volume_and_species_or_on_the_whole_scene) {
  double all = count_with("", "");
  assert_true(all > 0);
  assert_near(count_with("exclude: [" ALL_OVER ", species: moss}]", ""), all, 0);
  assert_near(count_with("exclude: [" ALL_OVER ", species: [moss, grass]}]", ""), 0, 0);
  assert_near(count_with("", "  b: {species: [grass], exclude: [" ALL_OVER "}]}"), all, 0);
  assert_near(count_with("", "exclude: [" ALL_OVER "}]"), 0, 0);
}

static char *export_text(const char *text) {
  fol_scene *scene = load_scene(text);
  fol_export_def def = fol_default_export("plants.csv");
  fol_error error;
  assert_ok(fol_export(fol_scene_world(scene), &def, NULL, &error), error);
  fol_scene_destroy(scene);
  return read_file("plants.csv", NULL);
}

TEST(csv_has_a_variant_and_a_tint_only_when_a_species_uses_them) {
  char *plain = export_text("species: {grass: {mesh: [card.obj], density: 0.01}}\n" MEADOW);
  assert_contains(plain, ",yaw\n");
  char *text = export_text("species: {grass: {mesh: [{mesh: card.obj, weight: 0}, card.obj],\n"
                           "  tint: [[0, 1, 0.5], [1, 0, 0.5]], density: 0.01}}\n" MEADOW);
  char *rest = text;
  const char *header = strsep(&rest, "\n");
  assert_contains(header, ",yaw,variant,tint_r,tint_g,tint_b");
  double least = 1, most = 0;
  for (char *row; *(row = strsep(&rest, "\n"));) {
    double cells[18];
    for (int i = 0; i < 18; i++) cells[i] = strtod(strsep(&row, ","), NULL);
    assert_true(!row && cells[14] == 1 && cells[17] == 0.5);
    assert_near(cells[15] + cells[16], 1, 2e-4);
    least = fmin(least, cells[15]);
    most = fmax(most, cells[15]);
  }
  assert_true(least < 0.1 && most > 0.9);
  free(plain);
  free(text);
}

TEST(every_example_of_a_rule_grows_each_of_its_species) {
  glob_t found;
  assert_int_equal(glob(EXAMPLES "/rules/*.yaml", 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    fol_error error;
    fol_scene *scene = fol_scene_load(found.gl_pathv[i], NULL, &error);
    assert_ok(scene != NULL, error);
    fol_scatter_def def = fol_default_scatter();
    def.region = (fol_region){-100, -400, 100, 100};
    fol_report report;
    assert_true(fol_scatter(fol_scene_world(scene), &def, &report));
    for (size_t k = 0; k < report.count; k++)
      if (!report.tallies[k].placed) fail_msg("a species of %s is empty", found.gl_pathv[i]);
    fol_scene_destroy(scene);
  }
  globfree(&found);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_rule_of_a_species_reaches_the_world),
      cmocka_unit_test(one_value_stands_for_an_aspect_a_sink_or_a_tint),
      cmocka_unit_test(each_variant_has_its_weight_and_its_model),
      cmocka_unit_test(each_shape_excludes_or_includes_its_own_area),
      cmocka_unit_test(a_shape_acts_on_its_own_volume_and_species_or_on_the_whole_scene),
      cmocka_unit_test(csv_has_a_variant_and_a_tint_only_when_a_species_uses_them),
      cmocka_unit_test(every_example_of_a_rule_grows_each_of_its_species),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
