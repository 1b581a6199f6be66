// From a plant's up vector and yaw to the axes of its mesh.
#ifndef FOLIAGE_RULES_POSE_H
#define FOLIAGE_RULES_POSE_H

#include "rules/record.h"

// Where a mesh's own x, y and z axes point.
FOL_STRUCT(basis) { triple x, y, z; };

// For -1/4 to 1/4 of a turn, to 4 parts in a million: a Taylor series, so that lanes can run it.
RULE floats sine_of_turns(floats turns) {
  floats square = turns * turns;
  floats tail = 81.6052493f + square * (square * 42.0586939f - 76.7058598f);
  return turns * (6.28318531f + square * (square * tail - 41.3417022f));
}

// The yaw about +Y, then the shortest arc from +Y to `up`; straight down, that is about +X.
RULE basis basis_of(triple up, floats turns) {
  floats cosine = sine_of_turns(magnitude(turns - 0.5f) - 0.25f);
  floats sine = sine_of_turns(magnitude(magnitude(turns - 0.25f) - 0.5f) - 0.25f);
  floats z = up.z + 1e-9f;
  floats bend = (1.0f - up.y) / (up.x * up.x + z * z); // 1 / (1 + y), without its cancellation
  floats xx = 1.0f - bend * up.x * up.x;
  floats xz = -bend * up.x * z;
  floats zz = 1.0f - bend * z * z;
  basis result;
  result.x.x = cosine * xx - sine * xz;
  result.x.y = sine * up.z - cosine * up.x;
  result.x.z = cosine * xz - sine * zz;
  result.y = up;
  result.z.x = sine * xx + cosine * xz;
  result.z.y = -sine * up.x - cosine * up.z;
  result.z.z = sine * xz + cosine * zz;
  return result;
}

#endif
