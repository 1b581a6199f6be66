// Our textures repeat. One that a file clamps or mirrors is drawn out so that it looks the same.
#include "model/wrap.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>

#define SLACK 0.01f    // by which coordinates may leave the image unheeded
#define FURTHEST 64.0f // that they are followed out
enum { LARGEST_SIDE = 4096 };

// What the new image covers, along one axis of the old.
typedef struct span {
  enum aiTextureMapMode mode;
  float start, length;
} span;

static span choose_span(enum aiTextureMapMode mode, const fol_vertex *vertices, size_t count,
                        int axis) {
  float low = 0, high = 1;
  for (size_t i = 0; i < count; i++) {
    low = fminf(low, fmaxf(vertices[i].uv[axis], -FURTHEST));
    high = fmaxf(high, fminf(vertices[i].uv[axis], FURTHEST));
  }
  if (mode == aiTextureMapMode_Wrap || (low > -SLACK && high < 1 + SLACK))
    return (span){aiTextureMapMode_Wrap, 0, 1};
  if (mode == aiTextureMapMode_Mirror) return (span){mode, 0, 2};
  return (span){mode, low - SLACK, high - low + 2 * SLACK};
}

static uint32_t count_pixels(span along, uint32_t before) {
  return (uint32_t)fminf(ceilf(along.length * (float)before), (float)FOL_MAX(before, LARGEST_SIDE));
}

static size_t find_source(span along, uint32_t at, uint32_t count, uint32_t before) {
  float place = along.start + along.length * ((float)at + 0.5f) / (float)count;
  if (along.mode == aiTextureMapMode_Mirror) place = 1 - fabsf(1 - place);
  return (size_t)FOL_CLAMP(place * (float)before, 0, (float)before - 1);
}

static bool draw_out(fol_gallery *gallery, const span spans[2], uint32_t *index, fol_error *error) {
  fol_image old = gallery->images.items[*index];
  fol_image image = {NULL, count_pixels(spans[0], old.width), count_pixels(spans[1], old.height)};
  uint8_t *out = image.pixels = malloc((size_t)image.width * image.height * 4);
  if (!out) return fol_fail_memory(error);
  for (uint32_t y = 0; y < image.height; y++) {
    const uint8_t *row =
        &old.pixels[find_source(spans[1], y, image.height, old.height) * old.width * 4];
    for (uint32_t x = 0; x < image.width; x++)
      out = mempcpy(out, &row[find_source(spans[0], x, image.width, old.width) * 4], 4);
  }
  return fol_hang_image(gallery, image, index, error);
}

bool fol_unwrap(fol_gallery *gallery, const enum aiTextureMapMode modes[2], fol_vertex *vertices,
                size_t count, fol_material *material, fol_error *error) {
  span spans[2];
  for (int axis = 0; axis < 2; axis++)
    spans[axis] = choose_span(modes[axis], vertices, count, axis);
  if (spans[0].length == 1 && spans[1].length == 1) return true;
  for (size_t i = 0; i < 2 * count; i++) {
    float *along = &vertices[i / 2].uv[i % 2];
    *along = (*along - spans[i % 2].start) / spans[i % 2].length;
  }
  for (int i = 0; i < 3; i++) {
    uint32_t *index = FOL_IMAGES_OF(material)[i];
    if (*index != FOL_NO_IMAGE && !draw_out(gallery, spans, index, error)) return false;
  }
  return true;
}
