// What foliage render writes besides one picture: depths, ids and sequences, in wind and on a path.
#include "program/runner.h"

#include <tiffio.h>

enum { WIDTH = 48, HEIGHT = 32, PIXELS = WIDTH * HEIGHT };

static void write_scene(const char *setting) {
  char text[1024];
  snprintf(text, sizeof text,
           "species: {unused: {mesh: builtin:quad}, flag: {mesh: builtin:quad, density: 0.3}}\n"
           "volumes: {field: {species: [flag], half_extents: [4, 4]}}\n%s\n",
           setting);
  write_text("field.yaml", text);
}

static void read_tiff(const char *path, void *values, tmsize_t size, uint16_t format) {
  TIFF *tiff = TIFFOpen(path, "r");
  uint16_t found = 0;
  assert_non_null(tiff);
  assert_true(TIFFGetField(tiff, TIFFTAG_SAMPLEFORMAT, &found) && found == format);
  assert_int_equal(TIFFReadEncodedStrip(tiff, 0, values, -1), size);
  TIFFClose(tiff);
}

static bool same_bytes(const char *first, const char *second) {
  size_t size, other_size;
  char *bytes = read_file(first, &size), *other = read_file(second, &other_size);
  bool same = size == other_size && memcmp(bytes, other, size) == 0;
  free(bytes);
  free(other);
  return same;
}

TEST(depths_and_ids_agree_with_the_export) {
  write_scene("camera: {eye: [0, 1, 9], look_at: [0, 1, 0]}\nwind: {speed: 0}");
  outcome report = succeed("render field.yaml -o a.png --size 48x32 --samples 2 --json --depth "
                           "d.tif --species-ids s.tif --plant-ids p.tiff");
  float depths[PIXELS];
  uint32_t species[PIXELS];
  uint64_t plants[PIXELS];
  read_tiff("d.tif", depths, sizeof depths, SAMPLEFORMAT_IEEEFP);
  read_tiff("s.tif", species, sizeof species, SAMPLEFORMAT_UINT);
  read_tiff("p.tiff", plants, sizeof plants, SAMPLEFORMAT_UINT);
  succeed("scatter field.yaml -o plants.csv");
  char *rows = read_file("plants.csv", NULL);
  int shown = 0;
  for (size_t i = 0; i < PIXELS; i++) {
    assert_int_equal(species[i], plants[i] ? get_number(&report, "/species_ids/flag") : 0);
    char start[40];
    snprintf(start, sizeof start, "\n%llu,flag,", (unsigned long long)plants[i]);
    char *row = strstr(rows, start);
    if (!plants[i]) continue;
    assert_non_null(row);
    row += strlen(start);
    for (int column = 0; column < 2; column++) row = strchr(row, ',') + 1;
    assert_near(depths[i], 9 - strtod(row, NULL), 0.61);
    shown++;
  }
  assert_true(shown > 50 && depths[0] == INFINITY);
  free(rows);
}

TEST(a_sequence_has_the_stills_of_its_times_along_the_path) {
  write_scene("camera: {path: [{time: 1, eye: [0, 2, 9], look_at: [0, 0, 0]},\n"
              "  {time: 3, eye: [8, 2, 9], look_at: [0, 0, 0], fov: 40}]}");
  outcome report = succeed("render field.yaml -o f##.png --size 48x32 --samples 4 --frames 3 --fps "
                           "2 --time 1 --depth d.tif --json");
  assert_near(get_number(&report, "/eye/0"), 4, 1e-3);
  assert_near(get_number(&report, "/fov"), 50, 1e-3);
  succeed("render field.yaml -o still.png --size 48x32 --samples 4 --time 1.5 --depth still.tif");
  assert_true(same_bytes("still.tif", "d_0001.tif") && same_bytes("still.png", "f01.png"));
  assert_false(same_bytes("f01.png", "f02.png"));
}

TEST(time_and_benders_move_the_plants_and_still_air_does_not) {
  const char *settings[] = {
      "wind: {speed: 0}", "wind: {direction: north, speed: 9}",
      "wind: {speed: 0}\nbenders: {at: [-9, 0, 0], to: [9, 0, 0], radius: 9}"};
  for (int i = 0; i < 3; i++) {
    write_scene(settings[i]);
    succeed("render field.yaml -o now.png --size 48x32 --samples 1 --eye=0,2,8 --look-at=0,0,0 "
            "--time 2.5");
    if (i == 0)
      succeed(
          "render field.yaml -o still.png --size 48x32 --samples 1 --eye=0,2,8 --look-at=0,0,0");
    assert_int_equal(same_bytes("now.png", "still.png"), i == 0);
  }
}

TEST(mistakes_in_the_setting_and_the_options_are_named) {
  const char *cases[][2] = {
      {"wind: {speed: -1}", "field.yaml:3: speed"},
      {"wind: {sped: 1}", "the nearest is \"speed\""},
      {"benders: [{at: [0, 0, 0]}]", "radius"},
      {"camera: {path: [{time: 2, eye: [0, 1, 0], look_at: [1, 1, 1]},\n {time: 2, eye: [0, 1, 0], "
       "look_at: [1, 1, 1]}]}",
       "field.yaml:4: time is 2, but must be after"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    write_scene(cases[i][0]);
    assert_fails("render field.yaml -o a.png", 1, cases[i][1]);
  }
  assert_fails("render field.yaml -o a.png --depth a.png", 2, "--depth");
  assert_fails("render field.yaml -o a.png --depth a.tif --plant-ids a.tif", 2, "two outputs");
  assert_fails("render field.yaml -o a.png --time -1", 2, "--time");
  write_text("field.yaml", "surfaces: {a: {heightmap: h_0001.png, height_range: [0, 1]}}\nspecies: "
                           "{a: {mesh: builtin:quad}}\nvolumes: {a: {species: [a]}}\n");
  assert_int_equal(rename("hills.png", "h_0001.png"), 0);
  assert_fails("render field.yaml -o h.png --frames 2", 1,
               "h_0001.png is one of the scene's inputs");
}
int main(void) {
  setenv("FOLIAGE_VALIDATE", "1", 1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(depths_and_ids_agree_with_the_export),
      cmocka_unit_test(a_sequence_has_the_stills_of_its_times_along_the_path),
      cmocka_unit_test(time_and_benders_move_the_plants_and_still_air_does_not),
      cmocka_unit_test(mistakes_in_the_setting_and_the_options_are_named),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
