// From a packed normal and a yaw to the axes of a plant's mesh. Besides C and GLSL, this is HLSL.
#ifndef FOLIAGE_RULES_POSE_H
#define FOLIAGE_RULES_POSE_H

#define FOL_NORMAL_STEPS 1023

// The last two words of a fol_instance, lowest bits first:
//   lean: normal:22  upright:1  fade:9 (signed)      turn: influence:6  phase:10  yaw:16
#define FOL_UPRIGHT_BIT 22
#define FOL_FADE_SHIFT 23
#define FOL_FADE_STEPS 255
#define FOL_PHASE_SHIFT 6
#define FOL_PHASE_STEPS 1023
#define FOL_INFLUENCE_STEPS 30 // to an influence of 1

FOL_STRUCT(triple) { floats x, y, z; };

// Where a mesh's own x, y and z axes point.
FOL_STRUCT(basis) { triple x, y, z; };

// Mirrors one octahedral coordinate between the upper and the lower half of the sphere.
RULE ints fold_octahedron(bools lower, ints own, ints other) {
  ints mirrored = FOL_NORMAL_STEPS - max_ints(other, -other);
  return choose_ints(lower, choose_ints(less_ints(own, all_ints(0)), -mirrored, mirrored), own);
}

// From the low 22 bits.
RULE triple unpack_normal(uints bits) {
  ints u = as_ints(bits << 21) >> 21;
  ints v = as_ints(bits << 10) >> 21;
  ints up = FOL_NORMAL_STEPS - max_ints(u, -u) - max_ints(v, -v);
  bools lower = less_ints(up, all_ints(0));
  if (any_true(lower)) {
    ints folded = fold_octahedron(lower, u, v);
    v = fold_octahedron(lower, v, u);
    u = folded;
  }
  floats size = root(to_floats(u * u + up * up + v * v));
  triple normal;
  normal.x = to_floats(u) / size;
  normal.y = to_floats(up) / size;
  normal.z = to_floats(v) / size;
  return normal;
}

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
