// foliage view with nobody at the keys: its screenshot, and what it says when something is missing.
#include "viewer/display.h"
#include "viewer/lawn.h"

#include <sys/stat.h>

// Runs a call with one variable of the environment changed.
static outcome run_with(const char *name, const char *value, const char *line) {
  char before[PATH_MAX] = "";
  const char *was = getenv(name);
  if (was) snprintf(before, sizeof before, "%s", was);
  setenv(name, value, 1);
  outcome result = run(line);
  assert_int_equal(was ? setenv(name, before, 1) : unsetenv(name), 0);
  return result;
}

TEST(a_screenshot_has_the_scene_and_the_panels_at_their_scale_and_passes_validation) {
  write_text("red.yaml", "species: {tent: {mesh: tent.obj, density: 0.5, cast_shadows: false, "
                         "material: {color: [1, 0, 0]}}}\n"
                         "volumes: {lawn: {species: [tent]}}\n" FROM_ABOVE);
  write_text("red.yaml.edits.autosave", "another run's");
  outcome result =
      run_with("FOLIAGE_VALIDATE", "1",
               "view red.yaml --size 400x200 --ui-scale 0.6 --frames 3 --screenshot shot.png");
  assert_string_equal(result.err, "");
  assert_int_equal(result.status, 0);
  assert_file_holds("red.yaml.edits.autosave", "another run's");
  fol_image shot;
  assert_true(fol_read_image("shot.png", &shot, &(fol_error){0}));
  assert_true(shot.width == 400 && shot.height == 200);
  size_t red[2] = {0}; // in the sidebar, which is 184 pixels wide, and beside it
  for (size_t i = 0; i < (size_t)shot.width * shot.height; i++)
    red[i % shot.width >= 184] += shot.pixels[4 * i] > 60 + shot.pixels[4 * i + 1];
  assert_int_equal(red[0], 0);
  assert_in_range(red[1], 15000, 216 * 160);
  free(shot.pixels);
}

TEST(without_a_display_or_a_driver_it_says_which_and_names_other_commands) {
  const char *cases[][3] = {{"DISPLAY", "", "no display"},
                            {"VK_ICD_FILENAMES", "none.json", "no Vulkan driver"}};
  for (int i = 0; i < 2; i++) {
    outcome result = run_with(cases[i][0], cases[i][1], "view lawn.yaml");
    assert_contains(result.err, cases[i][2]);
    assert_contains(result.err, "foliage render");
    assert_contains(result.err, "foliage map");
    assert_int_equal(result.status, 1);
  }
}

TEST(a_wrong_call_or_a_bad_first_scene_fails_as_in_other_commands) {
  assert_fails("view lawn.yaml --screenshot shot.jpg", 2, "--screenshot cannot be");
  write_text("bad.yaml", LAWN(", densty: 3", ""));
  assert_fails("view bad.yaml", 1, "bad.yaml:2: unknown key \"densty\"");
}

TEST(the_program_itself_links_no_window_library) {
  outcome linked = run_with("LD_TRACE_LOADED_OBJECTS", "1", "");
  assert_contains(linked.out, "libc.so");
  assert_true(!strstr(linked.out, "libglfw") && !strstr(linked.out, "libvulkan") &&
              !strstr(linked.out, "libX11"));
}

TEST(without_its_module_the_program_says_so_and_still_scatters) {
  size_t size;
  char *program = read_file(PROGRAM, &size);
  write_bytes("alone", program, size);
  free(program);
  assert_int_equal(chmod("alone", 0700), 0);
  outcome result = finish(start("./alone", "view lawn.yaml"));
  assert_contains(result.err, "this build has no viewer");
  assert_contains(result.err, "foliage render");
  assert_int_equal(result.status, 1);
  assert_contains(finish(start("./alone", "scatter lawn.yaml")).out, "Placed 14");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup(
          a_screenshot_has_the_scene_and_the_panels_at_their_scale_and_passes_validation, lay_lawn),
      cmocka_unit_test_setup(without_a_display_or_a_driver_it_says_which_and_names_other_commands,
                             lay_lawn),
      cmocka_unit_test_setup(a_wrong_call_or_a_bad_first_scene_fails_as_in_other_commands,
                             lay_lawn),
      cmocka_unit_test_setup(without_its_module_the_program_says_so_and_still_scatters, lay_lawn),
      cmocka_unit_test(the_program_itself_links_no_window_library),
  };
  if (!is_installed("Xvfb")) return SKIPPED;
  pid_t server = open_display();
  int failed = cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
  close_display(server);
  return failed;
}
