// Plan views of a scene.
#include "files/scene_fixtures.h"

static fol_plan_view draw(fol_scene *scene) {
  fol_map_def def = fol_default_map();
  def.width = 300;
  fol_plan_view view;
  fol_error error;
  assert_ok(fol_draw_map(scene, &def, &view, &error), error);
  return view;
}

static const uint8_t *pixel_at(const fol_plan_view *view, double x, double z) {
  size_t column = (size_t)((x - view->origin[0]) / view->metres_per_pixel);
  size_t row = (size_t)((z - view->origin[1]) / view->metres_per_pixel);
  return view->image.pixels + 4 * (row * view->image.width + column);
}

// The green of a map's pixels at two points.
static void probe(const char *text, const double points[4], int greens[2]) {
  fol_scene *scene = load_scene(text);
  fol_plan_view view = draw(scene);
  for (size_t i = 0; i < 2; i++) greens[i] = pixel_at(&view, points[2 * i], points[2 * i + 1])[1];
  fol_free_plan_view(&view);
  fol_scene_destroy(scene);
}

#define BARE "species: {grass: {density: 0}}\n" MEADOW

TEST(each_sparse_plant_is_a_dot_of_its_species_colour) {
  fol_scene *scene = load_scene("species: {moss: {}, grass: {density: 0.01, spacing: 5}}\n" MEADOW);
  fol_plan_view view = draw(scene);
  fol_plant_list list = read_plants(scene);
  assert_true(view.keys[1].as_dots && !view.keys[1].estimated && list.count > 50);
  assert_true(view.keys[0].count == 0 && view.keys[1].count == list.count);
  assert_memory_not_equal(view.keys[0].color, view.keys[1].color, 3);
  for (size_t i = 0; i < list.count; i++) {
    const double *at = list.plants[i].position;
    if (fabs(at[2]) < 35) // clear of the arrow and the scale bar
      assert_memory_equal(pixel_at(&view, at[0], at[2]), view.keys[1].color, 3);
  }
  fol_free_plan_view(&view);
  fol_scene_destroy(scene);
}

TEST(crowded_plants_are_a_wash_that_deepens_with_density) {
  int greens[2];
  probe("species: {grass: {density: 30, mask: ramp.png}}\n" MEADOW, (double[]){-45, 0, 45, 0},
        greens);
  assert_true(greens[0] > greens[1] + 15);
}

TEST(slopes_are_lit_from_the_north_west_and_holes_are_dark) {
  write_png("ridge.png", (struct spng_ihdr){5, 2, .bit_depth = 8},
            (uint8_t[]){0, 255, 0, 0, 7, 0, 255, 0, 0, 0}, 10, &(struct spng_trns){.gray = 7});
  const char *text =
      "surfaces: {a: {heightmap: ridge.png, height_range: [0, 9], cell_size: 10}}\n" BARE;
  int greens[2];
  probe(text, (double[]){-15, 0, -5, 0}, greens);
  assert_true(greens[0] > greens[1] + 30);
  probe(text, (double[]){5, 0, 15, 0}, greens);
  assert_true(greens[0] > 200 && greens[1] < 140);
}

TEST(a_mesh_is_drawn_where_its_transform_puts_it) {
  write_text("wedge.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  int greens[2]; // its corners come to (100, 0), (120, 0) and (100, -10)
  probe("surfaces: {a: {mesh: wedge.obj, scale: [10, 1, 20], rotation: [0, 90, 0],\n"
        "  position: [100, 0, 0]}}\n" BARE,
        (double[]){104, -4, 115, -7}, greens);
  assert_true(greens[0] < 240 && greens[1] > 245);
}

TEST(a_huge_species_is_sampled_while_a_rare_one_stays_whole) {
  fol_scene *scene =
      load_scene("species: {grass: {density: 1000, gameplay: true}, oak: {density: 0.001}}\n"
                 "volumes: {a: {species: [grass, oak], half_extents: [500, 500]}}");
  fol_plan_view view = draw(scene);
  assert_true(view.keys[0].estimated && !view.keys[1].estimated);
  assert_near(view.keys[0].count, 1e9, 1e7);
  assert_near(view.keys[1].count, 1000, 60);
  assert_true(get_species(scene, "grass")->gameplay && !get_species(scene, "oak")->gameplay);
  assert_near(fol_get_density_scale(fol_scene_world(scene)), 1, 0);
  fol_free_plan_view(&view);
  fol_scene_destroy(scene);
}

TEST(an_estimate_allows_for_plants_that_have_no_room) {
  fol_scene *scene = load_scene("species: {grass: {density: 10, spacing: 1}}\n"
                                "volumes: {a: {species: [grass], half_extents: [3000, 3000]}}");
  fol_plan_view view = draw(scene);
  fol_scatter_def def = fol_default_scatter();
  def.region = (fol_region){0, 0, 300, 300};
  fol_report report;
  assert_true(fol_scatter(fol_scene_world(scene), &def, &report) && view.keys[0].estimated);
  assert_near((double)view.keys[0].count / (double)report.tallies[0].placed, 400, 20);
  fol_free_plan_view(&view);
  fol_scene_destroy(scene);
}

TEST(a_boundless_plane_asks_for_a_region) {
  fol_scene *scene = load_scene(GRASS "volumes: {a: {species: grass, half_extents: [.inf, 5]}}");
  fol_map_def def = fol_default_map();
  fol_plan_view view;
  fol_error error;
  assert_false(fol_draw_map(scene, &def, &view, &error));
  assert_string_equal(error.field, "region");
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_sparse_plant_is_a_dot_of_its_species_colour),
      cmocka_unit_test(crowded_plants_are_a_wash_that_deepens_with_density),
      cmocka_unit_test(slopes_are_lit_from_the_north_west_and_holes_are_dark),
      cmocka_unit_test(a_mesh_is_drawn_where_its_transform_puts_it),
      cmocka_unit_test(a_huge_species_is_sampled_while_a_rare_one_stays_whole),
      cmocka_unit_test(an_estimate_allows_for_plants_that_have_no_room),
      cmocka_unit_test(a_boundless_plane_asks_for_a_region),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
