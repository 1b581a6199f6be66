// What the "append" baseline's shader is given, in C and GLSL.
#ifndef BENCH_APPEND_H
#define BENCH_APPEND_H

#include "cull/lists.h"

#define APPEND_GROUP 64u
#define APPEND_HALF (1u << 26) // plants in each of two buffers, since one may not pass 2 GiB

FOL_STRUCT(append_plant) { fol_float4 position_and_scale, normal_and_yaw; };

FOL_BUFFER(append_buffer, append_plant, 16);
FOL_CONST_BUFFER(vector_buffer, fol_float3, 4);

FOL_STRUCT(append_pass) {
  fol_float4 transform[3]; // rows
  vector_buffer positions, normals;
  fol_word_buffer indices, counter;
  append_buffer first_half, second_half;
  uint32_t triangle_count, plant_count;
};

#endif
