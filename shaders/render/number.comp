// Numbers the triangles that a lens has culled, and writes the commands that draw them.
#version 460

#include "render/blades.glsl"

layout(local_size_x = FOL_RASTER_GROUP) in;

uint plants_of(uint figure) {
  uint batch = frame.figures.at[figure].batch;
  return batch == FOL_NO_BATCH ? 1 : lens.counters.at[FOL_KEPT(batch)];
}

uint first_id_of(uint figure) {
  uint64_t first = FOL_FIRST_FIELD + frame.field_count;
  for (uint earlier = 0; earlier < figure; earlier++)
    first += uint64_t(plants_of(earlier)) * frame.figures.at[earlier].id_count;
  return uint(min(first, FOL_MOST_TRIANGLES));
}

void main() {
  uint index = gl_GlobalInvocationID.x, figure_count = frame.first_figure[FOL_KINDS];
  if (index <= figure_count) lens.first_ids.at[index] = first_id_of(index);
  if (index < figure_count) {
    // But for a mesh's, the first four words are a VkDrawIndirectCommand.
    fol_figure figure = frame.figures.at[index];
    uint first = index < frame.first_figure[FOL_MESH + 1] ? figure.first : 0;
    uint count = (first_id_of(index + 1) - first_id_of(index)) / figure.id_count;
    lens.draws.at[index] = fol_draw(3 * figure.triangle_count, count, first, 0, 0);
  }
  if (index < FOL_KINDS) {
    uint triangles =
        first_id_of(frame.first_figure[index + 1]) - first_id_of(frame.first_figure[index]);
    uint groups = (triangles / FOL_BUNDLE(index) + FOL_RASTER_GROUP - 1) / FOL_RASTER_GROUP;
    fol_queue_state dispatch = fol_queue_state(uint[](0, 1, 1, 0), 0);
    fol_raster_work work = fol_raster_work(
        uint[](min(groups, 256), (groups + 255) / 256, 1),
        fol_queue_state[](dispatch, fol_queue_state(uint[](0, 1, 0, 0), 0), dispatch, dispatch), 0,
        0, 0, triangles, lens.counters.at[FOL_VISIBLE_PLANTS]);
    for (uint figure = frame.first_figure[index];
         figure < frame.first_figure[index + 1] && index != FOL_GROUND_MESH; figure++) {
      work.wanted += lens.counters.at[FOL_COUNTED(frame.figures.at[figure].batch)];
      work.plants += plants_of(figure);
      fol_figure own = frame.figures.at[figure];
      if (index == FOL_BLADES)
        work.blades += plants_of(figure) *
                       max(own.least_blades,
                           uint(ceil(own.blades / widening_at(own, own.min_scale, own.range))));
    }
    lens.work.at[index] = work;
  }
}
