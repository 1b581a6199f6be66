// One band of a TIFF, from strips or tiles of integers or floats.
#include "raster/raster.h"

#include "base/error.h"
#include "base/maths.h"
#include "raster/geotiff.h"

#include <stdlib.h>
#include <string.h>

#define MAX_BLOCK_BYTES ((tmsize_t)FOL_MAX_SAMPLES * 8)

// How the samples are stored. A block is a strip or a tile.
typedef struct layout {
  uint32_t block_width, block_height;
  size_t pixel_bytes; // from one sample of the band to the next
  size_t first_byte;  // of the band within a pixel
  uint16_t plane;     // that holds the band
  bool paletted;
  uint16_t format, bits;
} layout;

typedef struct reader {
  TIFF *tiff;
  char complaint[256]; // libtiff's latest error
  layout layout;
  fol_georeference geo;
} reader;

// Returning 1 keeps a message from libtiff's own handlers, which print it.
__attribute__((format(printf, 4, 0))) static int
keep_message(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  reader *from = context;
  if (from) vsnprintf(from->complaint, sizeof from->complaint, format, arguments);
  return 1;
}

static bool fail_damaged(const reader *from, fol_error *error) {
  return fol_fail(error, FOL_INVALID, NULL, "cannot be read as a TIFF: %s",
                  from->complaint[0] ? from->complaint : "it is cut short or damaged");
}

