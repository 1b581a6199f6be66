// What every stage of the renderer shares: the frame, textures, and where a vertex is.
#ifndef FOLIAGE_RENDER_SCENE_GLSL
#define FOLIAGE_RENDER_SCENE_GLSL

#include "rules/lanes.glsl"

#include "render/frame.h"
#include "rules/instance.h"

layout(push_constant, scalar) uniform constants { fol_render_constants pass; };
#define frame pass.frames.at[0]

// Separate bindings, since some devices cannot index an array of textures.
layout(binding = 0) uniform sampler2DArray textures_256;
layout(binding = 1) uniform sampler2DArray textures_512;
layout(binding = 2) uniform sampler2DArray textures_1024;
layout(binding = 3) uniform sampler2DArray textures_2048;

vec4 sample_texture(uint which, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
  if (which == FOL_UNTEXTURED) return vec4(1);
  vec3 at = vec3(uv, which / FOL_TEXTURE_SIZES);
  // The samples of a pixel share its area, so each may see finer detail.
  float sharpness = max(inversesqrt(float(frame.sample_count)), 0.5);
  uv_dx *= sharpness;
  uv_dy *= sharpness;
  switch (which % FOL_TEXTURE_SIZES) {
  case 0: return textureGrad(textures_256, at, uv_dx, uv_dy);
  case 1: return textureGrad(textures_512, at, uv_dx, uv_dy);
  case 2: return textureGrad(textures_1024, at, uv_dx, uv_dy);
  default: return textureGrad(textures_2048, at, uv_dx, uv_dy);
  }
}

fol_instance instance_at(uint index) {
  fol_instance_words kept = frame.instances.at[index];
  return fol_instance(kept.place.x, kept.place.y, kept.place.z, kept.place.w, kept.lean, kept.turn);
}

// Row 0 of a ground mesh's vertex is its position in lattice steps, and row 1 its normal.
vec3 ground_row(uint mesh, uint triangle, uint corner, uint row) {
  uint vertex = frame.meshes.at[mesh].ground.triangles.at[triangle][corner];
  return uintBitsToFloat(frame.meshes.at[mesh].ground.vertices.at[2 * vertex + row].xyz);
}

vec3 ground_point(uint mesh, uint triangle, uint corner) {
  return frame.meshes.at[mesh].origin + ground_row(mesh, triangle, corner, 0) / FOL_STEPS_PER_METRE;
}

#endif
