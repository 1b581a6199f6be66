// An image filtered down for the CPU's rasteriser: square mipmaps in linear light.
#ifndef FOLIAGE_LEVELS_SWATCH_H
#define FOLIAGE_LEVELS_SWATCH_H

#include "base/maths.h"
#include "foliage/files.h"

enum { FOL_SWATCH_LEVELS = 10 };

// Each from 0 to UINT16_MAX. The colour is that of what passes the cutoff, and `cover` its share.
typedef struct fol_swatch_texel {
  uint16_t color[3], cover;
} fol_swatch_texel;

typedef struct fol_swatch {
  fol_image image;
  float alpha_cutoff;
  bool linear;                                 // otherwise sRGB
  int finest;                                  // level n is 2ⁿ texels each way
  fol_swatch_texel *levels[FOL_SWATCH_LEVELS]; // in one allocation: free() the first
} fol_swatch;

// Fills in the levels from the members above them. False when memory runs out.
bool fol_filter_swatch(fol_swatch *swatch);

// The texel of the level that has about 2^`detail` of them across.
static inline const fol_swatch_texel *fol_read_swatch(const fol_swatch *swatch, int detail, float u,
                                                      float v) {
  int level = FOL_MIN(detail, swatch->finest);
  const float whole = 1 << FOL_SWATCH_LEVELS;
  uint32_t mask = (1u << level) - 1, shift = (uint32_t)(FOL_SWATCH_LEVELS - level);
  uint32_t x = (uint32_t)(int64_t)(u * whole) >> shift, y = (uint32_t)(int64_t)(v * whole) >> shift;
  return &swatch->levels[level][(y & mask) << level | (x & mask)];
}

#endif
