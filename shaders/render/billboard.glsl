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

// It just holds the model and the blur of the coarsest mip: as a cylinder or, where that is less,
// as a cone.
corner billboard_corner(piece it, fol_sway sway, vec3 facing, uint which) {
  fol_figure figure = it.figure;
  uint place = it.triangle + which;
  vec3 right = normalize(vec3(facing.z + 1e-6, 0, -facing.x)), up = cross(facing, right);
  float rise = figure.half_height * up.y, squash = abs(facing.y), blur = 0.06 * figure.radius;
  vec2 ends = min(rise + squash * figure.width + blur, figure.radius) * vec2(-1, 1),
       widths = vec2(figure.width);
  // The cone's sides touch the ellipses of its two ends.
  float slope = (figure.cone[1] - figure.cone[0]) / (2 * rise + 1e-9);
  vec2 cone = vec2(figure.cone[0], figure.cone[1]) * sqrt(1 + slope * slope * squash * squash);
  vec2 cone_ends = vec2(ends.x, min(ends.y, rise + squash * figure.cone[1] + blur));
  cone = max(mix(cone.xx, cone.yy, (cone_ends + rise) / (2 * rise + 1e-9)), 0);
  if (slope < 0 && slope > -1 && cone.x + cone.y < 2 * figure.width) {
    ends = cone_ends;
    widths = cone;
  }
  vec3 detail =
      (right * ((widths[place >> 1] + blur) * (2.0 * (place & 1) - 1)) + up * ends[place >> 1]) /
      figure.radius;
  sway.stir = 0;
  return corner(
      place_vertex(it, sway, (figure.center + detail * figure.radius) * figure.stretch, 0), detail);
}

// Masks a pixel's coordinates. Frames alternate in a pattern of 4 × 4 pixels, so that each thread
// of a team keeps to one; a small plant has only one.
uint billboard_pattern(piece it) {
  return it.figure.radius * it.plant.scale > 10 * (lens.texel + lens.spread * length(foot_of(it)))
             ? 3
             : 0;
}

struct impostor_view {
  vec2 cell;
  mat3 axes;  // of the frame's right, down and front
  vec3 along; // the ray, in those
};

impostor_view billboard_view(vec3 facing, float frames, ivec2 pixel, uint pattern, uint seed) {
  triple place = impostor_place(facing.x, facing.y, facing.z, frames);
  vec2 dither =
      dither_at((pixel + ivec2(lens.corner_x, lens.corner_y)) & int(pattern), lens.dither + seed)
          .yz;
  impostor_view view;
  view.cell = min(floor(vec2(place.x, place.y) + dither), frames - 1);
  basis axes = impostor_frame(view.cell.x, view.cell.y, frames);
  view.axes = mat3(fol_vector_of(axes.x), -fol_vector_of(axes.y), fol_vector_of(axes.z));
  view.along = facing * view.axes;
  view.along /= max(view.along.z, 0.7);
  return view;
}

// Where in the atlas the ray through a point of the quad lands, or a negative x for nowhere; and
// how far in front of the quad, in radii. The frame's depth tells how far along the ray to look.
vec3 billboard_hit(impostor_view view, vec3 detail, float frames, uint depths, float mip) {
  vec3 from = detail * view.axes;
  vec2 within = clamp(from.xy - view.along.xy * from.z, -0.97, 0.97);
  float ahead =
      2 * sample_mip(depths, (view.cell + 0.5 + 0.5 * within) / frames, mip).a - 1 - from.z;
  within = from.xy + view.along.xy * ahead;
  return vec3(max(abs(within.x), abs(within.y)) < 1 ? (view.cell + 0.5 + 0.5 * within) / frames
                                                    : vec2(-1),
              ahead);
}

// `area` is a pixel's, in the sphere's radii. A frame is never read at under 16 texels across.
float billboard_mip(uint which, float area, float frames) {
  return mip_for(which, min(area / 4, 1.0 / 256) / (frames * frames));
}

#endif
