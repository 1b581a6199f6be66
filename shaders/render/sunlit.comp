// For one pixel of every four: finds whether terrain hides the sun, and marks the part of a cascade
// that the pixel needs. Each sample takes another of the four.
#version 460

#include "render/cascades.glsl"
#include "render/terrain.glsl"

layout(local_size_x = FOL_PIXEL_GROUP, local_size_y = FOL_PIXEL_GROUP) in;

// With the tiles around it, for the other pixels and the next few pictures.
void mark_needs(vec3 position) {
  for (uint view = 1; view < frame.cascade_count; view++) {
    vec4 at = in_cascade(view, position);
    uvec2 tile = need_tile(view, at.xy), first = max(tile, 1) - 1,
          last = min(tile + 1, FOL_NEED_TILES - 1);
    uint bits = bits_over(first.x, last.x);
    for (uint row = first.y; row <= last.y && at.w < 1 && (frame.drawing >> view & 1) != 0; row++)
      if ((frame.lenses[view].needs.at[row] & bits) != bits)
        atomicOr(frame.lenses[view].needs.at[row], bits);
    if (at.w < 1 - cascade_border) return;
  }
}

void main() {
  uvec2 block = gl_GlobalInvocationID.xy, size = uvec2(camera.width, camera.height);
  if (any(greaterThanEqual(2 * block, size))) return;
  uvec2 pixel =
      min(2 * block + uvec2(camera.dither, camera.dither ^ camera.dither >> 1) % 2, size - 1);
  uint64_t seen = frame.visibility.at[pixel.y * size.x + pixel.x];
  vec3 position = ray_through(pixel) * depth_of(seen);
  if (uint(seen) != FOL_SKY) mark_needs(position);
  // Any four neighbours, which shading blends, aim at four sides of the sun's disc.
  vec4 dither = dither_at(ivec2(0), camera.dither + 1);
  vec2 aim = on_circle(dither.y + 0.5 * (block.x % 2) + 0.25 * (block.y % 2)) * sqrt(dither.x) *
             0.008 * frame.lenses[1].texel;
  vec3 ray = frame.sun + frame.lenses[1].x.xyz * aim.x + frame.lenses[1].y.xyz * aim.y;
  bool hidden = uint(seen) != FOL_SKY && terrain_hides(position, ray);
  frame.sunlit.at[block.y * ((size.x + 1) / 2) + block.x] =
      hidden ? -depth_of(seen) : depth_of(seen);
}
