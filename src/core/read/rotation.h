// A plant's quaternion, in a form that a compiler can run on several plants at once.
#ifndef FOLIAGE_READ_ROTATION_H
#define FOLIAGE_READ_ROTATION_H

#include "base/maths.h"

// As fol_plant_rotation().
__attribute__((always_inline)) static inline void fol_rotation_of(const float up[3], float yaw,
                                                                  float rotation[4]) {
  double half = yaw / 2.0, rest = FOL_PI - half;
  double yaw_y = fol_sin(FOL_MIN(half, rest)), yaw_w = fol_sin(FOL_PI / 2 - half);
  // Straight down, any axis is as short: take +X.
  double x = up[2], z = -up[0], w = 1.0 + up[1];
  double square = x * x + z * z + w * w;
  if (square < 1e-12) x = square = 1;
  double scale = 1 / sqrt(square);
  rotation[0] = (float)((x * yaw_w - z * yaw_y) * scale);
  rotation[1] = (float)(w * yaw_y * scale);
  rotation[2] = (float)((x * yaw_y + z * yaw_w) * scale);
  rotation[3] = (float)(w * yaw_w * scale);
}

#endif
