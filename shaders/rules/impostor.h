// Which way each frame of an impostor looks: a hemi-octahedral grid, for the baker and the shaders.
#ifndef FOLIAGE_RULES_IMPOSTOR_H
#define FOLIAGE_RULES_IMPOSTOR_H

#include "rules/pose.h"

// Columns and rows count from the atlas's top left. The outermost frames look level. `z` points
// from the model to the viewer, `x` to the frame's right and `y` to its top.
RULE basis impostor_frame(floats column, floats row, float frames) {
  floats across = column * (1.0f / (frames - 1.0f)), down = row * (1.0f / (frames - 1.0f));
  floats x = across - down, z = across + down - 1.0f;
  floats y = 1.0f - magnitude(x) - magnitude(z);
  z = z + 1e-6f;
  floats level = root(x * x + z * z), per_length = 1.0f / root(x * x + y * y + z * z);
  basis axes;
  axes.z.x = x * per_length;
  axes.z.y = y * per_length;
  axes.z.z = z * per_length;
  axes.x.x = z / level;
  axes.x.y = 0.0f * level;
  axes.x.z = -x / level;
  axes.y.x = axes.z.y * axes.x.z;
  axes.y.y = level * per_length;
  axes.y.z = -axes.z.y * axes.x.x;
  return axes;
}

// The column and row, in x and y, that would look from this side. From below, the level one.
RULE triple impostor_place(floats x, floats y, floats z, float frames) {
  floats scale = 0.5f / (magnitude(x) + 0.5f * (y + magnitude(y)) + magnitude(z) + 1e-9f);
  triple place;
  place.x = ((z + x) * scale + 0.5f) * (frames - 1.0f);
  place.y = ((z - x) * scale + 0.5f) * (frames - 1.0f);
  place.z = 0.0f * scale;
  return place;
}

#endif
