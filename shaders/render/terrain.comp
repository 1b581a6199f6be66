// Starts the visibility buffer with the terrain or the sky that each pixel sees.
#version 460

#include "render/terrain.glsl"

layout(local_size_x = FOL_PIXEL_GROUP, local_size_y = FOL_PIXEL_GROUP) in;

void main() {
  uvec2 pixel = gl_GlobalInvocationID.xy;
  if (pixel.x >= camera.width || pixel.y >= camera.height) return;
  terrain_hit hit = cast_at_terrain(ray_through(pixel));
  frame.visibility.at[pixel.y * camera.width + pixel.x] = visibility_of(hit.t, hit.id);
}
