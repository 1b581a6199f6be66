// Packing a plant into its 16 bytes, and reading it back. rules/layout.h gives the fields.
#ifndef FOLIAGE_RULES_RECORD_H
#define FOLIAGE_RULES_RECORD_H

#include "rules/ground.h"
#include "rules/pattern.h"

// Right to 1 part in 100,000. Division is not rounded alike on every GPU, so this is Newton's.
RULE floats exact_reciprocal(floats value) {
  EXACT floats guess = floats_of_bits(0x7ef311c7u - as_uints(magnitude_bits(value)));
  guess = guess * (2.0f - value * guess);
  guess = guess * (2.0f - value * guess);
  return guess;
}

// Octahedral, in 22 bits: within 0.13°, and exact along the axes.
RULE uints pack_normal(floats x, floats y, floats z) {
  EXACT floats sum = magnitude(x) + magnitude(y) + magnitude(z);
  EXACT floats scale = exact_reciprocal(sum) * 1023.0f;
  EXACT floats scaled_x = x * scale;
  EXACT floats scaled_z = z * scale;
  ints u = nearest(scaled_x);
  ints v = nearest(scaled_z);
  bools lower = less_floats(y, all_floats(0.0f));
  if (any_true(lower)) {
    ints folded = fold_octahedron(lower, u, v);
    v = fold_octahedron(lower, v, u);
    u = folded;
  }
  return (as_uints(u) & 0x7ffu) | ((as_uints(v) & 0x7ffu) << 11);
}

// Scale and yaw take separate bits of `random`.
RULE words pack_record(ints x, ints y, ints z, uints normal, uints slot, uints random) {
  uints height = as_uints(y);
  return words_of(as_uints(x) | (height << FOL_PLAN_BITS),
                  as_uints(z) | ((height << (2 * FOL_PLAN_BITS - 32)) & ~FOL_PLAN_MASK),
                  normal | (random << 22), slot | (random & 0xffff0000u));
}

// In lattice steps from the cell's base.
RULE ints record_x(words record) { return as_ints(record.x & FOL_PLAN_MASK); }
RULE ints record_z(words record) { return as_ints(record.y & FOL_PLAN_MASK); }
RULE ints record_y(words record) {
  return as_ints((record.x >> FOL_PLAN_BITS) |
                 ((record.y & ~FOL_PLAN_MASK) >> (2 * FOL_PLAN_BITS - 32)));
}

RULE floats record_scale(words record, fol_habit habit) {
  EXACT floats share = (to_floats(as_ints(record.z >> 22)) + 0.5f) * (1.0f / 1024.0f);
  EXACT floats scale = share * (habit.max_scale - habit.min_scale) + habit.min_scale;
  return scale;
}

// Both come from the bits of the yaw, which a record has whether or not its species uses them.
RULE uints variant_lot(words record) { return mix_bits(record.w >> 16) >> 16; }
RULE uints variation_of(words record) { return mix_bits(record.w >> 16) & FOL_VARIATION_MASK; }

// What a species makes of its records. None of it is stored, so changing it places nothing again.
FOL_STRUCT(posture) {
  triple up;
  floats turns; // of yaw, in [0, 1)
  floats scale;
};

RULE posture record_posture(words record, fol_habit habit) {
  posture result;
  result.up = triple_of(0.0f, 1.0f, 0.0f);
  if (habit.align_to_surface != 0u) result.up = unpack_normal(record.z);
  result.turns =
      to_floats(as_ints(record.w >> 16)) * (habit.random_yaw != 0u ? 1.0f / 65536.0f : 0.0f);
  result.scale = record_scale(record, habit);
  return result;
}

#endif
