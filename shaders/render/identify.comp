// Writes each pixel's depth, and where its plant came from.
#version 460

#include "render/piece.glsl"

layout(local_size_x = FOL_PIXEL_GROUP, local_size_y = FOL_PIXEL_GROUP) in;

void main() {
  uvec2 pixel = gl_GlobalInvocationID.xy;
  if (pixel.x >= camera.width || pixel.y >= camera.height) return;
  uint index = pixel.y * camera.width + pixel.x;
  uint64_t seen = frame.visibility.at[index];
  uint id = uint(seen);
  frame.depths.at[index] = id == FOL_SKY ? uintBitsToFloat(0x7f800000) : depth_of(seen);
  if (frame.traced == 0) return;
  fol_source source = fol_source(FOL_NO_BATCH, 0);
  uint plant_figures = frame.first_figure[FOL_GROUND_MESH];
  if (id >= camera.first_ids.at[0] && id < camera.first_ids.at[plant_figures]) {
    uint figure = figure_of(id, 0, plant_figures);
    source =
        frame.sources.at[piece_in(FOL_MESH, figure, id - camera.first_ids.at[figure]).instance];
  }
  frame.pixel_sources.at[index] = source;
}
