// The command line: exit statuses, streams and reports, on the CPU.
#include "program/runner.h"

TEST(help_and_version_go_to_standard_output) {
  assert_string_equal(succeed("--version").out, "foliage " FOL_VERSION "\n");
  outcome help = succeed("--help"), render = succeed("render --help");
  assert_contains(help.out, "--region=X0,Z0,X1,Z1");
  assert_contains(render.out, "--look-at=X,Y,Z");
}

TEST(a_wrong_call_exits_with_2_and_says_what_is_wrong) {
  const char *calls[][2] = {
      {"", "a command is needed"},
      {"sow meadow.yaml", "\"sow\" is not a command"},
      {"scatter", "needs a scene file"},
      {"scatter meadow.yaml other.yaml", "other.yaml"},
      {"scatter meadow.yaml --size 9x9", "no option --size"},
      {"scatter meadow.yaml -x", "no option -x"},
      {"scatter meadow.yaml --threads", "--threads needs a value"},
      {"scatter meadow.yaml --threads 0", "--threads cannot be \"0\""},
      {"scatter meadow.yaml --threads 2.5", "--threads"},
      {"scatter meadow.yaml --device tpu", "cpu|gpu"},
      {"scatter meadow.yaml --density-scale nan", "--density-scale"},
      {"scatter meadow.yaml --density-scale -1", "--density-scale"},
      {"scatter meadow.yaml --region=0,0,9", "X0,Z0,X1,Z1"},
      {"scatter meadow.yaml --region=9,0,0,9", "--region"},
      {"scatter meadow.yaml -o plants.txt", ".csv"},
      {"scatter meadow.yaml --tile 4/4", "from 0 to N - 1"},
      {"scatter meadow.yaml --tile 0.5/4", "--tile cannot be"},
      {"scatter meadow.yaml --tile 3", "I/N"},
      {"scatter meadow.yaml -o a.csv --axes maya", "gltf|unreal|unity|blender"},
      {"scatter meadow.yaml -o a.glb --axes unreal", "--axes is for .csv only"},
      {"scatter meadow.yaml -o a.csv --ground", "--ground needs"},
      {"scatter meadow.yaml -o a.usda --models-only", "--models-only needs"},
      {"map meadow.yaml", "needs -o OUT.png"},
      {"map meadow.yaml -o a.png --size 9x9", "64 to 8192"},
      {"explain meadow.yaml", "needs --at=X,Z"},
      {"explain meadow.yaml --at=1,2,3", "--at cannot be"},
      {"explain meadow.yaml --at=1,2 -o a.png", "no option -o"},
      {"render meadow.yaml", "needs -o OUT.png"},
      {"render meadow.yaml -o a.png --size 0x9", "--size"},
      {"render meadow.yaml -o a.png --eye=1,2", "X,Y,Z"},
  };
  for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
    assert_fails(calls[i][0], 2, calls[i][1]);
}

TEST(bad_input_exits_with_1_and_gives_the_line) {
  assert_fails("scatter absent.yaml", 1, "absent.yaml");
  write_text("typo.yaml", "species:\n  pine:\n    densty: 1\n");
  assert_fails("scatter typo.yaml -o typo.csv --json", 1, "typo.yaml:3: unknown key \"densty\"");
  assert_fails("scatter meadow.yaml -o absent/plants.csv", 1, "cannot write absent/plants.csv");
  assert_fails("scatter meadow.yaml -o typo.csv --density-scale 1e9", 1, "density");
  assert_int_equal(count_files("typo.csv*"), 0);
}

TEST(the_json_report_counts_the_rows_that_were_written) {
  outcome report = succeed("scatter meadow.yaml -o plants.csv --json");
  double grass = get_number(&report, "/species/grass/placed");
  double steep = get_number(&report, "/species/grass/rejected/slope");
  assert_true(steep > 0);
  assert_near(grass + steep, 5 * (64 * 64 + 42.7), 100);
  assert_contains(report.out, "\"a \\\"tall\\\\\\\" one\": {");
  char *text = read_file("plants.csv", NULL);
  size_t lines = 0;
  for (const char *c = text; *c; c++) lines += *c == '\n';
  assert_near(get_number(&report, "/placed"), lines - 1, 0);
  assert_null(strstr(text, "-0.0000,"));
  free(text);
}

TEST(both_reports_name_the_rule_that_emptied_a_species) {
  write_text("high.yaml", "species: {pine: {min_altitude: 5}, moss: {density: 0}}\n"
                          "volumes: {a: {species: [pine, moss]}}\n");
  outcome text = succeed("scatter high.yaml"), json = succeed("scatter --json high.yaml");
  assert_contains(text.out, "Nothing of pine grows: the altitude rule emptied it.");
  assert_contains(text.out, "Nothing of moss grows: its density");
  assert_contains(json.out, "\"emptied_by\": \"altitude\"");
  assert_near(get_number(&json, "/species/pine/rejected/altitude"), 10000, 100);
}

static double count_placed(const char *line) {
  outcome report = succeed(line);
  return get_number(&report, "/placed");
}

TEST(regions_split_the_plants_and_the_density_scale_thins_them) {
  double all = count_placed("scatter meadow.yaml --json");
  double west = count_placed("scatter meadow.yaml --json --region=-99,-99,3.5,99");
  double east = count_placed("scatter meadow.yaml --json --region=3.5,-99,99,99 -o east.csv");
  assert_true(west > 0 && east > 0 && west + east == all);
  assert_near(count_placed("scatter meadow.yaml --json --density-scale 0.5"), all / 2, all / 50);
}

TEST(an_output_never_replaces_an_input) {
  assert_int_equal(symlink("meadow.yaml", "scene.csv"), 0);
  assert_fails("scatter meadow.yaml -o scene.csv", 1, "one of the scene's inputs");
  assert_fails("render meadow.yaml -o ./hills.png", 1, "one of the scene's inputs");
  write_text("leaf.mtl", "newmtl leaf\nmap_Kd hills.png\n");
  write_text("leaf.obj", "mtllib leaf.mtl\nusemtl leaf\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write_text("leaf.yaml", "species: {a: {mesh: leaf.obj}}\nvolumes: {a: {species: [a]}}\n");
  assert_fails("render leaf.yaml -o hills.png", 1, "one of the scene's inputs");
}

TEST(only_the_gpu_needs_vulkan) {
  // A file that is not a library hides the real loader.
  write_text("libvulkan.so.1", "");
  assert_int_equal(setenv("LD_LIBRARY_PATH", *state, 1), 0);
  succeed("scatter meadow.yaml");
  assert_fails("scatter meadow.yaml --device gpu", 1, "install libvulkan1");
  assert_fails("render meadow.yaml -o none.png", 1, "install libvulkan1");
  unlink("libvulkan.so.1");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(help_and_version_go_to_standard_output),
      cmocka_unit_test(a_wrong_call_exits_with_2_and_says_what_is_wrong),
      cmocka_unit_test(bad_input_exits_with_1_and_gives_the_line),
      cmocka_unit_test(the_json_report_counts_the_rows_that_were_written),
      cmocka_unit_test(both_reports_name_the_rule_that_emptied_a_species),
      cmocka_unit_test(regions_split_the_plants_and_the_density_scale_thins_them),
      cmocka_unit_test(an_output_never_replaces_an_input),
      cmocka_unit_test(only_the_gpu_needs_vulkan),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
