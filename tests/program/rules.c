// What the program says and draws of a scene's rules.
#include "program/runner.h"

// A plane that rises eastwards at 30°. Moss fades evenly in the cosine, from 20° to 40°: by 0.576.
static void write_slope(void) {
  write_text("slope.obj", "v -9 -5.196 -9\nv -9 -5.196 9\nv 9 5.196 9\nv 9 5.196 -9\nf 1 2 3 4\n");
  write_text(
      "slope.yaml",
      "surfaces: {bank: {mesh: slope.obj}}\n"
      "species:\n  pine: {max_slope: 25}\n  moss: {density: 4, max_slope: 40, slope_falloff: 20}\n"
      "  reed: {}\n  weed: {}\n"
      "volumes:\n  wood: {species: [pine, moss], exclude: [circle: {center: [5, 5], radius: 2}]}\n"
      "  pond: {species: [reed], center: [100, 0]}\n  old: {species: [reed], enabled: false}\n");
}

TEST(explain_says_in_words_what_stops_or_thins_each_species) {
  write_slope();
  outcome report = succeed("explain slope.yaml --at=0,1");
  assert_contains(report.out, "pine does not grow here.\n  In wood, on bank: stopped by slope.");
  assert_contains(report.out, "30.0° is above the limits of 0° to 25°");
  assert_contains(report.out, "moss grows here.\n  In wood, on bank: 2.3 per m².");
  assert_contains(report.out, "fades within 20° of them (× 0.58)");
  assert_contains(report.out, "The volume pond does not reach this point.");
  assert_contains(report.out, "The volume old is not enabled.");
  assert_contains(report.out, "weed does not grow here.\n  No volume lists it");
  report = succeed("explain slope.yaml --at=5,5");
  assert_contains(report.out, "stopped by shape");
  report = succeed("explain slope.yaml --at=50,5");
  assert_contains(report.out, "The volume wood has no ground at this point.");
}

TEST(explain_gives_the_same_numbers_as_json) {
  write_slope();
  outcome report = succeed("explain slope.yaml --at=3,1 --json --density-scale 0.5");
  assert_near(get_number(&report, "/species/moss/places/0/altitude"), sqrt(3), 0.01);
  assert_near(get_number(&report, "/species/moss/places/0/slope"), 30, 0.1);
  assert_near(get_number(&report, "/species/moss/places/0/weights/slope"), 0.576, 0.01);
  assert_near(get_number(&report, "/species/moss/places/0/density"), 2 * 0.576, 0.02);
  assert_contains(report.out, "\"stopped_by\": \"slope\"");
  assert_contains(report.out, "\"weed\": {\"grows\": false, \"places\": []");
}

TEST(the_text_report_lists_only_rules_that_rejected_and_says_what_does_not_fit) {
  write_text("tight.yaml", "species: {pine: {spacing: 5}}\nvolumes: {a: {species: [pine]}}\n");
  outcome text = succeed("scatter tight.yaml"), json = succeed("scatter tight.yaml --json");
  assert_contains(text.out, "The density of pine does not fit its spacing of 5 m");
  assert_null(strstr(text.out, "slope"));
  assert_near(get_number(&json, "/species/pine/rejected/hand"), 0, 0);
  assert_true(get_number(&json, "/species/pine/rejected/spacing") > 9000);
}

TEST(an_edit_file_may_be_absent_but_not_damaged) {
  write_text("new.yaml", "species: {a: {}}\nvolumes: {a: {species: [a]}}\nedits: new.edits\n");
  outcome text = succeed("scatter new.yaml"), json = succeed("scatter new.yaml --json");
  assert_contains(text.out, "new.edits does not exist yet");
  assert_contains(json.out, "\"edits_found\": false");
  write_text("new.edits", "");
  assert_fails("scatter new.yaml", 1, "new.yaml:3: edits: new.edits: the edits are cut short");
}

TEST(map_draws_what_scatter_counts_at_the_size_asked) {
  outcome map = succeed("map meadow.yaml -o map.png --size 200x150 --region=-20,-9,9,9 --json");
  outcome scatter = succeed("scatter meadow.yaml --region=-20,-9,9,9 --json");
  assert_true(get_number(&map, "/species/grass/placed") > 0);
  assert_near(get_number(&map, "/species/grass/placed"),
              get_number(&scatter, "/species/grass/placed"), 0);
  fol_image image;
  assert_true(fol_read_image("map.png", &image, &(fol_error){0}));
  assert_true(image.width == 200 && image.height == 150);
  free(image.pixels);
  succeed("map meadow.yaml -o one.png --size 200x150 --region=-20,-9,9,9 --threads 1");
  assert_same_files("map.png", "one.png");
  assert_fails("map meadow.yaml -o hills.png", 1, "one of the scene's inputs");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(explain_says_in_words_what_stops_or_thins_each_species),
      cmocka_unit_test(explain_gives_the_same_numbers_as_json),
      cmocka_unit_test(the_text_report_lists_only_rules_that_rejected_and_says_what_does_not_fit),
      cmocka_unit_test(an_edit_file_may_be_absent_but_not_damaged),
      cmocka_unit_test(map_draws_what_scatter_counts_at_the_size_asked),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
