// The hardware rasteriser's corners: of a figure's plants, or of the triangles queued for it.
#version 460

#include "render/triangle.glsl"

layout(constant_id = 0) const uint variant = FOL_MESH;

const uint kind = variant % FOL_KINDS;

layout(location = 0) out vec4 values; // detail and depth
layout(location = 1) flat out uvec4 names;
layout(location = 2) flat out vec4 numbers;
layout(location = 3) flat out vec4 facing;
layout(location = 4) flat out uint pattern;

void main() {
  uint id, which = uint(gl_VertexIndex) % 3, triangle = uint(gl_VertexIndex) / 3;
  piece it;
  if (pass.queue == FOL_LARGE) {
    id = lens.queued.at[lens.queues[kind][FOL_LARGE].first + triangle];
    it = piece_of(kind, id);
  } else {
    uint number = gl_InstanceIndex * frame.figures.at[pass.figure].id_count +
                  (variant == FOL_INDEXED_MESH ? 0 : triangle);
    id = lens.first_ids.at[pass.figure] + number;
    it = piece_in(kind, pass.figure, number);
  }
  fol_sway sway = sway_of(it, 0);
  uint vertex = variant == FOL_INDEXED_MESH ? gl_VertexIndex
                : kind == FOL_MESH          ? mesh_vertex(it, which)
                                            : 0;
  corner made = kind == FOL_MESH ? mesh_corner(it, sway, vertex) : corner_of(kind, it, sway, which);
  vec4 at = project(made.position);
  gl_Position = vec4(2 * at.xy / vec2(lens.width, lens.height) - at.w, FOL_NEAR_PLANE, at.w);
  values = vec4(made.detail, at.z);
  skin own = skin_of(kind, it, id, vertex);
  names = uvec4(own.id, own.seed, own.texture, own.depths);
  numbers = vec4(own.cutoff, own.fade, own.frames, own.radius);
  pattern = own.pattern;
  facing = vec4(own.facing, own.reach);
}
