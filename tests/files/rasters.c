// Reading PNG, TIFF and GeoTIFF rasters.
#include "files/raster_fixtures.h"

// The first channel holds the pattern, and any others are 0.
static void write_pattern_png(uint8_t color_type, unsigned channels, uint8_t depth, bool interlaced,
                              unsigned most) {
  uint16_t samples[WIDTH * HEIGHT * 4] = {0};
  size_t row_bytes = (WIDTH * channels * depth + 7) / 8;
  for (unsigned y = 0; y < HEIGHT; y++)
    for (unsigned x = 0; x < WIDTH; x++) {
      size_t bit = y * row_bytes * 8 + (size_t)x * channels * depth;
      if (depth == 16)
        samples[bit / 16] = (uint16_t)pattern(x, y, most);
      else
        ((uint8_t *)samples)[bit / 8] |= (uint8_t)(pattern(x, y, most) << (8 - depth - bit % 8));
    }
  struct spng_ihdr header = {WIDTH, HEIGHT, depth, color_type, .interlace_method = interlaced};
  write_png("map.png", header, samples, row_bytes * HEIGHT, NULL);
}

TEST(every_kind_of_png_gives_its_stored_values) {
  const struct {
    uint8_t type, channels, least_depth, most_depth;
  } kinds[] = {{0, 1, 1, 16}, {2, 3, 8, 16}, {3, 1, 1, 8}, {4, 2, 8, 16}, {6, 4, 8, 16}};
  for (unsigned i = 0; i < 10; i++)
    for (uint8_t depth = kinds[i / 2].least_depth; depth <= kinds[i / 2].most_depth; depth *= 2) {
      bool indexed = kinds[i / 2].type == SPNG_COLOR_TYPE_INDEXED;
      unsigned most = indexed && depth == 8 ? 15 : (1u << depth) - 1;
      write_pattern_png(kinds[i / 2].type, kinds[i / 2].channels, depth, i % 2, most);
      fol_raster raster = read_raster("map.png");
      assert_near(raster.full_scale, indexed ? 255 : most, 0);
      assert_near(raster.unit, 0, 0);
      for (unsigned at = 0; at < WIDTH * HEIGHT; at++)
        assert_near(raster.values[at], pattern(at % WIDTH, at / WIDTH, most) * (indexed ? 10 : 1),
                    0);
      fol_free_raster(&raster);
    }
}

TEST(a_transparent_grey_is_a_hole) {
  write_png("map.PNG", (struct spng_ihdr){2, 2, .bit_depth = 8}, (uint8_t[]){7, 0, 9, 8}, 4,
            &(struct spng_trns){.gray = 0});
  fol_raster raster = read_raster("map.PNG");
  assert_true(isnan(raster.values[1]) && raster.holes == 1);
  assert_true(raster.min == 7 && raster.max == 9);
  fol_free_raster(&raster);
}

TEST(every_layout_and_type_of_tiff_gives_its_first_band) {
  for (uint16_t format = SAMPLEFORMAT_UINT; format <= SAMPLEFORMAT_IEEEFP; format++)
    for (uint16_t bits = format == SAMPLEFORMAT_IEEEFP ? 16 : 8; bits <= 64; bits *= 2)
      for (unsigned way = 0; way < 16; way++) {
        tiff_def def = {format, bits, way & 1 ? 2 : 1, way & 2, way & 4, .big_endian = way & 8};
        fol_raster raster = round_trip(&def);
        assert_true(raster.width == WIDTH && raster.height == HEIGHT);
        for (unsigned at = 0; at < WIDTH * HEIGHT; at++)
          assert_near(raster.values[at], get_value(&def, at % WIDTH, at / WIDTH), 0);
        assert_near(raster.unit, format == SAMPLEFORMAT_UINT && bits <= 16 ? 0 : 1, 0);
        fol_free_raster(&raster);
      }
}

TEST(no_data_becomes_holes_that_the_range_leaves_out) {
  fol_raster raster = round_trip(&(tiff_def){FLOATS, .no_data = "-50"});
  assert_true(isnan(raster.values[0]) && raster.holes > 0 && raster.holes < 10);
  assert_near(raster.min, -49, 0);
  fol_free_raster(&raster);
}

