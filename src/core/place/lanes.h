// The types and operations that the rules are written in, for C: FOL_LANES values at a time.
#ifndef FOLIAGE_PLACE_LANES_H
#define FOLIAGE_PLACE_LANES_H

#include "rules/language.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#ifndef FOL_LANES
#define FOL_LANES 1
#endif

#define RULE static inline __attribute__((always_inline))
#define UNROLLED                                                                                   \
  _Pragma("GCC unroll 4") // so that a struct that the loop indexes need not be copied
#define EXACT             // the build turns contraction off for all C

#if FOL_LANES == 1
typedef float floats;
typedef int32_t ints;
typedef uint32_t uints;
#else
typedef float floats __attribute__((vector_size(4 * FOL_LANES)));
typedef int32_t ints __attribute__((vector_size(4 * FOL_LANES)));
typedef uint32_t uints __attribute__((vector_size(4 * FOL_LANES)));
#endif

FOL_STRUCT(words) { uints x, y, z, w; };
FOL_STRUCT(float_pair) { floats first, second; };

RULE floats all_floats(float value) { return value - (floats){0}; }
RULE ints all_ints(int32_t value) { return value + (ints){0}; }
RULE uints all_uints(uint32_t value) { return value + (uints){0}; }
RULE words words_of(uints x, uints y, uints z, uints w) { return (words){x, y, z, w}; }
RULE ints as_ints(uints value) { return (ints)value; }
RULE uints as_uints(ints value) { return (uints)value; }
RULE int32_t signed_of(uint32_t value) { return (int32_t)value; }
RULE uint32_t unsigned_of(int32_t value) { return (uint32_t)value; }

RULE float float_of(int32_t value) { return (float)value; }
RULE float size_of(float value) { return fabsf(value); }

RULE uints load_uints(const void *from) {
  uints value;
  memcpy(&value, from, sizeof value);
  return value;
}

RULE floats load_floats(const void *from) {
  floats value;
  memcpy(&value, from, sizeof value);
  return value;
}

RULE void store_uints(uint32_t *to, uints value) { memcpy(to, &value, sizeof value); }
RULE void store_floats(float *to, floats value) { memcpy(to, &value, sizeof value); }
RULE floats floats_of_bits(uints bits) { return load_floats(&bits); }
RULE ints magnitude_bits(floats value) { return as_ints(load_uints(&value) & 0x7fffffffu); }
RULE floats magnitude(floats value) { return floats_of_bits(as_uints(magnitude_bits(value))); }

RULE uints lane_numbers(void) {
  static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load_uints(numbers);
}

// Each of these headers defines `bools` and the rest of the operations. Among them:
//   lane_bits(mask)                   a bit for each lane that is true
//   store_chosen(to, value, bits)     packs those lanes at `to`, and may write a whole vector
//   gather_pair, gather_words         two floats or a row, at index + offset, for each lane
//   store_structs(to, rows, size, n)  the first `size` bytes of the rows, for up to n lanes
#if FOL_LANES == 1
#include "place/lanes_scalar.h"
#else
#include "place/lanes_vector.h"
#endif

#if FOL_LANES <= 4
RULE uints reverse_bits(uints bits) {
  bits = (bits >> 1 & 0x55555555u) | (bits & 0x55555555u) << 1;
  bits = (bits >> 2 & 0x33333333u) | (bits & 0x33333333u) << 2;
  bits = (bits >> 4 & 0x0f0f0f0fu) | (bits & 0x0f0f0f0fu) << 4;
  bits = (bits >> 8 & 0x00ff00ffu) | (bits & 0x00ff00ffu) << 8;
  return bits >> 16 | bits << 16;
}
#endif

// Reads one word past each, too.
RULE uints gather_word(float_buffer values, uints index) {
  floats first = gather_pair(values, 0, index).first;
  return load_uints(&first);
}

RULE bool any_true(bools mask) { return lane_bits(mask) != 0; }
RULE bools all_true(void) { return less_ints(all_ints(0), all_ints(1)); }

// The rest is for the loops that run the rules.

#define ALL_LANES ((1u << FOL_LANES) - 1u)

#define JOIN_NAME(name, lanes) name##_##lanes
#define NAME_WITH(name, lanes) JOIN_NAME(name, lanes)
#define FOR_LANES(name) NAME_WITH(name, FOL_LANES)

RULE bools before(uint32_t first, uint32_t end) {
  return less_ints(as_ints(lane_numbers() + first), all_ints((int32_t)end));
}

RULE uint32_t count_bits(uint32_t bits) {
#if FOL_LANES <= 4
  return (uint32_t)(0x4332322132212110u >> 4 * bits) & 7u;
#else
  return (uint32_t)__builtin_popcount(bits);
#endif
}

#endif
