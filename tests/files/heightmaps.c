// How a scene turns a heightmap into metres, and lines up what shares its map.
#include "files/raster_fixtures.h"
#include "files/scene_fixtures.h"

#include <sys/stat.h>

#define SCENE(keys) "surfaces: {a: {" keys "}}\n" GRASS MEADOW

// At the corners of a heightmap of 2 × 2 samples, 1 km apart, in the order of its rows.
static void assert_corners(const char *text, double a, double b, double c, double d) {
  fol_scene *scene = load_scene(text);
  const double expected[] = {a, b, c, d};
  for (int i = 0; i < 4; i++)
    assert_near(find_altitude(scene, i % 2 ? 499.999 : -499.999, i / 2 ? 499.999 : -499.999),
                expected[i], 2e-3);
  fol_scene_destroy(scene);
}

static void assert_top(const char *text, double top) {
  fol_scene *scene = load_scene(text);
  const fol_explanation *list;
  double min[3], max[3];
  fol_world *world = fol_scene_world(scene);
  assert_true(fol_explain(world, 0, 0, &list, &(size_t){0}));
  assert_true(fol_get_surface_bounds(world, list->surface, min, max));
  assert_near(max[1], top, 0);
  fol_scene_destroy(scene);
}

TEST(raw_peaks_reach_the_top_of_the_range_in_either_byte_order) {
  write_bytes("le.raw", "\0\0\1\0\2\1\xff\xff", 8);
  write_bytes("be.raw", "\0\0\0\1\1\2\xff\xff", 8);
  assert_top(SCENE("heightmap: le.raw, height_range: [0, 28]"), 28);
  assert_top(SCENE("heightmap: be.raw, height_range: [0, 28], byte_order: big"), 28);
  assert_corners(SCENE("heightmap: le.raw, height_range: [0, 655.35], cell_size: 1000"), 0, 0.01,
                 2.58, 655.35);
  assert_corners(
      SCENE("heightmap: be.raw, height_range: [0, 655.35], cell_size: 1000, byte_order: Big"), 0,
      0.01, 2.58, 655.35);
}

TEST(unity_divides_by_65536_and_unreal_counts_from_the_middle) {
  write_bytes("map.r16", (uint16_t[]){0, 32768, 32896, 65535}, 8);
  assert_corners(SCENE("heightmap: map.r16, cell_size: 1000, encoding: unity, height_range: [0, "
                       "512], flip: true"),
                 257, 512 - 1 / 128.0, 0, 256);
  assert_corners(SCENE("heightmap: map.r16, cell_size: 1000, encoding: unreal"), -256, 0, 1,
                 256 - 1 / 128.0);
  assert_corners(SCENE("heightmap: map.r16, cell_size: 1000, encoding: unreal, z_scale: 25"), -64,
                 0, 0.25, 64 - 1 / 512.0);
  assert_scene_fails(SCENE("heightmap: map.r16, encoding: unity"), "0 and 65536 stand for");
  assert_scene_fails(SCENE("heightmap: map.r16, encoding: unreal, height_range: [0, 1]"),
                     "gives metres");
  assert_scene_fails(SCENE("heightmap: map.r16, z_scale: 50"), "encoding: unreal");
  assert_scene_fails(SCENE("heightmap: ramp.png, encoding: unreal"), "16-bit");
  assert_scene_fails(SCENE("heightmap: ramp.png, encoding: mapbox"), "terrain_rgb, terrarium");
}

TEST(a_map_tile_is_not_read_as_its_red_alone) {
  write_png("tile.png", (struct spng_ihdr){2, 2, 8, .color_type = SPNG_COLOR_TYPE_TRUECOLOR},
            (uint8_t[]){1, 134, 160, 1, 134, 170, 1, 135, 160, 1, 134, 150}, 12, NULL);
  assert_corners(SCENE("heightmap: tile.png, cell_size: 1000, encoding: terrain_rgb"), 0, 1, 25.6,
                 -1);
  assert_scene_fails(SCENE("heightmap: tile.png, height_range: [0, 9]"), "encoding: terrain_rgb");
  assert_corners(SCENE("heightmap: tile.png, cell_size: 1000, height_range: [0, 255], channel: b"),
                 160, 170, 160, 150);
}

#define IN_DEGREES "ncols 4 nrows 2 xllcorner 9 yllcorner 9 cellsize 0.0001\n"