TEST(cells_in_metres_feet_and_degrees_come_out_in_metres) {
  const struct {
    tiff_def def;
    double x, z, unit;
  } cases[] = {
      {{FLOATS}, 0, 0, 1},
      {{FLOATS, .step = {2, 3}, .keys = {{1024, 1}, {3076, 9001}}}, 2, 3, 1},
      {{FLOATS, .step = {10, 10}, .keys = {{1024, 1}, {3076, 9002}}}, 3.048, 3.048, 0.3048},
      {{FLOATS, .step = {3937, 3937}, .keys = {{1024, 1}, {3076, 9003}, {4099, 9001}}},
       1200,
       1200,
       1},
      // California's zone 3 is in feet, which GeoTIFF 1.1 leaves unsaid; NAVD88 is in metres.
      {{FLOATS, .step = {3937, 3937}, .keys = {{1024, 1}, {3072, 2227}}},
       1200,
       1200,
       1200.0 / 3937},
      {{FLOATS, .step = {3937, 3937}, .keys = {{1024, 1}, {3072, 2227}, {4096, 5703}}},
       1200,
       1200,
       1},
      // Web Mercator's 8,399,738 m north is 60°, where its degree is 111,319 m and 222,639 m.
      {{FLOATS, .step = {111.319, 222.639}, .north = 8399738 + 9.5 * 222.639,
        .keys = {{1024, 1}, {3072, 3857}}},
       55.8,
       111.412,
       1},
      // At 60°, a degree of WGS 84 is 55,800 m east and 111,412 m north.
      {{FLOATS, .step = {0.01, 0.01}, .north = 60.095, .keys = {{1024, 2}}}, 558.0, 1114.12, 1},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    fol_raster raster = round_trip(&cases[i].def);
    assert_near(raster.cell_size[0], cases[i].x, 1e-5 * cases[i].x);
    assert_near(raster.cell_size[1], cases[i].z, 1e-5 * cases[i].z);
    assert_near(raster.unit, cases[i].unit, 0);
    fol_free_raster(&raster);
  }
}

TEST(a_map_stored_from_the_south_is_turned_north_first) {
  tiff_def def = {FLOATS, .step = {1, -1}};
  fol_raster raster = round_trip(&def);
  assert_near(raster.values[3], get_value(&def, 3, HEIGHT - 1), 0);
  assert_near(raster.cell_size[1], 1, 0);
  fol_free_raster(&raster);
}

TEST(a_map_stored_from_the_east_is_turned_west_first) {
  tiff_def def = {FLOATS, .step = {-1, 1}};
  fol_raster raster = round_trip(&def);
  assert_near(raster.values[3], get_value(&def, WIDTH - 4, 0), 0);
  assert_near(raster.place.origin[0], 10 - WIDTH + 0.5, 0);
  fol_free_raster(&raster);
}

static TIFF *start_small_tiff(uint16_t bits, uint16_t bands, uint16_t colors) {
  TIFF *tiff = TIFFOpen("map.tif", "w");
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 2);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, bands);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, colors);
  return tiff;
}

#define finish_tiff(tiff, ...)                                                                     \
  (TIFFWriteEncodedStrip(tiff, 0, (uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__}),       \
   TIFFClose(tiff))

TEST(a_tiff_off_the_map_reads_as_a_viewer_shows_it) {
  TIFF *tiff = start_small_tiff(12, 1, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_ORIENTATION, ORIENTATION_BOTRIGHT);
  finish_tiff(tiff, 0x00, 0x10, 0x02, 0xab, 0xcf, 0xff);
  assert_values(read_raster("map.tif"), 0xfff, 0xabc, 2, 1);
  tiff = start_small_tiff(1, 1, PHOTOMETRIC_MINISWHITE);
  finish_tiff(tiff, 0x80, 0x00);
  assert_values(read_raster("map.tif"), 0, 1, 1, 1);
}

TEST(a_maps_alpha_band_or_inner_mask_marks_holes) {
  TIFF *tiff = start_small_tiff(8, 2, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
  add_geo_tags(tiff, &(tiff_def){.step = {1, 1}});
  finish_tiff(tiff, 5, 255, 0, 0, 7, 255, 8, 255);
  assert_values(read_raster("map.tif"), 5, NAN, 7, 8);
  tiff = start_small_tiff(8, 1, PHOTOMETRIC_MINISBLACK);
  TIFFWriteEncodedStrip(tiff, 0, (uint8_t[]){5, 6, 7, 8}, 4);
  TIFFWriteDirectory(tiff);
  TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 2);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MASK);
  finish_tiff(tiff, 0xc0, 0x40);
  assert_values(read_raster("map.tif"), 5, 6, NAN, 8);
}

TEST(map_tiles_give_metres_from_a_png_or_a_tiff) {
  uint8_t pixels[] = {1, 134, 160, 255, 1, 173, 181, 255, 1, 134, 60, 255, 9, 9, 9, 0};
  assert_true(fol_write_png("map.png", &(fol_image){pixels, 2, 2}, &(fol_error){0}));
  fol_raster_def mapbox = {.encoding = FOL_TERRAIN_RGB};
  assert_values(read_as("map.png", mapbox), 0, 1000.5f, -10, NAN);
  TIFF *tiff = start_small_tiff(8, 3, PHOTOMETRIC_RGB);
  finish_tiff(tiff, 128, 0, 0, 137, 219, 68, 127, 255, 128, 0, 0, 0);
  assert_values(read_as("map.tif", (fol_raster_def){.encoding = FOL_TERRARIUM}), 0, 2523.265625f,
                -0.5f, NAN);
  write_pattern_png(SPNG_COLOR_TYPE_TRUECOLOR, 3, 16, false, 999);
  assert_refused_as("map.png", mapbox, "8 bits each");
}

