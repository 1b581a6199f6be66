// Turning a line of stored samples into floats.
#include "raster/samples.h"

#include <math.h>
#include <string.h>

static bool is_word(uint32_t bits) { return bits == 8 || bits == 16 || bits == 32 || bits == 64; }

bool fol_can_convert(fol_number_kind kind, uint32_t bits) {
  if (kind == FOL_FLOATING) return is_word(bits) && bits > 8;
  // libtiff swaps the bytes of 24-bit samples, so they are not packed as the other odd widths are.
  return is_word(bits) || (kind == FOL_UNSIGNED && bits > 0 && bits < 32 && bits != 24);
}

double fol_get_full_scale(fol_sample_layout layout) {
  if (layout.kind == FOL_FLOATING) return 1;
  return ldexp(1, (int)layout.bits - (layout.kind == FOL_SIGNED)) - 1;
}

// Moves the exponent and fraction to their places in a float, and then corrects the bias.
static float from_half(uint16_t half) {
  uint32_t bits = (half & 0x8000u) << 16 | (half & 0x7fffu) << 13;
  float shifted;
  memcpy(&shifted, &bits, sizeof shifted);
  return (half & 0x7c00) == 0x7c00 ? NAN : shifted * 0x1p112f;
}

static void unpack_bits(fol_sample_layout layout, const uint8_t *line, size_t count, float *out) {
  for (size_t i = 0; i < count; i++) {
    size_t first = (i * layout.bands + layout.band) * layout.bits, end = first + layout.bits;
    uint64_t window = 0;
    for (size_t byte = first / 8; byte * 8 < end; byte++) window = window << 8 | line[byte];
    out[i] = (float)(window >> (-end % 8) & ((1u << layout.bits) - 1));
  }
}

#define TYPE(kind, bits) ((kind) << 8 | (bits))
#define CONVERT(kind, stored, to_float)                                                            \
  case TYPE(kind, 8 * sizeof(stored)):                                                             \
    for (size_t i = 0; i < count; i++) {                                                           \
      stored sample;                                                                               \
      memcpy(&sample, (const char *)line + (i * layout.bands + layout.band) * sizeof sample,       \
             sizeof sample);                                                                       \
      out[i] = to_float(sample);                                                                   \
    }                                                                                              \
    break

void fol_convert_samples(fol_sample_layout layout, const void *line, size_t count, float *out) {
  switch (TYPE(layout.kind, layout.bits)) {
    CONVERT(FOL_UNSIGNED, uint8_t, (float));
    CONVERT(FOL_UNSIGNED, uint16_t, (float));
    CONVERT(FOL_UNSIGNED, uint32_t, (float));
    CONVERT(FOL_UNSIGNED, uint64_t, (float));
    CONVERT(FOL_SIGNED, int8_t, (float));
    CONVERT(FOL_SIGNED, int16_t, (float));
    CONVERT(FOL_SIGNED, int32_t, (float));
    CONVERT(FOL_SIGNED, int64_t, (float));
    CONVERT(FOL_FLOATING, uint16_t, from_half);
    CONVERT(FOL_FLOATING, float, (float));
    CONVERT(FOL_FLOATING, double, (float));
  default: unpack_bits(layout, line, count, out);
  }
}
