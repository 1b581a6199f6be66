// Mistakes in a scene file, each of which names its field and its line.
#include "files/scene_fixtures.h"

typedef struct mistake {
  const char *text;
  int line;
  const char *field, *words;
} mistake;

static void assert_mistake(mistake made) {
  write_text("scene.yaml", made.text);
  fol_error error;
  if (fol_scene_load("scene.yaml", NULL, &error)) fail_msg("this loaded:\n%s", made.text);
  char place[32];
  snprintf(place, sizeof place, "scene.yaml:%d: ", made.line);
  assert_contains(error.message, place);
  assert_contains(error.message, made.words);
  assert_contains(error.message, made.field);
  assert_string_equal(error.field, made.field);
}

#define assert_mistakes(...)                                                                       \
  do {                                                                                             \
    const mistake all[] = {__VA_ARGS__};                                                           \
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) assert_mistake(all[i]);                  \
  } while (0)

// Each puts its line fourth.
#define SPECIES(line) "species:\n  grass:\n    random_yaw: true\n    " line "\n" MEADOW
#define VOLUME(line) "volumes:\n  a:\n    species: [grass]\n    " line "\n" GRASS
#define HEIGHTMAP(line) "surfaces:\n  a:\n    heightmap: ramp.png\n    " line "\n" GRASS MEADOW
#define MESH(line) "surfaces:\n  a:\n    mesh: card.obj\n    " line "\n" GRASS MEADOW

TEST(an_unknown_key_gives_the_nearest_known_one) {
  assert_mistakes({SPECIES("densty: 1"), 4, "densty", "nearest is \"density\""},
                  {SPECIES("maxSlope: 1"), 4, "maxSlope", "nearest is \"max_slope\""},
                  {SPECIES("material: {colour: red}"), 4, "colour", "nearest is \"color\""},
                  {VOLUME("centre: [0, 0]"), 4, "centre", "nearest is \"center\""},
                  {VOLUME("extents: [1, 1]"), 4, "extents", "nearest is \"half_extents\""},
                  {"surfaces: {a: {mseh: card.obj}}", 1, "mseh", "nearest is \"mesh\""},
                  {GRASS "volume: {}", 2, "volume", "nearest is \"volumes\""});
}

TEST(a_value_of_the_wrong_form_is_refused) {
  assert_mistakes({SPECIES("density: .nan"), 4, "density", "a number, not \".nan\""},
                  {SPECIES("density: NaN"), 4, "density", "a number"},
                  {SPECIES("density: 0,5"), 4, "density", "not \"0,5\""},
                  {SPECIES("density:"), 4, "density", "not empty"},
                  {SPECIES("density: [1]"), 4, "density", "not a list"},
                  {SPECIES("cast_shadows: 2"), 4, "cast_shadows", "true or false"},
                  {SPECIES("material: {color: [1, 1]}"), 4, "color", "[r, g, b]"},
                  {VOLUME("seed: 1.5"), 4, "seed", "whole number"},
                  {VOLUME("seed: -1"), 4, "seed", "whole number"},
                  {VOLUME("center: [1]"), 4, "center", "[x, z] or [x, y, z]"},
                  {VOLUME("center: {x: 1, z: 2}"), 4, "center", "not a mapping"},
                  {VOLUME("surfaces: []"), 4, "surfaces", "empty list"},
                  {HEIGHTMAP("interpolation: cubic"), 4, "interpolation", "bilinear"},
                  {"species: [grass]", 1, "species", "a mapping of names"});
}

TEST(a_value_out_of_range_is_blamed_on_its_own_line) {
  assert_mistakes(
      {SPECIES("density: -1"), 4, "density", "-1"}, {SPECIES("density: .inf"), 4, "density", "inf"},
      {SPECIES("per_triangle: -1"), 4, "per_triangle", "-1"},
      {SPECIES("height: 0"), 4, "height", "0"},
      {SPECIES("min_scale: 2"), 4, "min_scale", "max_scale"},
      {SPECIES("max_scale: 0.5"), 4, "min_scale", "max_scale"},
      {SPECIES("material: {roughness: 2}"), 4, "roughness", "0 to 1"},
      {VOLUME("half_extents: [-5, 5]"), 4, "half_extents", "-5"},
      {HEIGHTMAP("height_range: [9, 1]"), 4, "height_range", "low first"},
      {HEIGHTMAP("height_range: [0, 1e6]"), 4, "height_range", "beyond the limit"},
      {HEIGHTMAP("cell_size: -2\n    height_range: [0, 1]"), 4, "cell_size", "-2"},
      {MESH("scale: [1, 0, 1]"), 4, "scale", "0"}, {"camera:\n  fov: 180", 2, "fov", "180"},
      {"camera:\n  eye: [1, 1, 1]\n  look_at: [1, 1, 1]", 3, "look_at", "same point"});
}

