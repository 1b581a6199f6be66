// Projects plants and ground meshes for the visibility buffer.
#version 460

#include "render/scene.glsl"

layout(constant_id = 0) const uint drawing = FOL_DRAW_OPAQUE;

layout(location = 0) flat out uint instance;
layout(location = 1) out vec2 uv;

const float near_plane = 0.02;

void main() {
  vec3 position;
  if (drawing == FOL_DRAW_GROUND) {
    position = ground_point(pass.subject, uint(gl_VertexIndex) / 3, uint(gl_VertexIndex) % 3);
    instance = pass.subject;
    uv = vec2(0);
  } else {
    fol_instance plant = instance_at(gl_InstanceIndex);
    position = fol_plant_position(plant, frame.vertices.at[gl_VertexIndex].position);
    instance = gl_InstanceIndex;
    uv = vec2(frame.vertices.at[gl_VertexIndex].u, frame.vertices.at[gl_VertexIndex].v);
  }
  float depth = dot(position, frame.forward);
  vec2 across = vec2(dot(position, frame.right) / dot(frame.right, frame.right),
                     dot(position, frame.down) / dot(frame.down, frame.down));
  vec2 jitter = 2 * vec2(frame.jitter_x, frame.jitter_y) / vec2(frame.width, frame.height);
  gl_Position = vec4(across - jitter * depth, near_plane, depth);
}
