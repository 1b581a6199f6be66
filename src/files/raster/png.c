// A PNG's first channel as it is stored, with no gamma or colour conversion.
#include "raster/raster.h"

#include "base/error.h"
#include "image/image.h"

#include <math.h>
#include <spng.h>
#include <stdlib.h>

typedef struct pixel {
  uint16_t red, green, blue, alpha;
} pixel;

// The columns that each of Adam7's passes holds.
static const struct {
  uint32_t first, step;
} passes[] = {{0, 8}, {4, 8}, {0, 4}, {2, 4}, {0, 2}, {1, 2}, {0, 1}};

// A line at a time, so that the image is never in memory twice. Returns libspng's code.
static int decode_lines(spng_ctx *png, bool interlaced, pixel *line, fol_raster *raster) {
  // libspng widens a sample to 16 bits by repeating it, which multiplies it by this.
  float widening = (float)(UINT16_MAX / raster->full_scale);
  int code = spng_decode_image(png, NULL, 0, SPNG_FMT_RGBA16, SPNG_DECODE_PROGRESSIVE);
  struct spng_row_info info;
  while (code == SPNG_OK && (code = spng_get_row_info(png, &info)) == SPNG_OK) {
    code = spng_decode_scanline(png, line, raster->width * sizeof *line);
    float *row = raster->values + (size_t)info.row_num * raster->width;
    uint32_t first = interlaced ? passes[info.pass].first : 0;
    uint32_t step = interlaced ? passes[info.pass].step : 1;
    const pixel *next = line;
    for (uint32_t x = first; x < raster->width; x += step) row[x] = (float)next++->red / widening;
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

static bool decode(spng_ctx *png, FILE *file, fol_raster *raster, fol_error *error) {
  struct spng_ihdr header;
  if (!fol_check_png(spng_set_png_file(png, file), error) ||
      !fol_check_png(spng_get_ihdr(png, &header), error) ||
      !fol_allocate_raster(raster, header.width, header.height, error))
    return false;
  unsigned depth = header.color_type == SPNG_COLOR_TYPE_INDEXED ? 8 : header.bit_depth;
  raster->full_scale = (1u << depth) - 1;
  pixel *line = calloc(header.width, sizeof *line);
  if (!line) return fol_fail_memory(error);
  int code = decode_lines(png, header.interlace_method, line, raster);
  free(line);
  if (code == SPNG_OK && header.color_type == SPNG_COLOR_TYPE_GRAYSCALE) mark_holes(png, raster);
  return fol_check_png(code, error);
}

bool fol_read_png_raster(FILE *file, fol_raster *raster, fol_error *error) {
  spng_ctx *png = spng_ctx_new(0);
  if (!png) return fol_fail_memory(error);
  bool ok = decode(png, file, raster, error);
  spng_ctx_free(png);
  return ok;
}
