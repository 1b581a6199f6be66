// One channel of a PNG as it is stored, with no gamma or colour conversion.
#include "raster/raster.h"

#include "base/error.h"
#include "image/image.h"

#include <math.h>
#include <spng.h>
#include <stdlib.h>

// A line as libspng gives it: a palette's packed indices, or else 16-bit RGBA.
typedef struct scanline {
  uint16_t *samples;
  unsigned index_bits; // 0 for RGBA
  uint32_t component;  // of RGBA
  float widening;      // libspng widens a sample by repeating it, which multiplies it by this
} scanline;

// The columns that each of Adam7's passes holds.
static const struct {
  uint32_t first, step;
} passes[] = {{0, 8}, {4, 8}, {0, 4}, {2, 4}, {0, 2}, {1, 2}, {0, 1}};

static float get_sample(const scanline *line, size_t at) {
  if (!line->index_bits) return (float)line->samples[4 * at + line->component] / line->widening;
  size_t bit = at * line->index_bits;
  unsigned byte = ((const uint8_t *)line->samples)[bit / 8];
  return (float)(byte >> (8 - line->index_bits - bit % 8) & ((1u << line->index_bits) - 1));
}

// A line at a time, so that the image is never in memory twice. Returns libspng's code.
static int decode_lines(spng_ctx *png, bool interlaced, const scanline *line, fol_raster *raster) {
  int code =
      spng_decode_image(png, NULL, 0, line->index_bits ? SPNG_FMT_PNG : SPNG_FMT_RGBA16,
                        SPNG_DECODE_PROGRESSIVE | (line->component == 3 ? SPNG_DECODE_TRNS : 0));
  struct spng_row_info info;
  while (code == SPNG_OK && (code = spng_get_row_info(png, &info)) == SPNG_OK) {
    code = spng_decode_scanline(png, line->samples, raster->width * sizeof(uint16_t[4]));
    float *row = raster->values + (size_t)info.row_num * raster->width;
    uint32_t first = interlaced ? passes[info.pass].first : 0;
    uint32_t step = interlaced ? passes[info.pass].step : 1;
    for (uint32_t x = first, at = 0; x < raster->width; x += step) row[x] = get_sample(line, at++);
  }
  return code == SPNG_EOI ? SPNG_OK : code;
}

// GDAL stores a grey image's no-data value as its transparent grey.
static void mark_holes(spng_ctx *png, fol_raster *raster) {
  struct spng_trns transparent;
  if (spng_get_trns(png, &transparent) != SPNG_OK) return;
  for (size_t i = 0; i < (size_t)raster->width * raster->height; i++)
    if (raster->values[i] == (float)transparent.gray) raster->values[i] = NAN;
}

static uint32_t count_bands(spng_ctx *png, const struct spng_ihdr *header) {
  switch (header->color_type) {
  case SPNG_COLOR_TYPE_GRAYSCALE: return 1;
  case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA: return 2;
  case SPNG_COLOR_TYPE_TRUECOLOR_ALPHA: return 4;
  default: return spng_get_trns(png, &(struct spng_trns){0}) == SPNG_OK ? 4 : 3;
  }
}

static bool decode(spng_ctx *png, FILE *file, fol_channel channel, fol_band *band,
                   fol_error *error) {
  fol_raster *raster = &band->raster;
  struct spng_ihdr header;
  if (!fol_check_png(spng_set_png_file(png, file), error) ||
      !fol_check_png(spng_get_ihdr(png, &header), error))
    return false;
  uint32_t band_count = count_bands(png, &header), index;
  if (!fol_find_band(channel, band_count, &index, error) ||
      !fol_allocate_raster(raster, header.width, header.height, error))
    return false;
  band->paletted = header.color_type == SPNG_COLOR_TYPE_INDEXED;
  raster->full_scale = (1u << (band->paletted ? 8 : header.bit_depth)) - 1;
  scanline line = {.samples = calloc(header.width, sizeof(uint16_t[4])),
                   .index_bits = band->paletted && channel.as_classes ? header.bit_depth : 0,
                   .component = band_count == 2 ? 3 * index : index,
                   .widening = (float)(UINT16_MAX / raster->full_scale)};
  if (!line.samples) return fol_fail_memory(error);
  int code = decode_lines(png, header.interlace_method, &line, raster);
  free(line.samples);
  if (code == SPNG_OK && band_count == 1) mark_holes(png, raster);
  return fol_check_png(code, error);
}

bool fol_read_png_band(FILE *file, fol_channel channel, fol_band *band, fol_error *error) {
  spng_ctx *png = spng_ctx_new(0);
  if (!png) return fol_fail_memory(error);
  bool ok = decode(png, file, channel, band, error);
  spng_ctx_free(png);
  return ok;
}
