// The "append" baseline: our own implementation of the grass tutorial's method. A thread for each
// plant takes the triangle of its number modulo their count, and appends 32 bytes with an atomic.
#version 460

#include "rules/lanes.glsl"

#include "append.h"
#include "rules/pattern.h"

layout(local_size_x = APPEND_GROUP) in;
layout(push_constant, scalar) uniform constants { append_pass pass; };

float chance(uint seed) { return float(mix_bits(seed) >> 8) / 16777216; }

void main() {
  uint plant = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * APPEND_GROUP +
               gl_LocalInvocationID.x;
  if (plant >= pass.plant_count) return;
  uint triangle = plant % pass.triangle_count;
  float reach = sqrt(chance(4 * plant)), turn = chance(4 * plant + 1);
  vec3 weights = vec3(1 - reach, reach * (1 - turn), reach * turn);
  vec3 position = vec3(0), normal = vec3(0);
  for (uint corner = 0; corner < 3; corner++) {
    uint vertex = pass.indices.at[3 * triangle + corner];
    position += pass.positions.at[vertex] * weights[corner];
    normal += pass.normals.at[vertex] * weights[corner];
  }
  mat3x4 rows = mat3x4(pass.transform[0], pass.transform[1], pass.transform[2]);
  append_plant made =
      append_plant(vec4(vec4(position, 1) * rows, 0.25 + 0.25 * chance(4 * plant + 2)),
                   vec4(normalize(vec4(normal, 0) * rows), 6.283 * chance(4 * plant + 3)));
  uint place = atomicAdd(pass.counter.at[0], 1);
  if (place < APPEND_HALF)
    pass.first_half.at[place] = made;
  else
    pass.second_half.at[place - APPEND_HALF] = made;
}
