// The hardware rasteriser's pixels. They go to the same buffers as the compute rasteriser's.
#version 460

#define DRAWS_PIXELS
#include "render/triangle.glsl"

layout(constant_id = 0) const uint variant = FOL_MESH;

const uint kind = variant % FOL_KINDS;

layout(location = 0) in vec4 values;
layout(location = 1) flat in uvec4 names;
layout(location = 2) flat in vec4 numbers;
layout(location = 3) flat in vec4 facing;

void main() {
  uint id = names.x + (variant == FOL_INDEXED_MESH ? gl_PrimitiveID : 0);
  skin own = skin(id, names.y, names.z, names.w, numbers.x, numbers.y, facing.xyz, numbers.z,
                  numbers.w, facing.w);
  float mip = mip_of(kind, own, length(cross(dFdx(values.xyz), dFdy(values.xyz))));
  if (!gl_HelperInvocation)
    draw_pixel(kind, own, ivec2(gl_FragCoord.xy), values.xyz, values.w, mip);
}
