// Which cascade holds a point, and which parts of each are needed: only those that shade something
// in view are drawn.
#ifndef FOLIAGE_RENDER_CASCADES_GLSL
#define FOLIAGE_RENDER_CASCADES_GLSL

#include "render/frame.glsl"

// Over this share of a cascade's half width, it gives way to the next.
const float cascade_border = 0.12;

// The texel and the depth, and then how far out that is: 1 at the cascade's edge.
vec4 in_cascade(uint view, vec3 position) {
  vec3 at = vec4(position, 1) *
            mat3x4(frame.lenses[view].x, frame.lenses[view].y, frame.lenses[view].depth);
  float half_size = frame.lenses[view].width / 2;
  vec2 off = abs(at.xy - half_size);
  return vec4(at, max(max(off.x, off.y) + 4,
                      half_size + (at.z - frame.lenses[view].farthest) / frame.lenses[view].texel) /
                      half_size);
}

uvec2 need_tile(uint view, vec2 texel) {
  return uvec2(clamp(texel * FOL_NEED_TILES / frame.lenses[view].width, 0, FOL_NEED_TILES - 1));
}

// The bits from `first` to `last`.
uint bits_over(uint first, uint last) { return (2u << last) - (1u << first); }

// The last cascade is drawn whole, for what comes into view while the others rest.
bool is_needed(uint view, vec2 low, vec2 high) {
  if (view == frame.cascade_count) return true;
  uvec2 first = need_tile(view, low), last = need_tile(view, high);
  uint found = 0;
  for (uint row = first.y; row <= last.y; row++) found |= frame.lenses[view].needs.at[row];
  return (found & bits_over(first.x, last.x)) != 0;
}

#endif
