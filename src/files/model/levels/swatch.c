// An image filtered down for the CPU's rasteriser: square mipmaps in linear light.
#include "model/levels/swatch.h"

#include "image/srgb.h"

#include <stdlib.h>

// Enough for the few colours of a tiny palette to keep their places.
enum { LEAST_FINEST = 6 };

typedef struct blend {
  uint64_t color[3], weight, cover, count;
} blend;

// What is cut out weighs next to nothing, so that it gives a colour only where nothing else does.
static inline void add_texel(blend *sum, fol_swatch_texel texel) {
  uint64_t weight = texel.cover + 1u;
  for (int i = 0; i < 3; i++) sum->color[i] += weight * texel.color[i];
  sum->weight += weight;
  sum->cover += texel.cover;
  sum->count++;
}

static inline fol_swatch_texel get_mean(const blend *sum) {
  fol_swatch_texel mean = {.cover = (uint16_t)((double)sum->cover / (double)sum->count)};
  double share = 1 / (double)sum->weight;
  for (int i = 0; i < 3; i++) mean.color[i] = (uint16_t)((double)sum->color[i] * share + 0.25);
  return mean;
}

// The pixels that texel `at` of a row stands for. There is always one.
static void find_span(uint32_t at, int level, uint32_t pixels, uint32_t span[2]) {
  span[0] = at * pixels >> level;
  span[1] = FOL_MAX((at + 1) * pixels >> level, span[0] + 1);
}

static void fill_finest(const fol_swatch *swatch) {
  const fol_image *image = &swatch->image;
  uint16_t values[256];
  for (int i = 0; i < 256; i++)
    values[i] = (uint16_t)(swatch->linear ? i * 257L : lrintf(fol_from_srgb((uint8_t)i) * 65535));
  int least_alpha = (int)ceilf(swatch->alpha_cutoff * 255);
  uint32_t side = 1u << swatch->finest, rows[2], columns[2];
  for (uint32_t at = 0; at < side * side; at++) {
    find_span(at >> swatch->finest, swatch->finest, image->height, rows);
    find_span(at & (side - 1), swatch->finest, image->width, columns);
    blend sum = {0};
    for (size_t y = rows[0]; y < rows[1]; y++)
      for (size_t x = columns[0]; x < columns[1]; x++) {
        const uint8_t *pixel = &image->pixels[(y * image->width + x) * 4];
        add_texel(&sum, (fol_swatch_texel){{values[pixel[0]], values[pixel[1]], values[pixel[2]]},
                                           pixel[3] >= least_alpha ? UINT16_MAX : 0});
      }
    swatch->levels[swatch->finest][at] = get_mean(&sum);
  }
}

static void fill_from_finer(const fol_swatch *swatch, int level) {
  size_t side = (size_t)1 << level;
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++) {
      blend sum = {0};
      for (size_t i = 0; i < 4; i++)
        add_texel(&sum, swatch->levels[level + 1][(2 * y + i / 2) * 2 * side + 2 * x + i % 2]);
      swatch->levels[level][y * side + x] = get_mean(&sum);
    }
}

bool fol_filter_swatch(fol_swatch *swatch) {
  // Only a cut-out's edge shows much detail in a picture as small as an impostor's.
  int most = FOL_SWATCH_LEVELS - (swatch->alpha_cutoff > 0 ? 1 : 2);
  swatch->finest = LEAST_FINEST;
  while (swatch->finest < most &&
         1u << swatch->finest < FOL_MAX(swatch->image.width, swatch->image.height))
    swatch->finest++;
  swatch->levels[0] = malloc(((size_t)4 << 2 * swatch->finest) / 3 * sizeof(fol_swatch_texel));
  if (!swatch->levels[0]) return false;
  for (int level = 0; level < swatch->finest; level++)
    swatch->levels[level + 1] = swatch->levels[level] + ((size_t)1 << 2 * level);
  fill_finest(swatch);
  for (int level = swatch->finest - 1; level >= 0; level--) fill_from_finer(swatch, level);
  return true;
}
