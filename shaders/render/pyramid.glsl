// A lens's depth pyramid: the farthest that is drawn in each tile, at several sizes of tile.
#ifndef FOLIAGE_RENDER_PYRAMID_GLSL
#define FOLIAGE_RENDER_PYRAMID_GLSL

#include "render/frame.glsl"

// Greater for what is nearer, in the camera's buffer and a shadow map alike.
uint nearness_of(float depth) {
  return pass.view == 0 ? uint(visibility_of(max(depth, FOL_NEAR_PLANE), 0) >> 32)
                        : shadow_of(depth);
}

uint nearness_at(uint index) {
  return pass.view == 0 ? uint(frame.visibility.at[index] >> 32) : lens.shadows.at[index];
}

// The levels lie one after another, each with a quarter as many tiles as the last.
uint tile_index(uvec2 tile, uint level) {
  uvec2 finest = (uvec2(lens.width, lens.height) + FOL_LARGEST_TILE - 1) / FOL_LARGEST_TILE *
                 (FOL_LARGEST_TILE / FOL_SMALLEST_TILE);
  uint count = finest.x * finest.y;
  return (count - (count >> 2 * level)) / 3 * 4 + tile.y * (finest.x >> level) + tile.x;
}

// Whether all the pixels from `low` up to `high` hold something nearer than `depth`.
bool pyramid_hides(vec2 low, vec2 high, float depth) {
  vec2 last = vec2(lens.width, lens.height) - 1;
  uvec2 first = uvec2(clamp(low, vec2(0), last)) / FOL_SMALLEST_TILE,
        end = uvec2(clamp(high - 1, vec2(0), last)) / FOL_SMALLEST_TILE;
  uint level = uint(findMSB(max(end.x - first.x, end.y - first.y) / 3) + 1);
  if (FOL_SMALLEST_TILE << level > FOL_LARGEST_TILE) return false;
  uint farthest = 0xffffffffu;
  for (uint y = first.y >> level; y <= end.y >> level; y++)
    for (uint x = first.x >> level; x <= end.x >> level; x++)
      farthest = min(farthest, lens.pyramid.at[tile_index(uvec2(x, y), level)]);
  return nearness_of(depth - 1e-3 - 1e-4 * abs(depth)) < farthest;
}

#endif