TEST(a_name_or_file_that_does_not_exist_is_refused) {
  assert_mistakes({SPECIES("mesh: absent.glb"), 4, "mesh", "absent.glb"},
                  {SPECIES("mesh: builtin:oak"), 4, "mesh", "conifer"},
                  {SPECIES("mesh: ."), 4, "mesh", "a folder"},
                  {SPECIES("material: absent.yaml"), 4, "material", "absent.yaml"},
                  {SPECIES("material: {texture: absent.png}"), 4, "texture", "absent.png"},
                  {"surfaces:\n  a:\n    heightmap: absent.tif", 3, "heightmap", "absent.tif"},
                  {VOLUME("surfaces: [valley]"), 4, "surfaces", "valley"},
                  {GRASS "volumes:\n  a:\n    species: [gras]", 4, "species", "gras"},
                  {GRASS "volumes:\n  a: {seed: 1}", 3, "species", ""});
}

TEST(keys_that_do_not_go_together_are_refused) {
  assert_mistakes({HEIGHTMAP(""), 3, "height_range", "run from 0 to 102"},
                  {HEIGHTMAP("mesh: card.obj"), 4, "mesh", "has a heightmap"},
                  {HEIGHTMAP("scale: 2"), 4, "scale", "goes with mesh"},
                  {MESH("cell_size: 2"), 4, "cell_size", "goes with heightmap"},
                  {"surfaces:\n  hill:", 2, "hill", "needs a heightmap or a mesh"},
                  {SPECIES("random_yaw: false"), 4, "random_yaw", "also on line 3"});
}

TEST(a_bad_rule_names_its_field_and_line) {
  assert_mistakes(
      {SPECIES("spacing: -1"), 4, "spacing", "-1"},
      {SPECIES("spacing: 0.001"), 4, "spacing", "0.001"},
      {SPECIES("clearance: 2000"), 4, "clearance", "2000"},
      {SPECIES("slope_falloff: -1"), 4, "slope_falloff", "-1"},
      {SPECIES("altitude_falloff: -1"), 4, "altitude_falloff", "-1"},
      {SPECIES("base_radius: -1"), 4, "base_radius", "-1"}, {SPECIES("tilt: 61"), 4, "tilt", "61"},
      {SPECIES("sink: [2, 1]"), 4, "sink", ""}, {SPECIES("sink: [1]"), 4, "sink", "[min, max]"},
      {SPECIES("align_to_surface: 2"), 4, "align_to_surface", "a share from 0 to 1"},
      {SPECIES("tint: [red, green]"), 4, "tint", "#rrggbb"},
      {SPECIES("aspect: up"), 4, "aspect", "north, northeast"},
      {SPECIES("aspect: {spread: 9}"), 4, "direction", "aspect needs"},
      {SPECIES("aspect: {direction: 0, spread: 200}"), 4, "spread", "200"},
      {SPECIES("curvature: {radius: 5}"), 4, "curvature", "min or max"},
      {SPECIES("curvature: {radius: 5, min: 2, max: 1}"), 4, "max", "curvature.max is 1"},
      {SPECIES("noise: {size: 0}"), 4, "size", "above 0"},
      {SPECIES("noise:\n      size: 1e30"), 5, "size", "noise.size"},
      {SPECIES("noise: {size: 9, covrage: 1}"), 4, "covrage", "nearest is \"coverage\""},
      {SPECIES("near: {species: oak, radius: 1}"), 4, "species", "no species \"oak\""},
      {SPECIES("near: {species: grass, radius: 1}"), 4, "near", ""},
      {SPECIES("mesh: []"), 4, "mesh", "from 1 to 8"},
      {SPECIES("mesh: [{mesh: card.obj, weight: 0}]"), 4, "mesh", "weight above 0"},
      {SPECIES("mesh:\n    - card.obj\n    - absent.obj"), 6, "mesh", "absent.obj"});
}

TEST(a_bad_mask_names_its_field_and_line) {
  assert_mistakes(
      {SPECIES("mask: {channel: r}"), 4, "mask", "image or vertex_colors"},
      {SPECIES("mask: {image: absent.png}"), 4, "image", "absent.png"},
      {SPECIES("mask: {image: ramp.png, channel: a}"), 4, "image", "no alpha"},
      {SPECIES("mask: {image: ramp.png, channel: 2}"), 4, "image", "no channel 2"},
      {SPECIES("mask: {image: ramp.png, channel: 0}"), 4, "channel", "from 1"},
      {SPECIES("mask: {image: ramp.png, range: [50, 200]}"), 4, "range", "by 255"},
      {SPECIES("mask: {image: ramp.png, range: [0, 100]}"), 4, "range", "by 255"},
      {SPECIES("mask: {image: ramp.png, classes: []}"), 4, "classes", "1 to 16"},
      {SPECIES("mask: {image: ramp.png, classes: 1, range: [0, 1]}"), 4, "range", "classes"},
      {SPECIES("mask: [a, b, c, d, e]"), 4, "mask", "limit is 4"},
      {SPECIES("mask: {vertex_colors: a}"), 4, "vertex_colors", "no mesh surface"},
      {SPECIES("mask: {vertex_colors: a}") "surfaces: {a: {mesh: card.obj}}", 4, "vertex_colors",
       "has none"});
}

