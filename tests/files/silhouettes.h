// Comparing models by what their impostors show.
#ifndef TESTS_FILES_SILHOUETTES_H
#define TESTS_FILES_SILHOUETTES_H

#include "files/fixtures.h"

typedef struct silhouette {
  double area;     // m², the mean over the frames
  double color[3]; // linear
} silhouette;

static inline double to_linear(uint8_t byte) {
  double value = byte / 255.0;
  return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline silhouette measure_impostor(const fol_impostor *impostor) {
  silhouette seen = {0};
  size_t count = (size_t)impostor->color.width * impostor->color.height;
  for (const uint8_t *texel = impostor->color.pixels; texel < impostor->color.pixels + 4 * count;
       texel += 4) {
    seen.area += texel[3] / 255.0;
    for (int i = 0; texel[3] && i < 3; i++) seen.color[i] += texel[3] / 255.0 * to_linear(texel[i]);
  }
  for (int i = 0; i < 3; i++) seen.color[i] /= seen.area;
  seen.area *= 4.0 * impostor->radius * impostor->radius / (double)count;
  return seen;
}

static inline fol_impostor bake(const fol_model *model, uint32_t frames, uint32_t size) {
  fol_impostor impostor;
  fol_error error;
  assert_ok(fol_bake_impostor(model, frames, size, &impostor, &error), error);
  return impostor;
}

static inline silhouette measure_model(const fol_model *model) {
  fol_impostor impostor = bake(model, 3, 144);
  silhouette seen = measure_impostor(&impostor);
  fol_free_impostor(&impostor);
  return seen;
}

// Each level has fewer triangles, takes over later, and looks as the model does from sides that it
// was not matched from.
static inline void assert_levels_match(const fol_model *model, const fol_levels *levels) {
  silhouette full = levels->count ? measure_model(model) : (silhouette){0};
  for (uint32_t i = 0; i < levels->count; i++) {
    const fol_model *level = &levels->models[i];
    assert_true(level->index_count < (i ? level - 1 : model)->index_count);
    assert_true(levels->pixels[i] >
                (i + 1 < levels->count ? levels->pixels[i + 1] : levels->impostor_pixels));
    assert_ptr_equal(level->images, model->images);
    silhouette seen = measure_model(level);
    assert_near(seen.area / full.area, 1, 0.04);
    for (int k = 0; k < 3; k++) assert_near(seen.color[k] / full.color[k], 1, 0.04);
  }
}

#endif
