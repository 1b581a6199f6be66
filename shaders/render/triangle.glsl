// What both rasterisers run: where a triangle's corners are, and which of its pixels are kept.
#ifndef FOLIAGE_RENDER_TRIANGLE_GLSL
#define FOLIAGE_RENDER_TRIANGLE_GLSL
#extension GL_EXT_shader_atomic_int64 : require

#include "render/billboard.glsl"
#include "render/blades.glsl"
#include "render/pyramid.glsl"

uint mesh_vertex(piece it, uint which) {
  return frame.indices.at[it.figure.first + 3 * it.triangle + which];
}

corner mesh_corner(piece it, fol_sway sway, uint vertex) {
  float leaf = float(frame.vertices.at[vertex].paint >= FOL_LEAF_BIT);
  return corner(place_vertex(it, sway, frame.vertices.at[vertex].position, leaf),
                vec3(frame.vertices.at[vertex].u, frame.vertices.at[vertex].v, 0));
}

// Its position is the first row, in lattice steps, and its detail the second: the normal.
corner ground_corner(piece it, uint which) {
  uint mesh = it.figure.first;
  uint vertex = frame.meshes.at[mesh].ground.triangles.at[it.triangle][which];
  row_buffer rows = frame.meshes.at[mesh].ground.vertices;
  return corner(frame.meshes.at[mesh].origin +
                    uintBitsToFloat(rows.at[2 * vertex].xyz) / FOL_STEPS_PER_METRE,
                uintBitsToFloat(rows.at[2 * vertex + 1].xyz));
}

// Compilers share between calls the work that does not depend on the corner.
corner corner_of(uint kind, piece it, fol_sway sway, uint which) {
  if (kind == FOL_MESH) return mesh_corner(it, sway, mesh_vertex(it, which));
  if (kind == FOL_BLADES) return blade_corner(it, blade_of(it, sway), which);
  if (kind == FOL_BILLBOARD) return billboard_corner(it, sway, billboard_facing(it), which);
  return ground_corner(it, which);
}

// The pixel × w, then depth, then w. Every pipeline must round it alike, or cracks would show.
vec4 project(vec3 position) {
  mat4 columns = transpose(mat4(lens.x, lens.y, lens.depth, lens.w));
  precise vec4 at = fma(columns[0], position.xxxx,
                        fma(columns[1], position.yyyy, fma(columns[2], position.zzzz, columns[3])));
  return at;
}

// What decides a pixel and is the same all over a triangle.
struct skin {
  uint id, seed;
  uint texture, depths; // the first is FOL_UNTEXTURED if alpha does not matter
  float cutoff, fade;
  vec3 facing; // of an impostor, as are the rest
  float frames, radius, reach;
  uint pattern;
};

// `vertex` is any of a mesh's triangle.
skin skin_of(uint kind, piece it, uint id, uint vertex) {
  skin made = skin(id, it.seed, FOL_UNTEXTURED, 0, 0, 1, vec3(0), 0, 0, 0, 0);
  if (kind == FOL_BLADES || kind == FOL_GROUND_MESH) return made;
  uint paint =
      kind == FOL_MESH ? frame.vertices.at[vertex].paint : it.figure.first | FOL_CUT_OUT_BIT;
  made.fade = fol_fade(it.plant);
  if ((paint & FOL_CUT_OUT_BIT) == 0) return made;
  paint &= FOL_PAINT_MASK;
  made.cutoff = frame.paints.at[paint].alpha_cutoff;
  made.texture = frame.paints.at[paint].texture;
  if (kind == FOL_MESH) return made;
  made.depths = frame.paints.at[paint].normal_map;
  made.facing = billboard_facing(it);
  made.pattern = billboard_pattern(it);
  made.frames = it.figure.frames;
  made.radius = it.figure.radius * it.plant.scale * length(made.facing * it.figure.stretch);
  made.reach = billboard_reach(it, made.facing);
  return made;
}

float mip_of(uint kind, skin it, float area) {
  return round(kind == FOL_BILLBOARD ? billboard_mip(it.texture, area, it.frames)
                                     : mip_for(it.texture, area));
}

#ifdef DRAWS_PIXELS
impostor_view view_at(skin it, ivec2 pixel) {
  return billboard_view(it.facing, it.frames, pixel, it.pattern, it.seed);
}

void draw_pixel(uint kind, skin it, impostor_view view, ivec2 pixel, vec3 detail, float depth,
                float mip) {
  uint index = uint(pixel.y) * lens.width + uint(pixel.x);
  if (nearness_of(depth - it.reach) < nearness_at(index)) return;
  vec4 dither = dither_at(pixel + ivec2(lens.corner_x, lens.corner_y), lens.dither + it.seed);
  if ((kind == FOL_MESH || kind == FOL_BILLBOARD) && it.fade != 1 &&
      !fol_fade_keeps(it.fade, dither.w))
    return;
  if (kind == FOL_MESH && it.texture != FOL_UNTEXTURED &&
      sample_mip(it.texture, detail.xy, mip).a < it.cutoff)
    return;
  if (kind == FOL_BILLBOARD) {
    vec3 hit = billboard_hit(view, detail, it.frames, it.depths, mip);
    if (hit.x < 0 || sample_mip(it.texture, hit.xy, mip).a <= dither.x) return;
    depth -= min(it.radius * hit.z, it.reach);
  }
  if (pass.view == 0)
    atomicMax(frame.visibility.at[index], visibility_of(max(depth, FOL_NEAR_PLANE), it.id));
  else
    atomicMax(lens.shadows.at[index], shadow_of(depth));
}
#endif

#endif
