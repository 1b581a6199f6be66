// Value noise that is fixed to the world, for the ground and the clouds.
#ifndef FOLIAGE_RENDER_NOISE_GLSL
#define FOLIAGE_RENDER_NOISE_GLSL

#include "render/frame.glsl"

// A value from -1 to 1, and its slope along each axis per cycle. `frequency` is cycles a metre: a
// power of two, so that it tiles the period.
vec3 noise(vec2 at, float frequency) {
  at *= frequency;
  uint mask = uint(FOL_GROUND_TEXTURE_PERIOD * frequency) - 1;
  uvec4 lines = uvec4(ivec2(floor(at)).xxyy + ivec4(0, 1, 0, 1)) & mask;
  uvec4 bits = lines.xyxy * 0x9e3779b1u + lines.zzww * 0x7feb352du + mask;
  bits = (bits ^ bits >> 15) * 0x846ca68bu;
  vec4 v = vec4((bits ^ bits >> 13) * 0x7feb352du >> 8) / 8388608 - 1;
  vec2 t = fract(at), share = t * t * (3 - 2 * t);
  float twist = v.x - v.y - v.z + v.w;
  return vec3(v.x + (v.y - v.x) * share.x + (v.z - v.x + twist * share.x) * share.y,
              6 * t * (1 - t) * (vec2(v.y, v.z) - v.x + twist * share.yx));
}

// Octaves, each turned so that no two grids line up, and fading out as it becomes finer than a
// pixel.
vec3 mottle(vec2 at, float frequency, float pixel, int octaves) {
  vec3 sum = vec3(0);
  mat2 turn = mat2(1);
  for (float weight = 0.7; octaves-- > 0 && pixel * frequency < 0.8; weight *= 0.62) {
    vec3 octave =
        noise(turn * at, frequency) * weight * (1 - smoothstep(0.2, 0.8, pixel * frequency));
    sum += vec3(octave.x, octave.yz * turn / length(turn[0]));
    turn = mat2(2, 1, -1, 2) * turn;
    pixel *= 2.236;
  }
  return sum;
}

#endif
