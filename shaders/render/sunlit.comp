// Finds whether terrain hides the sun, for one pixel of every four. Each sample takes another.
#version 460

#include "render/terrain.glsl"

layout(local_size_x = FOL_PIXEL_GROUP, local_size_y = FOL_PIXEL_GROUP) in;

void main() {
  uvec2 block = gl_GlobalInvocationID.xy, size = uvec2(camera.width, camera.height);
  if (any(greaterThanEqual(2 * block, size))) return;
  uvec2 pixel =
      min(2 * block + uvec2(camera.dither, camera.dither ^ camera.dither >> 1) % 2, size - 1);
  uint64_t seen = frame.visibility.at[pixel.y * size.x + pixel.x];
  vec4 dither = dither_at(ivec2(block), camera.dither);
  // And each aims at another part of the sun's disc.
  vec2 aim = on_circle(dither.y) * sqrt(dither.x) * 0.008 * frame.lenses[1].texel;
  vec3 ray = frame.sun + frame.lenses[1].x.xyz * aim.x + frame.lenses[1].y.xyz * aim.y;
  bool hidden = uint(seen) != FOL_SKY && terrain_hides(ray_through(pixel) * depth_of(seen), ray);
  frame.sunlit.at[block.y * ((size.x + 1) / 2) + block.x] =
      hidden ? -depth_of(seen) : depth_of(seen);
}
