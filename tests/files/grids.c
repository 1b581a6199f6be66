// Reading raw files, SRTM tiles and ESRI grids.
#include "files/raster_fixtures.h"

static void write_floats(const char *path, float a, float b, float c, float d) {
  write_bytes(path, (float[]){a, b, c, d}, 4 * sizeof(float));
}

TEST(a_raw_files_type_comes_from_its_extension_or_a_key_and_never_its_size) {
  const uint8_t bytes[] = {0, 0, 0x80, 0x3f};
  write_bytes("map.R32", bytes, 4);
  write_bytes("map.r8", bytes, 4);
  write_bytes("map.raw", bytes, 4);
  assert_values(read_raster("map.R32"), 1);
  assert_values(read_raster("map.r8"), 0, 0, 0x80, 0x3f);
  assert_refused("map.raw", "square of uint8 or of float32");
  assert_values(read_as("map.raw", (fol_raster_def){.sample_type = FOL_FLOAT32}), 1);
  assert_values(read_as("map.raw", (fol_raster_def){.size = {2, 1}}), 0, 0x3f80);
}

TEST(size_header_byte_order_and_flip_describe_a_raw_file) {
  write_bytes("map.raw", "HEA\0\1\0\2\0\3\xff\xfe\1\0\1\1", 15);
  fol_raster_def def = {.size = {3, 2}, .header = 3, .byte_order = FOL_BIG_ENDIAN, .flip = true};
  assert_values(read_as("map.raw", def), 65534, 256, 257, 1, 2, 3);
  def.sample_type = FOL_INT16;
  def.has_no_data = true;
  def.no_data = 257;
  assert_values(read_as("map.raw", def), -2, 256, NAN, 1, 2, 3);
  def.header = 1;
  assert_refused_as("map.raw", def, "take 12 bytes, but it has 14");
  def.header = 16;
  assert_refused_as("map.raw", def, "has only 15");
  write_text("map.asc", "");
  assert_refused_as("map.asc", def, "only for raw files");
}

TEST(a_raw_file_that_is_no_square_gives_its_bytes_the_nearest_sizes_and_the_keys) {
  write_bytes("map.r16", (char[1000]){0}, 1000);
  const char *words[] = {"1000 bytes", "22 × 22 takes 968", "23 × 23 takes 1058",
                         "size:", "header:"};
  for (int i = 0; i < 5; i++) assert_refused("map.r16", words[i]);
}

TEST(a_big_endian_file_is_never_taken_for_noise) {
  uint16_t swapped[32 * 32], widened[32 * 32];
  for (int i = 0; i < 32 * 32; i++) {
    uint16_t height = (uint16_t)(30000 + 900 * sin(i % 32 * 0.1) + i * 0.5);
    swapped[i] = (uint16_t)(height << 8 | height >> 8);
    widened[i] = (uint16_t)(height << 8); // as rough, but from 8 bits
  }
  write_bytes("map.raw", swapped, sizeof swapped);
  assert_refused("map.raw", "byte_order: big");
  fol_raster raster = read_as("map.raw", (fol_raster_def){.byte_order = FOL_LITTLE_ENDIAN});
  assert_near(raster.values[0], swapped[0], 0);
  fol_free_raster(&raster);
  write_bytes("map.raw", widened, sizeof widened);
  assert_true(can_read("map.raw"));
  write_bytes("map.r32", "\x42\xc8\0\0", 4);
  assert_refused("map.r32", "byte_order: big");
}

TEST(the_usual_voids_are_holes_unless_other_depths_lead_up_to_them) {
  const float voids[] = {NAN, -INFINITY, -3.4e38f, 3.4e38f, -9999, -32767, -32768, -99999};
  for (size_t i = 0; i < sizeof voids / sizeof *voids; i++) {
    write_floats("map.r32", -400, voids[i], 0, -32768);
    assert_values(read_raster("map.r32"), -400, NAN, 0, NAN);
  }
  write_floats("map.r32", -9990, -9999, -9000, -32768);
  assert_values(read_raster("map.r32"), -9990, -9999, -9000, NAN);
}

TEST(an_srtm_tile_is_signed_big_endian_and_placed_by_its_name) {
  const char tile[] = "\x01\x02\x80\x00\xff\xfe\x00\x07";
  write_bytes("s61w010.SRTMGL1.HGT", tile, 8);
  fol_raster raster = read_raster("s61w010.SRTMGL1.HGT");
  assert_true(raster.place.origin[0] == -10 && raster.place.origin[1] == -60 && raster.unit == 1);
  assert_near(raster.cell_size[0], 54955, 5); // a degree at 60.5°
  assert_near(raster.cell_size[1], 111421, 5);
  assert_values(raster, 258, NAN, -2, 7);
  write_bytes("tile.hgt", tile, 8);
  assert_refused("tile.hgt", "as N42E001.hgt does");
  write_bytes("N00E000.hgt", tile, 6);
  assert_refused("N00E000.hgt", "6 bytes is no SRTM tile");
}

#define HEADER "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2.5\n"

TEST(a_grid_reads_alike_however_it_was_saved) {
  const char *grids[] = {
      HEADER "NODATA_value -1\n1 2.5 -1\n-4 500 0.125\n",
      "\xef\xbb\xbfNCOLS\t3\r\nNROWS\t2\r\nXLLCENTER 101.25\r\nYLLCENTER 201.25\r\nCELLSIZE 2.5\r\n"
      "\r\n 1 2.5 -9999 \r\n -4 500 .125\r\n\x1a",
      "nrows 2\rncols 3\rdx 2,5\rdy 2,5\rxllcorner 100\ryllcorner 200\r1,0 2,5 nan\r-4 500 0,125",
      HEADER "nodata_value -3.4028234663852885981e+38\n+1\n25e-1 -3.4028235e38 -4.\n"
             "5E+002 0.12500000000000000000000001",
  };
  for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
    write_text("map.asc", grids[i]);
    fol_raster raster = read_raster("map.asc");
    assert_true(raster.cell_size[0] == 2.5 && raster.cell_size[1] == 2.5);
    assert_true(raster.place.origin[0] == 101.25 && raster.place.origin[1] == 203.75);
    assert_values(raster, 1, 2.5f, NAN, -4, 500, 0.125f);
  }
}