static uint16_t get_short(TIFF *tiff, uint32_t tag) {
  uint16_t value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

static uint32_t get_long(TIFF *tiff, uint32_t tag) {
  uint32_t value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

static bool read_layout(TIFF *tiff, fol_channel channel, layout *out, fol_error *error) {
  uint16_t format = get_short(tiff, TIFFTAG_SAMPLEFORMAT);
  uint16_t bits = get_short(tiff, TIFFTAG_BITSPERSAMPLE);
  uint16_t colours = get_short(tiff, TIFFTAG_PHOTOMETRIC);
  bool integer = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_INT;
  bool wide = bits == 16 || bits == 32 || bits == 64;
  if (!(integer ? wide || bits == 8 : wide && format == SAMPLEFORMAT_IEEEFP))
    return fol_fail(error, FOL_INVALID, NULL,
                    "%u-bit samples of format %u cannot be read; use integers or floats of 8, 16, "
                    "32 or 64 bits",
                    bits, format);
  if (colours == PHOTOMETRIC_YCBCR)
    return fol_fail(error, FOL_INVALID, NULL, "it holds YCbCr colours; save it as grey or RGB");
  if (colours == PHOTOMETRIC_PALETTE && !channel.as_classes)
    return fol_fail(error, FOL_INVALID, NULL,
                    "it holds a palette's indices, which only a mask's classes can match");
  uint32_t band_count = get_short(tiff, TIFFTAG_SAMPLESPERPIXEL), band;
  if (!fol_find_band(channel, band_count, &band, error)) return false;
  bool interleaved = get_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  bool tiled = TIFFIsTiled(tiff);
  *out = (layout){
      .block_width = get_long(tiff, tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH),
      .block_height = get_long(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP),
      .pixel_bytes = (size_t)bits / 8 * (interleaved ? band_count : 1),
      .first_byte = interleaved ? (size_t)bits / 8 * band : 0,
      .plane = interleaved ? 0 : (uint16_t)band,
      .paletted = colours == PHOTOMETRIC_PALETTE,
      .format = format,
      .bits = bits,
  };
  return true;
}

static double from_half(uint16_t half) {
  int exponent = half >> 10 & 31, fraction = half & 1023;
  if (exponent == 31) return NAN;
  double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
  return half >> 15 ? -size : size;
}

// libtiff has put the sample in this machine's byte order, and it is aligned.
static double get_sample(const void *at, const layout *stored) {
  bool is_signed = stored->format == SAMPLEFORMAT_INT;
  if (stored->format == SAMPLEFORMAT_IEEEFP) {
    if (stored->bits == 16) return from_half(*(const uint16_t *)at);
    return stored->bits == 32 ? *(const float *)at : *(const double *)at;
  }
  switch (stored->bits) {
  case 8: return is_signed ? (double)*(const int8_t *)at : *(const uint8_t *)at;
  case 16: return is_signed ? (double)*(const int16_t *)at : *(const uint16_t *)at;
  case 32: return is_signed ? (double)*(const int32_t *)at : *(const uint32_t *)at;
  default: return is_signed ? (double)*(const int64_t *)at : (double)*(const uint64_t *)at;
  }
}

// A null `samples` is a line of a block that a sparse file leaves out.
static void convert_line(const reader *from, const char *samples, uint32_t count, float *out) {
  const fol_georeference *geo = &from->geo;
  for (uint32_t i = 0; i < count; i++) {
    double sample =
        samples ? get_sample(samples + i * from->layout.pixel_bytes, &from->layout) : geo->no_data;
    // Compared as floats, because writers print the no-data value with too few or too many digits.
    bool hole = (float)sample == (float)geo->no_data;
    out[i] = hole ? NAN : (float)(sample * geo->scale + geo->offset);
  }
}

static bool read_block(const reader *from, uint32_t x, uint32_t y, char *block, tmsize_t size,
                       fol_raster *raster) {
  TIFF *tiff = from->tiff;
  uint32_t columns = FOL_MIN(from->layout.block_width, raster->width - x);
  uint32_t rows = FOL_MIN(from->layout.block_height, raster->height - y);
  size_t line_bytes = from->layout.block_width * from->layout.pixel_bytes;
  bool tiled = TIFFIsTiled(tiff);
  uint16_t plane = from->layout.plane;
  uint32_t index = tiled ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
  int unknown = 0;
  bool stored = TIFFGetStrileByteCountWithErr(tiff, index, &unknown) != 0 || unknown;
  if (stored && (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index, block, size) <
                    (tmsize_t)(rows * line_bytes))
    return false;
  for (uint32_t i = 0; i < rows; i++) {
    size_t row = from->geo.south_first ? raster->height - 1 - (y + i) : y + i;
    convert_line(from, stored ? block + i * line_bytes + from->layout.first_byte : NULL, columns,
                 raster->values + row * raster->width + x);
  }
  return true;
}

static bool read_blocks(const reader *from, fol_raster *raster, fol_error *error) {
  const layout *stored = &from->layout;
  tmsize_t size = TIFFIsTiled(from->tiff) ? TIFFTileSize(from->tiff) : TIFFStripSize(from->tiff);
  if (size <= 0 || size > MAX_BLOCK_BYTES || !stored->block_width || !stored->block_height)
    return fail_damaged(from, error);
  char *block = calloc((size_t)size, 1);
  if (!block) return fol_fail_memory(error);
  bool ok = true;
  for (uint64_t y = 0; ok && y < raster->height; y += stored->block_height)
    for (uint64_t x = 0; ok && x < raster->width; x += stored->block_width)
      ok = read_block(from, (uint32_t)x, (uint32_t)y, block, size, raster);
  free(block);
  return ok || fail_damaged(from, error);
}

static void describe(const reader *from, fol_band *band) {
  fol_raster *raster = &band->raster;
  band->paletted = from->layout.paletted;
  band->calibrated = from->geo.scale != 1 || from->geo.offset != 0;
  const layout *stored = &from->layout;
  memcpy(raster->cell_size, from->geo.cell_size, sizeof raster->cell_size);
  int value_bits = stored->bits - (stored->format == SAMPLEFORMAT_INT);
  raster->full_scale = stored->format == SAMPLEFORMAT_IEEEFP ? 1 : ldexp(1, value_bits) - 1;
  // Small unsigned samples with no place on a map are shades of grey, as a PNG's are.
  bool picture =
      stored->format == SAMPLEFORMAT_UINT && stored->bits <= 16 && raster->cell_size[0] == 0;
  raster->unit = picture ? 0 : from->geo.unit;
}

static bool read_image(reader *from, fol_channel channel, fol_band *band, fol_error *error) {
  fol_raster *raster = &band->raster;
  uint32_t width = get_long(from->tiff, TIFFTAG_IMAGEWIDTH);
  uint32_t height = get_long(from->tiff, TIFFTAG_IMAGELENGTH);
  if (!read_layout(from->tiff, channel, &from->layout, error) ||
      !fol_read_georeference(from->tiff, height, &from->geo, error) ||
      !fol_allocate_raster(raster, width, height, error))
    return false;
  if (get_short(from->tiff, TIFFTAG_ORIENTATION) == ORIENTATION_BOTLEFT &&
      from->geo.cell_size[0] == 0)
    from->geo.south_first = true;
  describe(from, band);
  return read_blocks(from, raster, error);
}

bool fol_read_tiff_band(FILE *file, fol_channel channel, fol_band *band, fol_error *error) {
  reader from = {0};
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (!options) return fol_fail_memory(error);
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, &from);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, NULL);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_BLOCK_BYTES);
  // Not mapped ("m"): a file that another program shortens meanwhile would raise SIGBUS.
  from.tiff = TIFFFdOpenExt(fileno(file), "the file", "rm", options);
  TIFFOpenOptionsFree(options);
  if (!from.tiff) return fail_damaged(&from, error);
  bool ok = read_image(&from, channel, band, error);
  TIFFCleanup(from.tiff); // TIFFClose() would close the caller's file too
  return ok;
}
