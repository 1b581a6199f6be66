// The pictures that colour a scene's surfaces.
#include "files/scene_fixtures.h"

#define RAMP "heightmap: ramp.png, height_range: [0, 1]"

TEST(each_surface_with_an_image_gives_its_pixels) {
  fol_scene *scene = load_scene("surfaces:\n  bare: {" RAMP "}\n"
                                "  green: {mesh: card.obj, image: leaf.png}\n" GRASS MEADOW);
  const fol_ground_image *images;
  size_t count;
  fol_error error;
  for (int call = 0; call < 2; call++) {
    assert_ok(fol_scene_ground_images(scene, &images, &count, &error), error);
    assert_int_equal(count, 1);
    assert_string_equal(fol_scene_surface_name(scene, images->surface), "green");
    assert_true(images->image.width == 2 && images->image.pixels[0] == 255);
  }
  assert_true(fol_scene_reads(scene, "leaf.png"));
  fol_scene_destroy(scene);
}

TEST(an_image_is_not_read_until_it_is_asked_for) {
  write_text("broken.png", "not a picture");
  fol_scene *scene = load_scene("surfaces:\n  hill: {" RAMP ", image: broken.png}\n" GRASS MEADOW);
  fol_error error;
  assert_false(
      fol_scene_ground_images(scene, &(const fol_ground_image *){0}, &(size_t){0}, &error));
  assert_contains(error.message, "scene.yaml:2: image: broken.png");
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_surface_with_an_image_gives_its_pixels),
      cmocka_unit_test(an_image_is_not_read_until_it_is_asked_for),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