TEST(a_bad_shape_or_edit_file_names_its_field_and_line) {
  assert_mistakes(
      {VOLUME("exclude: [{cirle: {}}]"), 4, "cirle", "nearest is \"circle\""},
      {VOLUME("exclude: [circle]"), 4, "exclude", "one circle, box, polygon or path"},
      {VOLUME("exclude: [circle: {center: [0, 0]}]"), 4, "radius", "circle needs"},
      {VOLUME("exclude:\n    - circle:\n        center: [0, 0]\n        radius: -1"), 7, "radius",
       "-1"},
      {VOLUME("include: [box: {center: [0, 0], half_extents: 1}]"), 4, "half_extents", "[x, z]"},
      {VOLUME("include: [polygon: {points: [[0, 0], [1, 1]]}]"), 4, "points", ""},
      {VOLUME("exclude: [path: {points: [0, 0], width: 1}]"), 4, "points", "[x, z]"},
      {VOLUME("exclude: [circle: {center: [0, 0], radius: 1, species: oak}]"), 4, "species", "oak"},
      {GRASS MEADOW "edits: ramp.png", 3, "edits", "ramp.png: this is not an edit file"});
}

TEST(a_scene_where_nothing_could_grow_says_so) {
  assert_mistakes({"", 1, "volumes", "is empty"}, {"# to do\n", 1, "volumes", "is empty"},
                  {GRASS "volumes:\n", 2, "volumes", "has no volumes"});
}

TEST(broken_yaml_is_refused_at_its_line) {
  assert_mistakes({GRASS MEADOW "sun: {azimuth: 1]\n", 3, "", "not valid YAML"},
                  {"species:\n  a: 1\n b: 2\n", 3, "", "not valid YAML"},
                  {GRASS MEADOW "# caf\xe9\nsun: {azimuth: 1}\n", 3, "", "UTF-8"},
                  {GRASS MEADOW "---\nsun: {}\n", 3, "", "second document"},
                  {"sun: &loop {azimuth: *loop}", 1, "", "needs an anchor"});
}

TEST(deep_nesting_and_alias_bombs_meet_a_stated_limit) {
  char text[2000] = "sun: ";
  memset(text + strlen(text), '[', 1000);
  assert_mistake((mistake){text, 1, "", "levels of nesting"});
  int length = snprintf(text, sizeof text, "sun: [&a0 1");
  for (int i = 0; i < 40; i++)
    length +=
        snprintf(text + length, sizeof text - (size_t)length, ", &a%d [*a%d, *a%d]", i + 1, i, i);
  assert_mistake((mistake){text, 1, "", "aliases included"});
}

TEST(a_file_over_the_size_limit_is_not_read) {
  write_text("scene.yaml", "");
  assert_int_equal(truncate("scene.yaml", FOL_MAX_SCENE_BYTES + 1), 0);
  fol_error error;
  assert_null(fol_scene_load("scene.yaml", NULL, &error));
  assert_int_equal(error.status, FOL_OVER_LIMIT);
}

static bool can_load(const char *path) {
  fol_error error = {0};
  fol_scene *scene = fol_scene_load(path, NULL, &error);
  assert_true(scene || strstr(error.message, "scene.yaml:"));
  fol_scene_destroy(scene);
  return scene != NULL;
}

TEST(damaged_scenes_never_crash) {
  write_text("scene.yaml", "surfaces:\n  a: {heightmap: \"ramp.png\", height_range: [0, 1]}\n"
                           "species:\n  grass: &g\n    density: 2 # a comment\n"
                           "    material: {color: '#102030'}\n  moss: {<<: *g}\n"
                           "volumes:\n  a:\n    species:\n      - grass\n      - moss\n");
  assert_true(try_damaged("scene.yaml", can_load, 1000) > 150);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_unknown_key_gives_the_nearest_known_one),
      cmocka_unit_test(a_value_of_the_wrong_form_is_refused),
      cmocka_unit_test(a_value_out_of_range_is_blamed_on_its_own_line),
      cmocka_unit_test(a_name_or_file_that_does_not_exist_is_refused),
      cmocka_unit_test(keys_that_do_not_go_together_are_refused),
      cmocka_unit_test(a_bad_rule_names_its_field_and_line),
      cmocka_unit_test(a_bad_mask_names_its_field_and_line),
      cmocka_unit_test(a_bad_shape_or_edit_file_names_its_field_and_line),
      cmocka_unit_test(a_scene_where_nothing_could_grow_says_so),
      cmocka_unit_test(broken_yaml_is_refused_at_its_line),
      cmocka_unit_test(deep_nesting_and_alias_bombs_meet_a_stated_limit),
      cmocka_unit_test(a_file_over_the_size_limit_is_not_read),
      cmocka_unit_test(damaged_scenes_never_crash),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
