// foliage impostor.
#include "program/runner.h"

TEST(an_impostor_is_three_atlases_and_their_description) {
  outcome result =
      succeed("impostor builtin:quad -o card.PNG --frames 3 --size 96 --height 4 --json");
  assert_file_holds("card.json", result.out);
  assert_near(get_number(&result, "/frames"), 3, 0);
  assert_near(get_number(&result, "/center/1"), 2, 1e-6);
  assert_near(get_number(&result, "/radius"), sqrt(8) * 32 / 30, 1e-5);
  const char *paths[] = {"card.PNG", "card_normal.png", "card_surface.png"};
  for (int i = 0; i < 3; i++) {
    fol_image image;
    assert_true(fol_read_image(paths[i], &image, &(fol_error){0}));
    assert_true(image.width == 96 && image.height == 96);
    const uint8_t *front = &image.pixels[(size_t)4 * (80 * 96 + 80)];
    if (i == 0) assert_true(front[1] > front[0] && front[3] == 255);
    if (i == 1) assert_true(front[2] == 255 && abs(front[3] - 128) <= 1);
    free(image.pixels);
  }
}

TEST(a_wrong_call_writes_nothing) {
  assert_fails("impostor builtin:quad", 2, "needs -o");
  assert_fails("impostor builtin:quad -o x.png --frames 1", 2, "--frames");
  assert_fails("impostor builtin:quad -o x.png --size 100", 2, "a multiple of --frames");
  assert_fails("impostor absent.glb -o x.png", 1, "absent.glb");
  assert_fails("impostor slab.obj -o x.png --node oak", 1, "no node \"oak\"");
  assert_int_equal(count_files("x*"), 0);
}

TEST(a_models_own_texture_is_never_overwritten) {
  write_text("oak.obj", "mtllib oak.mtl\nusemtl bark\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write_text("oak.mtl", "newmtl bark\nnorm oak_normal.png\n");
  assert_int_equal(rename("hills.png", "oak_normal.png"), 0);
  assert_fails("impostor oak.obj -o oak.png", 1, "oak_normal.png is one of the model's own");
  assert_int_equal(count_files("oak.png"), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_impostor_is_three_atlases_and_their_description),
      cmocka_unit_test(a_wrong_call_writes_nothing),
      cmocka_unit_test(a_models_own_texture_is_never_overwritten),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
