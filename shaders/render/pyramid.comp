// Builds a lens's depth pyramid from what is drawn so far: a group to each of the largest tiles.
#version 460

#include "render/pyramid.glsl"

const uint side = FOL_LARGEST_TILE / FOL_SMALLEST_TILE;

layout(local_size_x = side, local_size_y = side) in;

shared uint tiles[side][side];

void main() {
  uvec2 own = gl_LocalInvocationID.xy, last = uvec2(lens.width, lens.height) - 1;
  uint farthest = 0xffffffffu;
  [[unroll]] for (uint i = 0; i < FOL_SMALLEST_TILE * FOL_SMALLEST_TILE; i++) {
    uvec2 pixel = min(gl_GlobalInvocationID.xy * FOL_SMALLEST_TILE +
                          uvec2(i % FOL_SMALLEST_TILE, i / FOL_SMALLEST_TILE),
                      last);
    farthest = min(farthest, nearness_at(pixel.y * lens.width + pixel.x));
  }
  for (uint level = 0, step = 1; step <= side; level++, step *= 2) {
    bool leads = (own.x | own.y) % step == 0;
    if (leads && level > 0) {
      uvec2 other = own + step / 2;
      farthest = min(min(farthest, tiles[other.y][other.x]),
                     min(tiles[own.y][other.x], tiles[other.y][own.x]));
    }
    if (leads)
      lens.pyramid.at[tile_index(gl_GlobalInvocationID.xy >> level, level)] = tiles[own.y][own.x] =
          farthest;
    barrier();
  }
}
