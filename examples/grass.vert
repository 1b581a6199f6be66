// Stands a blade where its instance says, and lights it as the ground beneath it is lit.
#version 450
#include "foliage_instance.glsl"

layout(push_constant) uniform camera { mat4 view_projection; };

layout(location = 0) in vec3 position;
layout(location = 2) in vec3 color;
layout(location = 3) in vec4 place;
layout(location = 4) in uvec2 pose;

layout(location = 0) out vec3 lit;

const vec3 to_sun = normalize(vec3(-0.7, 0.6, 0.2));

void main() {
  fol_instance plant = fol_instance(place.x, place.y, place.z, place.w, pose.x, pose.y);
  gl_Position = view_projection * vec4(fol_plant_position(plant, position), 1);
  lit = color * (0.2 + 1.2 * max(dot(fol_ground_normal(plant), to_sun), 0));
}
