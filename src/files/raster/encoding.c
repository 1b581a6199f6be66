// Heights that map tiles pack into colours, and that engines store in their own ways.
#include "raster/raster.h"

#include "base/error.h"

#include <math.h>

const char *const fol_encoding_names[] = {"plain", "terrain_rgb", "terrarium",
                                          "unity", "unreal",      NULL};

void fol_pack_colors(const uint8_t *pixels, uint32_t band_count, size_t count, float *out) {
  for (size_t i = 0; i < count; i++, pixels += band_count)
    out[i] =
        band_count > 3 && !pixels[3] ? NAN : (float)(pixels[0] << 16 | pixels[1] << 8 | pixels[2]);
}

bool fol_check_packed(uint32_t band_count, uint32_t bits, fol_error *error) {
  return (band_count >= 3 && bits == 8) ||
         fol_fail(error, FOL_INVALID, "encoding",
                  "this encoding needs red, green and blue of 8 bits each");
}

static void convert(fol_raster *raster, double zero, double steps_per_metre) {
  float *values = raster->values;
  for (size_t i = 0, count = fol_count_samples(raster); i < count; i++)
    values[i] = (float)((values[i] - zero) / steps_per_metre);
  raster->full_scale = raster->unit = 1;
}

bool fol_decode_raster(fol_encoding encoding, fol_raster *raster, fol_error *error) {
  bool shorts = raster->full_scale == UINT16_MAX;
  if (encoding == FOL_UNREAL && !shorts)
    return fol_fail(error, FOL_INVALID, "encoding", "unreal needs unsigned 16-bit samples");
  if (encoding == FOL_UNITY && !shorts && raster->full_scale != UINT8_MAX)
    return fol_fail(error, FOL_INVALID, "encoding", "unity needs unsigned 8- or 16-bit samples");
  switch (encoding) {
  case FOL_PLAIN: break;
  case FOL_TERRAIN_RGB:
    fol_make_holes(raster, 0); // black, which is what lies beyond a tile's data
    convert(raster, 100000, 10);
    break;
  case FOL_TERRARIUM: convert(raster, 32768 * 256, 256); break;
  case FOL_UNREAL: convert(raster, 32768, 128); break;
  case FOL_UNITY:
    raster->full_scale++;
    raster->unit = 0;
    break;
  }
  return true;
}

// Whether red is the top digit of a number: where it steps by one, green wraps round the other way
// and the height barely moves. In a picture, the colours go their own ways.
static bool is_top_digit(const fol_raster *red, const fol_raster *heights, double metres_per_red) {
  size_t steps = 0, carries = 0;
  for (size_t i = 1, count = fol_count_samples(red); i < count; i++) {
    if (i % red->width == 0 || fabsf(red->values[i] - red->values[i - 1]) != 1) continue;
    steps++;
    carries += fabsf(heights->values[i] - heights->values[i - 1]) < metres_per_red / 2;
  }
  return steps ? 2 * carries > steps : red->min == red->max && heights->min < heights->max;
}

fol_encoding fol_find_encoding(const char *path, const fol_raster *red) {
  if (red->bands < 3 || red->full_scale != UINT8_MAX) return FOL_PLAIN;
  // These reds hold every height on Earth. A red of 0 alone is more likely an unused channel.
  fol_raster_def def = {.encoding = red->max <= 2 ? FOL_TERRAIN_RGB : FOL_TERRARIUM};
  if (red->max <= 2 ? red->max == 0 : red->min < 84 || red->max > 163) return FOL_PLAIN;
  fol_raster heights;
  if (!fol_read_raster_as(path, &def, &heights, &(fol_error){0})) return FOL_PLAIN;
  bool packed = is_top_digit(red, &heights, def.encoding == FOL_TERRARIUM ? 256 : 6553.6);
  fol_free_raster(&heights);
  return packed ? def.encoding : FOL_PLAIN;
}
