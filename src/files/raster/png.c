// One channel of a PNG as it is stored, with no gamma or colour conversion.
#include "raster/raster.h"

#include "base/error.h"
#include "image/image.h"
#include "raster/samples.h"

#include <math.h>
#include <spng.h>
#include <stdlib.h>

typedef struct decoder {
  fol_sample_layout layout;
  bool packed, looked_up;
  float table[256]; // the value of each index of a palette
  float hole;       // the value that is transparent, or NaN
  void *line;       // as the file has it
  float *values;    // of one line of an interlaced pass
} decoder;

// The columns that each of Adam7's passes holds.
static const struct {
  uint32_t first, step;
} passes[] = {{0, 8}, {4, 8}, {0, 4}, {2, 4}, {0, 2}, {1, 2}, {0, 1}};

static void convert_line(const decoder *from, size_t count, float *out) {
  if (from->packed && !from->looked_up) {
    fol_pack_colors(from->line, from->layout.bands, count, out);
    return;
  }
  fol_convert_samples(from->layout, from->line, count, out);
  for (size_t i = 0; from->looked_up && i < count; i++) out[i] = from->table[(size_t)out[i]];
}

// A line at a time, so that the image is never in memory twice. Returns libspng's code.
static int decode_lines(spng_ctx *png, bool interlaced, const decoder *from, fol_raster *raster) {
  int code = spng_decode_image(png, NULL, 0, SPNG_FMT_PNG, SPNG_DECODE_PROGRESSIVE);
  struct spng_row_info info;
  while (code == SPNG_OK && (code = spng_get_row_info(png, &info)) == SPNG_OK) {
    code = spng_decode_scanline(png, from->line, raster->width * sizeof(uint16_t[4]));
    float *row = raster->values + (size_t)info.row_num * raster->width;
    uint32_t first = interlaced ? passes[info.pass].first : 0;
    uint32_t step = interlaced ? passes[info.pass].step : 1;
    size_t count = (raster->width - first + step - 1) / step;
    convert_line(from, count, step == 1 ? row : from->values);
    for (size_t i = 0; step > 1 && i < count; i++) row[first + i * step] = from->values[i];
  }
  return code == SPNG_EOI ? SPNG_OK : code;
}

static void read_palette(spng_ctx *png, const struct spng_trns *transparent, uint32_t band,
                         decoder *from) {
  struct spng_plte palette = {0};
  spng_get_plte(png, &palette);
  for (uint32_t i = 0; i < palette.n_entries; i++) {
    const struct spng_plte_entry *entry = &palette.entries[i];
    uint8_t alpha = i < transparent->n_type3_entries ? transparent->type3_alpha[i] : UINT8_MAX;
    const uint8_t color[] = {entry->red, entry->green, entry->blue, alpha};
    from->table[i] = color[band];
    if (from->packed) fol_pack_colors(color, 4, 1, &from->table[i]);
  }
}

static bool prepare(spng_ctx *png, const struct spng_ihdr *header, const fol_raster_def *def,
                    decoder *from, fol_raster *raster, fol_error *error) {
  static const uint32_t bands[] = {[SPNG_COLOR_TYPE_GRAYSCALE] = 1,
                                   [SPNG_COLOR_TYPE_INDEXED] = 1,
                                   [SPNG_COLOR_TYPE_GRAYSCALE_ALPHA] = 2,
                                   [SPNG_COLOR_TYPE_TRUECOLOR] = 3,
                                   [SPNG_COLOR_TYPE_TRUECOLOR_ALPHA] = 4};
  struct spng_trns transparent = {0};
  bool keyed = spng_get_trns(png, &transparent) == SPNG_OK;
  uint32_t band, stored = bands[header->color_type];
  raster->paletted = header->color_type == SPNG_COLOR_TYPE_INDEXED;
  raster->bands = raster->paletted ? 3u + keyed : stored;
  uint32_t bits = raster->paletted ? 8 : header->bit_depth;
  raster->full_scale = (1u << bits) - 1;
  if (!fol_find_band(def->channel, raster->bands, &band, error)) return false;
  *from = (decoder){.layout = {FOL_UNSIGNED, header->bit_depth, stored, stored > 1 ? band : 0},
                    .packed = fol_is_packed(def->encoding),
                    .looked_up = raster->paletted && !def->channel.as_classes,
                    .hole = NAN};
  if (from->looked_up) read_palette(png, &transparent, band, from);
  // GDAL stores a no-data value as the transparent colour.
  if (keyed && raster->bands == 1) from->hole = transparent.gray;
  if (keyed && stored == 3 && from->packed)
    from->hole = (float)(transparent.red * 65536.0 + transparent.green * 256 + transparent.blue);
  return !from->packed || fol_check_packed(raster->bands, bits, error);
}

static bool decode(spng_ctx *png, const fol_raster_source *source, fol_raster *raster,
                   fol_error *error) {
  struct spng_ihdr header;
  decoder from;
  if (!fol_check_png(spng_set_png_file(png, source->file), error) ||
      !fol_check_png(spng_get_ihdr(png, &header), error) ||
      !prepare(png, &header, source->def, &from, raster, error) ||
      !fol_allocate_raster(raster, header.width, header.height, error))
    return false;
  from.line = calloc(header.width, sizeof(uint16_t[4]));
  from.values = calloc(header.width, sizeof(float));
  int code = from.line && from.values ? decode_lines(png, header.interlace_method, &from, raster)
                                      : SPNG_EMEM;
  free(from.line);
  free(from.values);
  if (code == SPNG_OK && !isnan(from.hole)) fol_make_holes(raster, from.hole);
  return fol_check_png(code, error);
}

bool fol_read_png_band(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  spng_ctx *png = spng_ctx_new(0);
  if (!png) return fol_fail_memory(error);
  bool ok = decode(png, source, raster, error);
  spng_ctx_free(png);
  return ok;
}
