// The pattern: for each patch of ground, an endless ranked sequence whose every prefix is even.
//
// It is the first two dimensions of Sobol's sequence, Owen-scrambled by a hash in which each bit
// depends only on those below it (Laine and Karras, "Stratified sampling for stochastic
// transparency", 2011). Coordinates are bit-reversed until the last step.
//
// Like every file here, this is both C and GLSL: include the lanes of one or the other first.
#ifndef FOLIAGE_RULES_PATTERN_H
#define FOLIAGE_RULES_PATTERN_H

#include "rules/layout.h"

RULE uints mix_bits(uints bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bu;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35u;
  return bits ^ (bits >> 16);
}

// From a patch's key for x, its key for z.
RULE uints second_key(uints key) { return (key ^ (key >> 15)) * 0x2f6b9d53u; }

RULE uints triangle_key(uint32_t key, uints number) { return mix_bits(number * 0x9e3779b1u + key); }

RULE uints scramble(uints bits, uints key) {
  bits = (bits ^ (bits * 0x5b3c9e6au)) + key;
  bits = bits * ((key >> 14) | 1u);
  return bits ^ (bits * 0x1d8f27b6u);
}

// Sobol's second dimension. With bits as a polynomial over GF(2), it turns p(t) into p(t + 1).
RULE uints pascal_bits(uints bits) {
  bits = bits ^ ((bits >> 1) & 0x55555555u);
  bits = bits ^ ((bits >> 2) & 0x33333333u);
  bits = bits ^ ((bits >> 4) & 0x0f0f0f0fu);
  bits = bits ^ ((bits >> 8) & 0x00ff00ffu);
  return bits ^ (bits >> 16);
}

// The polynomial times (t + 1)^power, for powers below 16.
RULE uints times_binomial(uints bits, uint32_t power) {
  if ((power & 1u) != 0u) bits = bits ^ (bits << 1);
  if ((power & 2u) != 0u) bits = bits ^ (bits << 2);
  if ((power & 4u) != 0u) bits = bits ^ (bits << 4);
  if ((power & 8u) != 0u) bits = bits ^ (bits << 8);
  return bits;
}

// The rank of a cell's index-th candidate. Ranks that differ by a multiple of (t² + t)^level fall
// in the same part of the patch, and one of every 4^level ranks does; the shifts to the right
// divide by (t + 1)^level, to find the multiple whose top bits are `index`.
RULE uints rank_in_cell(fol_cell cell, uints index) {
  if (cell.level == 0u) return index ^ cell.first_rank;
  uint32_t inverse = 16u - cell.level;
  if ((inverse & 1u) != 0u) index = index ^ (index >> 1);
  if ((inverse & 2u) != 0u) index = index ^ (index >> 2);
  if ((inverse & 4u) != 0u) index = index ^ (index >> 4);
  if ((inverse & 8u) != 0u) index = index ^ (index >> 8);
  return (times_binomial(index, cell.level) << cell.level) ^ cell.first_rank;
}

RULE ints pattern_coordinate(uints bits, uints key) {
  return as_ints(reverse_bits(scramble(bits, key)) >> (32 - FOL_PLAN_BITS));
}

RULE ints threshold_of(uints number, uint32_t key) {
  return as_ints(scramble(reverse_bits(number), all_uints(key)) >> 1);
}

// As a fraction, rounded up.
RULE floats threshold_share(uints number, uint32_t key) {
  EXACT floats share = to_floats((threshold_of(number, key) >> 7) + 1) * (1.0f / 16777216.0f);
  return share;
}

// Rounds an expected count up or down, so that the mean is right and a greater expectation never
// gives less. Each aligned block of 2^n numbers has one threshold in each of 2^n strata, in an
// order of its own.
RULE uints round_count(floats expected, uints number, uint32_t key) {
  ints whole = toward_zero(expected);
  EXACT floats fraction = (expected - to_floats(whole)) * 2147483648.0f;
  ints threshold = threshold_of(number, key);
  return as_uints(choose_ints(less_ints(threshold, toward_zero(fraction)), whole + 1, whole));
}

// What a density multiplies. A triangle without area has no plants either way.
RULE floats triangle_measure(fol_ground ground, floats area) {
  if (ground.per_triangle == 0u) return area;
  return choose_floats(less_floats(all_floats(0.0f), area), all_floats(1.0f), area);
}

RULE uints triangle_candidates(fol_ground ground, float density, floats area, uints number) {
  EXACT floats expected = triangle_measure(ground, area) * density;
  return round_count(expected, number, ground.rounding_key);
}

#endif
