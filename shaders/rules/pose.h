// From a packed normal and a yaw to the axes of a plant's mesh. Besides C and GLSL, this is HLSL.
#ifndef FOLIAGE_RULES_POSE_H
#define FOLIAGE_RULES_POSE_H

#define FOL_NORMAL_STEPS 1023

// The last two words of a fol_instance, lowest bits first:
//   lean: normal:22  upright:1  fade:9 (signed)      turn: influence:6  phase:10  yaw:16
#define FOL_VARIATION_MASK 255u // the lowest bits of its scale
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

  triple normal;
  normal.x = to_floats(u);
  normal.y = to_floats(up);
  normal.z = to_floats(v);
  floats inverse = 1.0f / root(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  normal.x = normal.x * inverse;
  normal.y = normal.y * inverse;
  normal.z = normal.z * inverse;
  return normal;
}

// For -1/4 to 1/4 of a turn, to 4 parts in a million: a Taylor series, so that lanes can run it.
RULE floats sine_of_turns(floats turns) {
  floats square = turns * turns;
  floats tail = 81.6052493f + square * (square * 42.0586939f - 76.7058598f);
  return turns * (6.28318531f + square * (square * tail - 41.3417022f));
}

// Takes a level vector along the shortest arc from +Y to `up`. `bend` is 1 ÷ (1 + up.y).
RULE triple leaned(floats x, floats z, triple up, floats bend) {
  floats rise = x * up.x + z * up.z;
  triple result;
  result.x = x - rise * bend * up.x;
  result.y = -rise;
  result.z = z - rise * bend * up.z;
  return result;
}

// The yaw about +Y, then the shortest arc from +Y to `up`; straight down, that is about +X.
RULE basis basis_of(triple up, floats turns, floats scale) {
  floats cosine = sine_of_turns(magnitude(turns - 0.5f) - 0.25f) * scale;
  floats sine = sine_of_turns(magnitude(magnitude(turns - 0.25f) - 0.5f) - 0.25f) * scale;
  basis result;
  result.y.x = up.x * scale;
  result.y.y = up.y * scale;
  result.y.z = up.z * scale;
  up.z = up.z + 1e-9f;
  floats bend = (1.0f - up.y) / (up.x * up.x + up.z * up.z); // with no cancellation near -1
  result.x = leaned(cosine, -sine, up, bend);
  result.z = leaned(sine, cosine, up, bend);
  return result;
}

#endif
