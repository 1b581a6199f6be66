// Lets one struct declaration serve C and GLSL.
#ifndef FOLIAGE_RULES_LANGUAGE_H
#define FOLIAGE_RULES_LANGUAGE_H

#ifdef VULKAN

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

#define uint32_t uint
#define int32_t int
#define fol_float3 vec3
#define fol_float4 vec4
#define fol_int3 ivec3
#define fol_row uvec4
#define ITEM(type, buffer, index) buffer.at[index]
#define FOL_STRUCT(name) struct name
// clang-format off
#define FOL_BUFFER(name, type, alignment) \
  layout(buffer_reference, scalar, buffer_reference_align = alignment) restrict buffer name { type at[]; }
#define FOL_CONST_BUFFER(name, type, alignment) \
  layout(buffer_reference, scalar, buffer_reference_align = alignment) restrict readonly buffer name { type at[]; }
// clang-format on

FOL_CONST_BUFFER(row_buffer, uvec4, 16);

#else

#include <stdint.h>

#define FOL_STRUCT(name)                                                                           \
  typedef struct name name;                                                                        \
  struct name

typedef float fol_float3[3];
typedef float fol_float4[4];
typedef int32_t fol_int3[3];
FOL_STRUCT(fol_row) { uint32_t x, y, z, w; };

#define ITEM(type, buffer, index) (((const type *)(buffer).at)[index])

// Host memory or a Vulkan buffer address, whichever the code that reads it runs on.
#define FOL_BUFFER(name, type, alignment)                                                          \
  typedef union {                                                                                  \
    const void *at;                                                                                \
    uint64_t address;                                                                              \
  } name // NOLINT(bugprone-macro-parentheses): a declaration
#define FOL_CONST_BUFFER FOL_BUFFER

FOL_CONST_BUFFER(row_buffer, uint32_t, 16);

#endif

FOL_CONST_BUFFER(float_buffer, float, 4);

#endif
