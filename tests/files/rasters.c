// Reading PNG, TIFF and GeoTIFF rasters.
#include "files/fixtures.h"

#include <tiffio.h>

enum { WIDTH = 21, HEIGHT = 19 };

static fol_raster read_raster(const char *path) {
  fol_raster raster;
  fol_error error;
  assert_ok(fol_read_raster(path, &raster, &error), error);
  return raster;
}

static void assert_refused(const char *path, const char *words) {
  fol_raster raster;
  fol_error error;
  assert_false(fol_read_raster(path, &raster, &error));
  assert_contains(error.message, path);
  assert_contains(error.message, words);
}

static unsigned pattern(unsigned x, unsigned y, unsigned most) {
  return (x * 2749 + y * 7919) % (most + 1);
}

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

typedef struct tiff_def {
  uint16_t format, bits, bands;
  bool tiled, planar, big_endian;
  double step[2], north; // of the top edge
  uint16_t keys[3][2];   // GeoTIFF's: an id and a value
  const char *no_data, *metadata;
} tiff_def;

static void add_geo_tags(TIFF *tiff, const tiff_def *def) {
  static const TIFFFieldInfo fields[] = {
      {33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "scale"},
      {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "tie"},
      {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "keys"},
      {42112, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "metadata"},
      {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "no data"},
  };
  TIFFMergeFieldInfo(tiff, fields, 5);
  if (def->no_data) TIFFSetField(tiff, 42113, def->no_data);
  if (def->metadata) TIFFSetField(tiff, 42112, def->metadata);
  if (def->step[0] == 0) return;
  uint16_t directory[16] = {1, 1, 0, 3};
  for (size_t i = 0; i < 3; i++)
    memcpy(directory + 4 + 4 * i, (uint16_t[]){def->keys[i][0], 0, 1, def->keys[i][1]}, 8);
  TIFFSetField(tiff, 33550, 3, (double[]){def->step[0], def->step[1], 0});
  TIFFSetField(tiff, 33922, 6, (double[]){0, 0, 0, 10, def->north, 0});
  TIFFSetField(tiff, 34735, 16, directory);
}

// 0 to 100, or -50 to 50 where the type allows.
static int get_value(const tiff_def *def, unsigned x, unsigned y) {
  return (int)pattern(x, y, 100) - (def->format == SAMPLEFORMAT_UINT ? 0 : 50);
}

static void store_sample(const tiff_def *def, int64_t value, uint8_t *out) {
  float single = (float)value;
  double wide = (double)value;
  uint32_t bits;
  memcpy(&bits, &single, sizeof bits);
  uint16_t half =
      value ? (uint16_t)((bits >> 16 & 0x8000) | (((bits >> 13) - (112 << 10)) & 0x7fff)) : 0;
  const void *floats[] = {[2] = &half, [4] = &single, [8] = &wide};
  memcpy(out, def->format == SAMPLEFORMAT_IEEEFP ? floats[def->bits / 8] : &value, def->bits / 8);
}

static void write_block(TIFF *tiff, const tiff_def *def, unsigned left, unsigned top,
                        uint16_t plane) {
  uint64_t block[16 * WIDTH * 2] = {0};
  unsigned width = def->tiled ? 16 : WIDTH, height = def->tiled || top == 0 ? 16 : HEIGHT - 16;
  size_t pixel = (size_t)def->bits / 8 * (def->planar ? 1 : def->bands);
  for (unsigned at = 0; at < width * height && plane == 0; at++)
    store_sample(def, get_value(def, left + at % width, top + at / width),
                 (uint8_t *)block + at * pixel);
  tmsize_t size = (tmsize_t)(pixel * width * height);
  if (def->tiled)
    TIFFWriteEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block, size);
  else
    TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block, size);
}

static void write_tiff(const tiff_def *def) {
  TIFF *tiff = TIFFOpen("map.tif", def->big_endian ? "wb" : "wl");
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, def->format);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, def->bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, def->bands);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
               def->planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  TIFFSetField(tiff, def->tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16);
  if (def->tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
  add_geo_tags(tiff, def);
  uint16_t planes = def->planar ? def->bands : 1;
  for (uint16_t plane = 0; plane < planes; plane++)
    for (unsigned top = 0; top < HEIGHT; top += 16)
      for (unsigned left = 0; left < (def->tiled ? WIDTH : 1); left += 16)
        write_block(tiff, def, left, top, plane);
  TIFFClose(tiff);
}

#define FLOATS .format = SAMPLEFORMAT_IEEEFP, .bits = 32, .bands = 1

static fol_raster round_trip(const tiff_def *def) {
  write_tiff(def);
  return read_raster("map.tif");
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
  write_text("map.exr", "v/1");
  assert_refused("map.exr", "use .png, .tif or .tiff");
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

static bool can_read(const char *path) {
  fol_raster raster;
  bool ok = fol_read_raster(path, &raster, &(fol_error){0});
  fol_free_raster(&raster);
  return ok;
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
      cmocka_unit_test(a_bands_scale_offset_and_unit_are_applied),
      cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
      cmocka_unit_test(a_raster_over_the_limit_is_refused_from_its_header),
      cmocka_unit_test(damaged_rasters_never_crash_or_print),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