TEST(zeros_far_below_a_map_are_holes_but_a_sea_is_not) {
  write_text("map.asc", IN_DEGREES "0 900 901 902 0 903 904 905");
  fol_scene *scene = load_scene(SCENE("heightmap: map.asc"));
  assert_true(isnan(find_altitude(scene, -10, 0)) && find_altitude(scene, 10, 0) > 900);
  fol_scene_destroy(scene);
  write_text("map.asc", IN_DEGREES "0 90 901 902 0 90 904 905");
  scene = load_scene(SCENE("heightmap: map.asc"));
  assert_near(find_altitude(scene, -11, 0), 45, 2);
  fol_scene_destroy(scene);
}

TEST(heights_in_an_unstated_small_unit_are_refused_and_not_left_as_holes) {
  write_text("map.asc", IN_DEGREES "31000 33000 34000 35000 1 2 3 4");
  assert_scene_fails(SCENE("heightmap: map.asc"), "height_range");
  write_text("map.asc", IN_DEGREES "32767 32767 7 8 1 2 3 4");
  assert_top(SCENE("heightmap: map.asc, position: [-10, 0, 0]"), 8);
}

// 100 m square between its samples, which start at 1005, 2105 and end at 1105, 2005.
static void write_flat_map(const char *path, int west) {
  FILE *file = fopen(path, "w");
  fprintf(file, "ncols 11 nrows 11 xllcorner %d yllcorner 2000 cellsize 10\n", west);
  for (int i = 0; i < 11 * 11; i++) fputs("5 ", file);
  fclose(file);
}

#define MASKED(surfaces, mask)                                                                     \
  "surfaces: {" surfaces "}\nspecies: {grass: {density: 4, mask: {" mask "}}}\n" MEADOW

static void assert_grows_only_in(const char *text, fol_region box) {
  fol_scene *scene = load_scene(text);
  fol_plant_list list = read_plants(scene);
  double expected = 4 * (box.max_x - box.min_x) * (box.max_z - box.min_z);
  assert_near(list.count, expected, 0.03 * expected);
  for (size_t i = 0; i < list.count; i++) {
    assert_near(list.plants[i].position[0], (box.min_x + box.max_x) / 2,
                (box.max_x - box.min_x) / 2 + 0.01);
    assert_near(list.plants[i].position[2], (box.min_z + box.max_z) / 2,
                (box.max_z - box.min_z) / 2 + 0.01);
  }
  fol_scene_destroy(scene);
}

#define COVER "image: cover.asc, classes: 7"

TEST(a_mask_of_another_extent_and_resolution_lines_up) {
  write_flat_map("flat.asc", 1000);
  write_text("cover.asc",
             "ncols 3 nrows 2 xllcorner 1040 yllcorner 2060 cellsize 30\n0 0 0\n0 7 0");
  assert_grows_only_in(MASKED("a: {heightmap: flat.asc}", COVER), (fol_region){15, -35, 45, -5});
  assert_grows_only_in(
      MASKED("a: {heightmap: flat.asc, position: [900, 0, 70], cell_size: 5}", COVER),
      (fol_region){907.5, 52.5, 922.5, 67.5});
  assert_grows_only_in(MASKED("a: {heightmap: flat.asc}", COVER ", stretch: true"),
                       (fol_region){-25, 0, 25, 50});
  write_text("cover.asc", "ncols 1 nrows 1 xllcorner 1005 yllcorner 2005 cellsize 20\n7");
  assert_grows_only_in(MASKED("a: {heightmap: flat.asc}", COVER), (fol_region){-50, 30, -30, 50});
}

TEST(a_geotiffs_samples_are_areas_or_points_as_it_says) {
  for (uint16_t type = 1; type <= 2; type++) {
    fol_raster raster =
        round_trip(&(tiff_def){FLOATS, .step = {4, 6}, .north = 50, .keys = {{1025, type}}});
    assert_near(raster.place.origin[0], type == 1 ? 12 : 10, 0);
    assert_near(raster.place.origin[1], type == 1 ? 47 : 50, 0);
    fol_free_raster(&raster);
  }
}

TEST(one_mask_covers_tiles_that_are_placed_as_on_the_map) {
  write_flat_map("flat.asc", 1000);
  write_flat_map("east.asc", 1100);
  write_text("cover.asc", "ncols 2 nrows 1 xllcorner 1055 yllcorner 2055 cellsize 40\n0 7");
  assert_grows_only_in(
      MASKED("a: {heightmap: flat.asc}, b: {heightmap: east.asc, position: [100, 0, 0]}", COVER),
      (fol_region){40, -40, 80, 0});
  assert_scene_fails(
      MASKED("a: {heightmap: flat.asc}, b: {heightmap: east.asc, position: [300, 0, 0]}", COVER),
      "covers a and b");
}

