// Draws each vertex of each instance as a point in its own pixel, coloured with one of the shader
// include's results. probe.h gives the order.
#version 450
#include "foliage_instance.glsl"

const int side = 512, corners = 4, fields = 4;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 3) in vec4 place;
layout(location = 4) in uvec2 pose;

layout(location = 0) flat out vec4 result;

void main() {
  fol_instance plant = fol_instance(place.x, place.y, place.z, place.w, pose.x, pose.y);
  int kept = 0;
  for (int i = 0; i < 16; i++) kept |= int(fol_fade_keeps(fol_fade(plant), (i + 0.5) / 16)) << i;
  fol_breeze breeze = {0.6, -0.3, 1.0, 7.0, 0.1, 0.2, 0.3, 0.4};
  fol_press press = {vec3(0, 0, 0), 3.0, vec3(0, 0, 9), 0.5};
  fol_sway sway = fol_pressed_by(fol_sway_in(breeze, plant, 1.0), press, plant);
  float swayed = length(fol_sway_offset(sway, plant, position, 1.0)) / plant.scale;
  vec4 results[fields] = {
      vec4(fol_plant_position(plant, position), 1), vec4(fol_plant_normal(plant, normal), swayed),
      vec4(fol_ground_normal(plant), 0),
      vec4(fol_wind_phase(plant), fol_wind_influence(plant), fol_fade(plant), kept)};
  result = results[gl_VertexIndex % fields];

  const int vertices = corners * fields;
  int pixel = gl_InstanceIndex * vertices + gl_VertexIndex % vertices;
  vec2 at = (vec2(pixel % side, pixel / side) + 0.5) * 2 / side;
  gl_Position = vec4(at.x - 1, 1 - at.y, 0.5, 1);
  gl_PointSize = 1;
}
