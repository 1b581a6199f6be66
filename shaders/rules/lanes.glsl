// The types and operations that the rules are written in, for GLSL: one lane to an invocation.
#ifndef FOLIAGE_RULES_LANES_GLSL
#define FOLIAGE_RULES_LANES_GLSL

#include "rules/language.h"

#define RULE
#define UNROLLED
#define EXACT precise

#define floats float
#define ints int
#define uints uint
#define bools bool
#define words uvec4
#define vector3 vec3

#define all_floats float
#define all_ints int
#define all_uints uint
#define all_true() true
#define any_true bool
#define words_of uvec4
#define as_ints int
#define as_uints uint
#define signed_of int
#define unsigned_of uint
#define to_floats float
#define toward_zero int
#define floats_of_bits uintBitsToFloat
#define bits_of_float floatBitsToUint
#define magnitude abs
#define root sqrt
#define float_of float
#define size_of abs
#define min_floats min
#define max_floats max
#define min_ints min
#define max_ints max
#define reverse_bits bitfieldReverse

int nearest(float value) { return int(roundEven(value)); }
int magnitude_bits(float value) { return floatBitsToInt(value) & 0x7fffffff; }

bool both(bool a, bool b) { return a && b; }
bool negated(bool a) { return !a; }
bool equal_ints(int a, int b) { return a == b; }
bool less_floats(float a, float b) { return a < b; }
bool less_ints(int a, int b) { return a < b; }
bool less_uints(uint a, uint b) { return a < b; }
float choose_floats(bool first, float a, float b) { return first ? a : b; }
int choose_ints(bool first, int a, int b) { return first ? a : b; }

struct float_pair {
  float first, second;
};

float_pair gather_pair(float_buffer values, uint offset, uint index) {
  return float_pair(values.at[index + offset], values.at[index + offset + 1u]);
}

uint gather_word(float_buffer values, uint index) { return floatBitsToUint(values.at[index]); }

uvec4 gather_words(row_buffer rows, uint offset, uint index) { return rows.at[index + offset]; }

#endif