TEST(a_mask_from_elsewhere_or_in_another_system_is_refused) {
  write_flat_map("flat.asc", 1000);
  write_flat_map("far.asc", 5000);
  assert_scene_fails(MASKED("a: {heightmap: flat.asc}", "image: far.asc"), "wholly outside");
  write_flat_map("utm.asc", 0);
  write_text("utm.prj", "PROJCS[\"WGS_1984_UTM_Zone_12N\",UNIT[\"Meter\",1.0]]");
  const char *text = MASKED("a: {heightmap: utm.asc}", "image: map.tif");
  write_tiff(
      &(tiff_def){FLOATS, .step = {5, 5}, .north = 2100, .keys = {{1024, 1}, {3072, 32612}}});
  fol_scene_destroy(load_scene(text));
  write_tiff(
      &(tiff_def){FLOATS, .step = {5, 5}, .north = 2100, .keys = {{1024, 1}, {3072, 32613}}});
  assert_scene_fails(text, "it is in EPSG:32613 and the heightmap in WGS_1984_UTM_Zone_12N");
  write_text("ramp.pgw", "5 1 1 -5 10 2050");
  assert_scene_fails(MASKED("a: {heightmap: utm.asc}", "image: ramp.png"), "turned");
  assert_int_equal(remove("ramp.pgw"), 0);
}

TEST(an_orthophoto_is_cut_to_its_terrain) {
  write_flat_map("flat.asc", 1000);
  TIFF *tiff = TIFFOpen("photo.tif", "w");
  const uint32_t tags[][2] = {{TIFFTAG_IMAGEWIDTH, 3},
                              {TIFFTAG_IMAGELENGTH, 1},
                              {TIFFTAG_BITSPERSAMPLE, 8},
                              {TIFFTAG_SAMPLESPERPIXEL, 3},
                              {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
                              {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB}};
  for (size_t i = 0; i < 6; i++) TIFFSetField(tiff, tags[i][0], tags[i][1]);
  TIFFWriteEncodedStrip(tiff, 0, (uint8_t[]){90, 0, 0, 0, 60, 0, 0, 0, 30}, 9);
  TIFFClose(tiff);
  write_text("photo.tfw", "50 0 0 -50 980 2080");
  fol_scene *scene = load_scene(SCENE("heightmap: flat.asc, image: photo.tif"));
  const fol_ground_image *ground;
  fol_error error;
  assert_ok(fol_scene_ground_images(scene, &ground, &(size_t){0}, &error), error);
  assert_true(ground->image.width == 2 && ground->image.height == 2);
  const uint8_t expected[] = {0, 60, 0, 255, 0, 0, 30, 255, 30, 20, 10, 255, 30, 20, 10, 255};
  assert_memory_equal(ground->image.pixels, expected, sizeof expected);
  fol_scene_destroy(scene);
}

TEST(a_scene_typed_on_windows_finds_its_files) {
  assert_int_equal(mkdir("Mes Forêts", 0700), 0);
  write_flat_map("Mes Forêts/Côte nord.ASC", 0);
  assert_top("\xef\xbb\xbfsurfaces:\r\n\xc2\xa0 côte nord:\r\n    heightmap:\xc2\xa0.\\mes "
             "forêts\\côte Nord.asc\r\n" GRASS MEADOW,
             5);
  assert_scene_fails(SCENE("heightmap: \"maps\\terrain.tif\""), "single quotes");
  assert_scene_fails(SCENE("heightmap: \"maps\\hill.tif\""), "single quotes");
  assert_scene_fails(SCENE("heightmap: 'C:\\maps\\hill.tif'"), "drive on Windows");
  assert_scene_fails("// a note\n{\"volumes\": {}}", "A comment starts with #");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(raw_peaks_reach_the_top_of_the_range_in_either_byte_order),
      cmocka_unit_test(unity_divides_by_65536_and_unreal_counts_from_the_middle),
      cmocka_unit_test(a_map_tile_is_not_read_as_its_red_alone),
      cmocka_unit_test(zeros_far_below_a_map_are_holes_but_a_sea_is_not),
      cmocka_unit_test(heights_in_an_unstated_small_unit_are_refused_and_not_left_as_holes),
      cmocka_unit_test(a_mask_of_another_extent_and_resolution_lines_up),
      cmocka_unit_test(a_geotiffs_samples_are_areas_or_points_as_it_says),
      cmocka_unit_test(one_mask_covers_tiles_that_are_placed_as_on_the_map),
      cmocka_unit_test(a_mask_from_elsewhere_or_in_another_system_is_refused),
      cmocka_unit_test(an_orthophoto_is_cut_to_its_terrain),
      cmocka_unit_test(a_scene_typed_on_windows_finds_its_files),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
