// Writing small TIFFs, and reading rasters that must or must not load.
#ifndef TESTS_FILES_RASTER_FIXTURES_H
#define TESTS_FILES_RASTER_FIXTURES_H

#include "files/fixtures.h"

#include <tiffio.h>

enum { WIDTH = 21, HEIGHT = 19 };

static inline fol_raster read_as(const char *path, fol_raster_def def) {
  fol_raster raster;
  fol_error error;
  assert_ok(fol_read_raster_as(path, &def, &raster, &error), error);
  return raster;
}

static inline fol_raster read_raster(const char *path) {
  return read_as(path, (fol_raster_def){0});
}

static inline void assert_refused_as(const char *path, fol_raster_def def, const char *words) {
  fol_raster raster;
  fol_error error;
  assert_false(fol_read_raster_as(path, &def, &raster, &error));
  assert_contains(error.message, path);
  assert_contains(error.message, words);
}

static inline void assert_refused(const char *path, const char *words) {
  assert_refused_as(path, (fol_raster_def){0}, words);
}

// Frees the raster. NaN stands for a hole.
#define assert_values(raster, ...)                                                                 \
  do {                                                                                             \
    const float wanted_[] = {__VA_ARGS__};                                                         \
    fol_raster read_ = (raster);                                                                   \
    assert_int_equal(read_.width *read_.height, sizeof wanted_ / sizeof(float));                   \
    for (size_t i_ = 0; i_ < sizeof wanted_ / sizeof(float); i_++)                                 \
      if (!isnan(wanted_[i_]) || !isnan(read_.values[i_]))                                         \
        assert_near(read_.values[i_], wanted_[i_], 0);                                             \
    fol_free_raster(&read_);                                                                       \
  } while (0)

static inline bool can_read(const char *path) {
  fol_raster raster;
  bool ok = fol_read_raster(path, &raster, &(fol_error){0});
  fol_free_raster(&raster);
  return ok;
}

static inline unsigned pattern(unsigned x, unsigned y, unsigned most) {
  return (x * 2749 + y * 7919) % (most + 1);
}

typedef struct tiff_def {
  uint16_t format, bits, bands;
  bool tiled, planar, big_endian;
  double step[2], north; // of the top edge
  uint16_t keys[3][2];   // GeoTIFF's: an id and a value
  const char *no_data, *metadata;
} tiff_def;

static inline void add_geo_tags(TIFF *tiff, const tiff_def *def) {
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
static inline int get_value(const tiff_def *def, unsigned x, unsigned y) {
  return (int)pattern(x, y, 100) - (def->format == SAMPLEFORMAT_UINT ? 0 : 50);
}

static inline void store_sample(const tiff_def *def, int64_t value, uint8_t *out) {
  float single = (float)value;
  double wide = (double)value;
  uint32_t bits;
  memcpy(&bits, &single, sizeof bits);
  uint16_t half =
      value ? (uint16_t)((bits >> 16 & 0x8000) | (((bits >> 13) - (112 << 10)) & 0x7fff)) : 0;
  const void *floats[] = {[2] = &half, [4] = &single, [8] = &wide};
  memcpy(out, def->format == SAMPLEFORMAT_IEEEFP ? floats[def->bits / 8] : &value, def->bits / 8);
}

static inline void write_block(TIFF *tiff, const tiff_def *def, unsigned left, unsigned top,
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

static inline void write_tiff(const tiff_def *def) {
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

static inline fol_raster round_trip(const tiff_def *def) {
  write_tiff(def);
  return read_raster("map.tif");
}

#endif
