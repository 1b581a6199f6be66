// Between sRGB bytes and linear light.
#ifndef FOLIAGE_IMAGE_SRGB_H
#define FOLIAGE_IMAGE_SRGB_H

#include <math.h>
#include <stdint.h>

static inline float fol_from_srgb(uint8_t byte) {
  float value = (float)byte / 255;
  return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

// Clamps to 0 and 1.
static inline uint8_t fol_to_byte(float share) {
  if (!(share > 0)) return 0;
  return (uint8_t)((share < 1 ? share : 1) * 255.0f + 0.4999f);
}

static inline uint8_t fol_to_srgb(float light) {
  return fol_to_byte(light <= 0.0031308f ? light * 12.92f
                                         : 1.055f * powf(light, 1 / 2.4f) - 0.055f);
}

#endif
