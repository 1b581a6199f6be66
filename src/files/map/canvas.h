// Painting on an opaque image. What falls outside it is dropped.
#ifndef FOLIAGE_MAP_CANVAS_H
#define FOLIAGE_MAP_CANVAS_H

#include "foliage/files.h"

// sRGB, from 0 to 255.
typedef struct fol_rgb {
  float r, g, b;
} fol_rgb;

typedef struct fol_rect {
  int x, y, width, height;
} fol_rect;

#define FOL_PAPER ((fol_rgb){252, 251, 248})
#define FOL_INK ((fol_rgb){40, 42, 46})

static inline fol_rgb fol_mix_rgb(fol_rgb from, fol_rgb to, float share) {
  return (fol_rgb){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                   from.b + (to.b - from.b) * share};
}

static inline fol_rgb fol_rgb_of(const uint8_t color[3]) {
  return (fol_rgb){color[0], color[1], color[2]};
}

void fol_store_rgb(uint8_t out[3], fol_rgb color);

// How much of the pixel a disc covers.
float fol_disc_cover(double x, double y, double radius, int column, int row);

void fol_blend_pixel(const fol_image *image, int x, int y, fol_rgb color, float opacity);
void fol_fill_rect(const fol_image *image, fol_rect rect, fol_rgb color, float opacity);
void fol_fill_disc(const fol_image *image, double x, double y, double radius, fol_rgb color);

#endif
