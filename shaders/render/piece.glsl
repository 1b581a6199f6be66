// From the number of a triangle to its figure and its plant.
#ifndef FOLIAGE_RENDER_PIECE_GLSL
#define FOLIAGE_RENDER_PIECE_GLSL

#include "render/frame.glsl"

struct piece {
  fol_figure figure;
  fol_instance plant;
  uint instance, triangle;
  uint seed; // the plant's own, whatever the view
};

struct corner {
  vec3 position;
  vec3 detail; // on a mesh, its uv; on a blade, across and along it; on an impostor, in its sphere
};

// Among the figures from `low` up to `high`.
uint figure_of(uint id, uint low, uint high) {
  while (high - low > 1) {
    uint middle = (low + high) / 2;
    if (lens.first_ids.at[middle] <= id)
      low = middle;
    else
      high = middle;
  }
  return low;
}

// `number` counts through the triangles of all the figure's plants.
piece piece_in(uint kind, uint figure, uint number) {
  piece it;
  it.figure = frame.figures.at[figure];
  uint plant = number / it.figure.id_count;
  it.triangle = number - plant * it.figure.id_count;
  it.instance = it.seed = 0;
  it.plant = fol_instance(0, 0, 0, 1, FOL_FADE_STEPS << FOL_FADE_SHIFT, 0);
  if (kind == FOL_GROUND_MESH) return it;
  it.instance = lens.counters.at[FOL_FIRST(it.figure.batch)] + plant;
  fol_instance_words kept = lens.instances.at[it.instance];
  it.plant =
      fol_instance(kept.place.x, kept.place.y, kept.place.z, kept.place.w, kept.lean, kept.turn);
  it.seed = mix_bits(floatBitsToUint(kept.place.w) * 0x9e3779b1u + kept.turn);
  return it;
}

piece piece_of(uint kind, uint id) {
  uint figure = figure_of(id, frame.first_figure[kind], frame.first_figure[kind + 1]);
  return piece_in(kind, figure, id - lens.first_ids.at[figure]);
}

vec3 foot_of(piece it) { return vec3(it.plant.x, it.plant.y, it.plant.z); }

// From a point towards whoever looks through the lens.
vec3 towards_lens(vec3 point) { return pass.view == 0 ? unit_or_up(-point) : frame.sun; }

// `moment` is 0 for now, and 1 for the frame before.
fol_sway sway_of(piece it, uint moment) {
  if (frame.windy == 0) return fol_sway(vec3(0), vec3(0), 1, 0, 0);
  fol_sway sway = fol_sway_in(frame.air[moment].breeze, it.plant, it.figure.height);
  for (uint i = 0; i < frame.air[moment].press_count; i++)
    sway = fol_pressed_by(sway, frame.air[moment].presses[i], it.plant);
  return sway;
}

vec3 place_vertex(piece it, fol_sway sway, vec3 vertex, float leaf) {
  vec3 position = fol_plant_position(it.plant, vertex);
  if (frame.windy != 0 && fol_wind_influence(it.plant) > 0)
    position += fol_sway_offset(sway, it.plant, vertex, leaf);
  return position;
}

#endif
