// probe.vert, in HLSL.
#pragma shader_stage(vertex)
#include "foliage_instance.hlsl"

static const uint side = 512, corners = 4, fields = 4;

struct inputs {
  [[vk::location(0)]] float3 position : POSITION;
  [[vk::location(1)]] float3 normal : NORMAL;
  [[vk::location(3)]] float4 place : PLACE;
  [[vk::location(4)]] uint2 pose : POSE;
  uint vertex : SV_VertexID;
  uint instance : SV_InstanceID;
};

struct outputs {
  float4 position : SV_Position;
  [[vk::builtin("PointSize")]] float size : PSIZE;
  [[vk::location(0)]] nointerpolation float4 result : RESULT;
};

outputs main(inputs given) {
  fol_instance plant = {given.place.x, given.place.y, given.place.z,
                        given.place.w, given.pose.x,  given.pose.y};
  uint kept = 0;
  for (uint i = 0; i < 16; i++)
    if (fol_fade_keeps(fol_fade(plant), (i + 0.5) / 16)) kept |= 1u << i;
  fol_breeze breeze = {0.6, -0.3, 1.0, 7.0, 0.1, 0.2, 0.3, 0.4};
  fol_press press = {float3(0, 0, 0), 3.0, float3(0, 0, 9), 0.5};
  fol_sway sway = fol_pressed_by(fol_sway_in(breeze, plant, 1.0), press, plant);
  float swayed = length(fol_sway_offset(sway, plant, given.position, 1.0)) / plant.scale;
  float4 results[fields] = {
      float4(fol_plant_position(plant, given.position), 1),
      float4(fol_plant_normal(plant, given.normal), swayed), float4(fol_ground_normal(plant), 0),
      float4(fol_wind_phase(plant), fol_wind_influence(plant), fol_fade(plant), kept)};

  const uint vertices = corners * fields;
  uint pixel = given.instance * vertices + given.vertex % vertices;
  float2 at = (float2(pixel % side, pixel / side) + 0.5) * 2 / side;
  outputs made = {float4(at.x - 1, 1 - at.y, 0.5, 1), 1.0, results[given.vertex % fields]};
  return made;
}
