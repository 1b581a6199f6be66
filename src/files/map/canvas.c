// Painting on an opaque image.
#include "map/canvas.h"

#include "base/maths.h"

static uint8_t to_byte(float value) { return (uint8_t)lrintf(FOL_CLAMP(value, 0, 255)); }

void fol_store_rgb(uint8_t out[3], fol_rgb color) {
  out[0] = to_byte(color.r);
  out[1] = to_byte(color.g);
  out[2] = to_byte(color.b);
}

float fol_disc_cover(double x, double y, double radius, int column, int row) {
  double cover = radius + 0.5 - fol_length((fol_vec3){column + 0.5 - x, row + 0.5 - y, 0});
  return (float)FOL_CLAMP(cover, 0, 1);
}

void fol_blend_pixel(const fol_image *image, int x, int y, fol_rgb color, float opacity) {
  if ((uint32_t)x >= image->width || (uint32_t)y >= image->height) return;
  uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + (size_t)x);
  fol_store_rgb(pixel, fol_mix_rgb(fol_rgb_of(pixel), color, opacity));
  pixel[3] = 255;
}

void fol_fill_rect(const fol_image *image, fol_rect rect, fol_rgb color, float opacity) {
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) fol_blend_pixel(image, x, y, color, opacity);
}

void fol_fill_disc(const fol_image *image, double x, double y, double radius, fol_rgb color) {
  for (int row = (int)(y - radius) - 1; row <= (int)(y + radius) + 1; row++)
    for (int column = (int)(x - radius) - 1; column <= (int)(x + radius) + 1; column++)
      fol_blend_pixel(image, column, row, color, fol_disc_cover(x, y, radius, column, row));
}
