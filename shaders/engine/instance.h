// Foliage's instances, for an engine's own shaders. The build turns this one source into
// foliage_instance.glsl and foliage_instance.hlsl, which need nothing else.

// clang-format off
#ifdef FOL_HLSL
#define vector3 float3
#define bits_of_float asuint
#else
#define vector3 vec3
#define bits_of_float floatBitsToUint
#endif
#define RULE
#define FOL_STRUCT(name) struct name
#define floats float
#define ints int
#define uints uint
#define bools bool
#define all_ints int
#define as_ints int
#define to_floats float
#define any_true
#define magnitude abs
#define root sqrt
#define max_ints max
#define less_ints(a, b) ((a) < (b))
#define choose_ints(first, a, b) ((first) ? (a) : (b))
#define triple fol_triple
#define basis fol_basis
#define basis_of fol_basis_of
#define fold_octahedron fol_fold_octahedron
#define unpack_normal fol_unpack_normal
#define sine_of_turns fol_sine_of_turns
// clang-format on

#include "rules/wind.h"