TEST(a_grids_numbers_are_those_of_strtod) {
  enum { COUNT = 4000 };
  static float expected[COUNT];
  unsigned short seed[3] = {4, 5, 6};
  FILE *file = fopen("map.asc", "w");
  fprintf(file, "ncols %d\nnrows 1\ncellsize 1\n", COUNT);
  for (int i = 0; i < COUNT; i++) {
    char text[64];
    snprintf(text, sizeof text, "%.*f", i % 23, (erand48(seed) - 0.3) * pow(10, i % 29 - 8));
    expected[i] = (float)strtod(text, NULL);
    fprintf(file, "%s ", text);
  }
  fclose(file);
  fol_raster raster = read_raster("map.asc");
  for (int i = 0; i < COUNT; i++) assert_near(raster.values[i], expected[i], 0);
  fol_free_raster(&raster);
}

TEST(a_faulty_grid_is_refused_with_its_cause) {
  const char *cases[][2] = {
      {HEADER "1 2 3\n4 5", "line 7: it ends after 5 values"},
      {HEADER "1 2 3\n4 5 6\n7", "line 8: there is more"},
      {HEADER "1 2 3\n4 x5 6", "line 7: expected a number, not \"x5\""},
      {HEADER "1,2,3\n4,5,6", "not \"1,2,3\""},
      {HEADER "ncols 3\n", "line 6: ncols is given twice"},
      {"ncols 1\nnrows 1\n5", "cellsize"},
      {"ncols 1.5\nnrows 1\ncellsize 1\n5", "ncols"},
      {"ncols 9000\nnrows 9000\ncellsize 1\n5", "cut short"},
      {"ncols 1e9\nnrows 1e9\ncellsize 1\n5", "over the limit"},
      {"\xff\xfen", "plain ASCII"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    write_text("map.asc", cases[i][0]);
    assert_refused("map.asc", cases[i][1]);
  }
  write_text("map.asc", HEADER "nodata_value 2\n1 2 3\n4 5 6");
  assert_true(try_damaged("map.asc", can_read, 300) > 75);
}

static void assert_cells(const char *path, double x, double z, double unit) {
  fol_raster raster = read_raster(path);
  assert_near(raster.cell_size[0], x, 1e-4 * x);
  assert_near(raster.cell_size[1], z, 1e-4 * z);
  assert_near(raster.unit, unit, 1e-6);
  fol_free_raster(&raster);
}

#define AT_60_NORTH "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 59.99\ncellsize 0.01\n"

TEST(a_grids_unit_comes_from_its_prj_or_else_from_what_is_possible) {
  write_text("hill.asc", AT_60_NORTH "100 120 130 110");
  assert_cells("hill.asc", 558, 1114.12, 1);
  write_text("hill.asc", AT_60_NORTH "1.001 1.002 1.003 1.004");
  assert_cells("hill.asc", 0.01, 0.01, 1);
  write_text("hill.prj", "GEOGCS[\"GCS_WGS_1984\",UNIT[\"Degree\",0.0174532925199433]]");
  assert_cells("hill.asc", 558, 1114.12, 1);
  write_text("hill.prj",
             "PROJCS[\"Plane\",GEOGCS[\"G\",UNIT[\"Degree\",0.017]],UNIT[\"Foot\",0.3048]]");
  assert_cells("hill.asc", 0.003048, 0.003048, 0.3048);
  write_text("hill.prj",
             "PROJCS[\"Plane\",UNIT[\"Foot\",0.3048]],VERTCS[\"V\",UNIT[\"Meter\",1.0]]");
  assert_cells("hill.asc", 0.003048, 0.003048, 1);
  write_text("hill.prj", "Projection STATEPLANE\r\nZunits METERS\r\nUnits FEET\r\n");
  assert_cells("hill.asc", 0.003048, 0.003048, 1);
}

TEST(a_world_file_places_a_picture) {
  write_texture("scan.PNG", 255);
  write_text("scan.PGW", "2,5\r\n0\r\n0\r\n-3\r\n1000\r\n2000\r\n");
  assert_cells("scan.PNG", 2.5, 3, 0);
  write_text("scan.PGW", "2.5 0 0 -3");
  assert_refused("scan.PNG", "scan.PGW: a world file must hold six numbers");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_raw_files_type_comes_from_its_extension_or_a_key_and_never_its_size),
      cmocka_unit_test(size_header_byte_order_and_flip_describe_a_raw_file),
      cmocka_unit_test(a_raw_file_that_is_no_square_gives_its_bytes_the_nearest_sizes_and_the_keys),
      cmocka_unit_test(a_big_endian_file_is_never_taken_for_noise),
      cmocka_unit_test(the_usual_voids_are_holes_unless_other_depths_lead_up_to_them),
      cmocka_unit_test(an_srtm_tile_is_signed_big_endian_and_placed_by_its_name),
      cmocka_unit_test(a_grid_reads_alike_however_it_was_saved),
      cmocka_unit_test(a_grids_numbers_are_those_of_strtod),
      cmocka_unit_test(a_faulty_grid_is_refused_with_its_cause),
      cmocka_unit_test(a_grids_unit_comes_from_its_prj_or_else_from_what_is_possible),
      cmocka_unit_test(a_world_file_places_a_picture),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
