// Impostors: a quad that faces the lens, each pixel of which reads one of the nearest frames.
#ifndef FOLIAGE_RENDER_BILLBOARD_GLSL
#define FOLIAGE_RENDER_BILLBOARD_GLSL

#include "render/piece.glsl"
#include "rules/impostor.h"

// Towards the lens, in the model's own axes.
vec3 billboard_facing(piece it) {
  vec3 towards = towards_lens(fol_plant_position(it.plant, it.figure.center * it.figure.stretch));
  mat3 axes =
      mat3(fol_plant_normal(it.plant, vec3(1, 0, 0)), fol_plant_normal(it.plant, vec3(0, 1, 0)),
           fol_plant_normal(it.plant, vec3(0, 0, 1)));
  return normalize(towards * axes / it.figure.stretch);
}

// How far in front of its quad an impostor may be, in metres.
float billboard_reach(piece it, vec3 facing) {
  return min(it.figure.width + it.figure.half_height * abs(facing.y), it.figure.radius) *
         it.plant.scale * length(facing * it.figure.stretch);
}

// It just holds the cylinder around the model, and the blur of the coarsest mip.
corner billboard_corner(piece it, fol_sway sway, vec3 facing, uint which) {
  uint place = it.triangle + which;
  vec3 right = normalize(vec3(facing.z + 1e-6, 0, -facing.x)), up = cross(facing, right);
  vec2 reach =
      vec2(it.figure.width, it.figure.half_height * up.y + it.figure.width * abs(facing.y));
  reach = min(reach / it.figure.radius + 0.06, 1) * (2 * vec2(place & 1, place >> 1) - 1);
  vec3 detail = right * reach.x + up * reach.y;
  sway.stir = 0;
  return corner(
      place_vertex(it, sway, (it.figure.center + detail * it.figure.radius) * it.figure.stretch, 0),
      detail);
}

// Where in the atlas the ray through a point of the quad lands, or a negative x for nowhere.
vec2 billboard_uv(vec3 detail, vec3 facing, float frames, vec2 dither) {
  triple place = impostor_place(facing.x, facing.y, facing.z, frames);
  vec2 cell = min(floor(vec2(place.x, place.y) + dither), frames - 1);
  basis axes = impostor_frame(cell.x, cell.y, frames);
  vec3 normal = fol_vector_of(axes.z);
  detail -= facing * (dot(detail, normal) / max(dot(facing, normal), 0.7));
  vec2 within = vec2(dot(detail, fol_vector_of(axes.x)), -dot(detail, fol_vector_of(axes.y)));
  return max(abs(within.x), abs(within.y)) < 1 ? (cell + 0.5 + 0.5 * within) / frames : vec2(-1);
}

// `area` is a pixel's, in the sphere's radii. A frame is never read at under 16 texels across.
float billboard_mip(uint which, float area, float frames) {
  return mip_for(which, min(area / 4, 1.0 / 256) / (frames * frames));
}

#endif