TEST(packed_heights_are_told_from_pictures) {
  for (fol_encoding kind = FOL_PLAIN; kind <= FOL_TERRARIUM; kind++)
    for (unsigned rise = 1; rise <= 16; rise *= 16) {
      uint8_t pixels[64 * 4];
      for (size_t i = 0; i < 64; i++) {
        unsigned metres = 2900 + (unsigned)i * rise, shade = 0x600000 + (unsigned)i / 4 * 0x10102;
        unsigned packed[] = {shade, (metres + 10000) * 10, (metres + 32768) * 256};
        for (size_t c = 0; c < 4; c++)
          pixels[4 * i + c] = (uint8_t)((packed[kind] << 8 | 255) >> (24 - 8 * c));
      }
      assert_true(fol_write_png("map.png", &(fol_image){pixels, 32, 2}, &(fol_error){0}));
      fol_raster red = read_raster("map.png");
      assert_int_equal(fol_find_encoding("map.png", &red), kind);
      fol_free_raster(&red);
    }
}

TEST(a_bands_scale_offset_and_unit_are_applied) {
  fol_raster raster = round_trip(&(tiff_def){
      FLOATS, .metadata = "<Item name=\"OFFSET\" sample=\"0\" role=\"offset\">100</Item>"
                          "<Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.5</Item>"
                          "<Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">ft</Item>"});
  assert_true(raster.min == 75 && raster.max == 125 && raster.unit == 0.3048);
  fol_free_raster(&raster);
}

TEST(what_cannot_be_read_is_refused_by_name) {
  assert_refused("absent.tif", "No such file");
  write_text("map.bil", "1234");
  assert_refused("map.bil", "use .png, .tif, .exr");
  write_text("text.tif", "not a picture");
  assert_refused("text.tif", "as a TIFF");
  write_tiff(&(tiff_def){FLOATS, .step = {1, 1}, .keys = {{3076, 9014}}});
  assert_refused("map.tif", "unit 9014");
  write_png("void.png", (struct spng_ihdr){1, 1, .bit_depth = 8}, "", 1, &(struct spng_trns){0});
  assert_refused("void.png", "no data");
}

TEST(a_raster_over_the_limit_is_refused_from_its_header) {
  TIFF *tiff = TIFFOpen("huge.tif", "w");
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 100000);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 100000);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  TIFFWriteRawStrip(tiff, 0, "x", 1);
  TIFFClose(tiff);
  assert_refused("huge.tif", "100000 × 100000 samples is over the limit");
}

TEST(damaged_rasters_never_crash_or_print) {
  write_pattern_png(SPNG_COLOR_TYPE_GRAYSCALE, 1, 8, true, 255);
  write_tiff(&(tiff_def){SAMPLEFORMAT_INT, 8, 1, true, .step = {1, 1}, .no_data = "0"});
  int kept = dup(STDERR_FILENO);
  assert_non_null(freopen("stderr.txt", "w", stderr));
  size_t refused = try_damaged("map.png", can_read, 200) + try_damaged("map.tif", can_read, 200);
  fflush(stderr);
  dup2(kept, STDERR_FILENO);
  close(kept);
  assert_file_holds("stderr.txt", "");
  assert_true(refused > 600);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_kind_of_png_gives_its_stored_values),
      cmocka_unit_test(a_transparent_grey_is_a_hole),
      cmocka_unit_test(every_layout_and_type_of_tiff_gives_its_first_band),
      cmocka_unit_test(no_data_becomes_holes_that_the_range_leaves_out),
      cmocka_unit_test(cells_in_metres_feet_and_degrees_come_out_in_metres),
      cmocka_unit_test(a_map_stored_from_the_south_is_turned_north_first),
      cmocka_unit_test(a_map_stored_from_the_east_is_turned_west_first),
      cmocka_unit_test(a_tiff_off_the_map_reads_as_a_viewer_shows_it),
      cmocka_unit_test(a_maps_alpha_band_or_inner_mask_marks_holes),
      cmocka_unit_test(map_tiles_give_metres_from_a_png_or_a_tiff),
      cmocka_unit_test(packed_heights_are_told_from_pictures),
      cmocka_unit_test(a_bands_scale_offset_and_unit_are_applied),
      cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
      cmocka_unit_test(a_raster_over_the_limit_is_refused_from_its_header),
      cmocka_unit_test(damaged_rasters_never_crash_or_print),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
