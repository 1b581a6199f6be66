// What every stage of the renderer shares: the frame, its pixels' rays, textures and dither.
#ifndef FOLIAGE_RENDER_FRAME_GLSL
#define FOLIAGE_RENDER_FRAME_GLSL
#extension GL_EXT_control_flow_attributes : require

#include "rules/lanes.glsl"

#include "render/frame.h"
#include "rules/pattern.h"

layout(push_constant, scalar) uniform constants { fol_render_constants pass; };
layout(binding = 0, scalar) uniform frames { fol_frame frame; };
layout(binding = 1) uniform sampler2DArray atlas;

#define lens frame.lenses[pass.view]
#define camera frame.lenses[0]

// Its part along the camera's axis is 1.
vec3 ray_through(vec2 pixel) {
  vec2 across =
      2 * (pixel + 0.5 + vec2(frame.jitter_x, frame.jitter_y)) / vec2(camera.width, camera.height) -
      1;
  return frame.forward + frame.right * across.x + frame.down * across.y;
}

float pixel_width(float depth) { return 2 * length(frame.down) / camera.height * depth; }

uint64_t visibility_of(float depth, uint id) { return pack64(uvec2(id, ~floatBitsToUint(depth))); }
float depth_of(uint64_t seen) { return uintBitsToFloat(~uint(seen >> 32)); }
uint shadow_of(float depth) { return 0x80000000u - uint(int(clamp(depth, -5e5, 5e5) * 4096)); }

float texture_side(uint which) { return frame.atlas_size / float(1u << (which & 15)); }

// `area` is that of a pixel, in the texture's own square of side 1.
float mip_for(uint which, float area) {
  float side = texture_side(which);
  return clamp(0.5 * log2(area * side * side) - frame.sharpness, 0, log2(side / FOL_SMALLEST_MIP));
}

// Repeats, and keeps clear of its neighbours in the atlas.
vec4 sample_mip(uint which, vec2 uv, float mip) {
  float side = texture_side(which), edge = 0.5 * exp2(ceil(mip)) / side;
  vec2 within = clamp(fract(uv), edge, 1 - edge) + vec2(which >> 4 & 255, which >> 12 & 255);
  return textureLod(atlas, vec3(within * (side / frame.atlas_size), which >> 20), mip);
}

vec4 sample_texture(uint which, vec2 uv, float area, vec4 otherwise) {
  return which == FOL_UNTEXTURED ? otherwise : sample_mip(which, uv, mip_for(which, area));
}

vec3 from_srgb(vec3 c) { return c * (c * (c * 0.305306 + 0.682171) + 0.012523); }

// Four values in [0, 1), each evenly spread over neighbouring pixels and over a pixel's samples.
// `shift` is a lens's dither, plus anything that should have a pattern of its own.
vec4 dither_at(ivec2 pixel, uint shift) {
  uvec4 bits = uint(pixel.x) * uvec4(0xc13fa9a9u, 0x8d1b2c47u, 0x5aa3b1cdu, 0x4f1bbcddu) +
               uint(pixel.y) * uvec4(0x91e10da5u, 0x3c6ef373u, 0xb8e21f3bu, 0x6a09e667u) +
               shift * uvec4(0x9e3779b9u, 0xc13fa9a9u, 0x91e10da5u, 0x6a09e667u);
  return vec4(bits >> 8) * (1.0 / 16777216);
}

vec4 chances_of(uint seed) { return unpackUnorm4x8(mix_bits(seed)); }

vec2 on_circle(float turns) { return vec2(fol_wave(turns + 0.25), fol_wave(turns)); }

vec3 unit_or_up(vec3 vector) { return normalize(vector + vec3(0, 1e-12, 0)); }

uint pack_sample(vec3 color) {
  uvec3 steps = uvec3(sqrt(clamp(color, 0, 1)) * vec3(2047, 2047, 1023) + 0.5);
  return steps.r | steps.g << 11 | steps.b << 22;
}

vec3 unpack_sample(uint kept) {
  vec3 roots = vec3(kept & 2047, kept >> 11 & 2047, kept >> 22) / vec3(2047, 2047, 1023);
  return roots * roots;
}

fol_color pack_color(vec3 color) {
  return fol_color(packUnorm2x16(color.rg), packUnorm2x16(color.bb));
}

vec3 unpack_color(fol_color kept) {
  return vec3(unpackUnorm2x16(kept.red_green), unpackUnorm2x16(kept.blue).x);
}

#endif
