// The "append" baseline's draw: a quad for each appended plant, standing on its normal.
#version 460

#include "rules/lanes.glsl"

#include "append.h"

layout(push_constant, scalar) uniform constants { append_view view; };

layout(location = 0) out vec3 color;

void main() {
  append_plant plant = view.plants.at[gl_InstanceIndex];
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  vec3 up = plant.normal_and_yaw.xyz;
  vec3 side =
      normalize(cross(up, vec3(sin(plant.normal_and_yaw.w), 0, cos(plant.normal_and_yaw.w))));
  vec3 offset = side * (corner.x - 0.5) * view.width + up * corner.y * view.height;
  vec4 at = vec4(plant.position_and_scale.xyz + offset * plant.position_and_scale.w, 1);
  gl_Position = vec4(dot(view.clip_x, at), dot(view.clip_y, at), 0.02, dot(view.clip_w, at));
  color = vec3(0.2, 0.5, 0.1) * (0.3 + corner.y) * max(dot(up, vec3(0.58)), 0);
}
