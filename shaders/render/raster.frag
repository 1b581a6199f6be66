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
layout(location = 4) flat in uint pattern;

void main() {
  uint id = names.x + (variant == FOL_INDEXED_MESH ? gl_PrimitiveID : 0);
  skin own = skin(id, names.y, names.z, names.w, numbers.x, numbers.y, facing.xyz, numbers.z,
                  numbers.w, facing.w, pattern);
  float mip = mip_of(kind, own, length(cross(dFdx(values.xyz), dFdy(values.xyz))));
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  if (!gl_HelperInvocation)
    draw_pixel(kind, own, view_at(own, pixel), pixel, values.xyz, values.w, mip);
}
