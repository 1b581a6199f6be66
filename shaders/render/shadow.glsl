// How much of the sun and the sky reaches a point.
#ifndef FOLIAGE_RENDER_SHADOW_GLSL
#define FOLIAGE_RENDER_SHADOW_GLSL

#include "render/cascades.glsl"

struct shading {
  float sun;
  bool has_blades; // whether their shadows are in that
};

// From the finest cascade that holds the point; dither hides their borders. `normal` is zero on
// what is in no shadow map, and so cannot shade itself.
shading plant_shadow(vec3 position, vec3 normal, vec4 dither) {
  uint found = 0;
  vec4 at;
  for (uint i = 1; i <= frame.cascade_count && found == 0; i++) {
    at = in_cascade(i, position + (normal + 1.5 * length(normal) * frame.sun) *
                                      (1.5 * frame.lenses[i].texel));
    if (at.w + cascade_border * dither.x < 1 && is_needed(i, at.xy, at.xy)) found = i;
  }
  if (found == 0) return shading(1, false);
  fol_word_buffer map = frame.lenses[found].shadows;
  uint width = frame.lenses[found].width, own = shadow_of(at.z);
  // A quadratic B-spline over three texels each way, shaken for a softer edge where they are fine.
  at.xy += (dither.yz - 0.5) * min(0.03 / frame.lenses[found].texel, 3);
  vec2 t = fract(at.xy);
  vec2 weights[3] = {0.5 * (1 - t) * (1 - t), 0.5 + t * (1 - t), 0.5 * t * t};
  uint first = (uint(at.y) - 1) * width + uint(at.x) - 1;
  float sun = 0;
  [[unroll]] for (uint i = 0; i < 9; i++) sun +=
      float(map.at[first + i / 3 * width + i % 3] <= own) * weights[i % 3].x * weights[i / 3].y;
  return shading(sun, frame.lenses[found].has_blades != 0);
}

// From the four nearest of the rays that sunlit.comp cast, by how near they are in depth too.
float terrain_shadow(ivec2 pixel, float depth) {
  if (frame.terrain_shadows == 0) return 1;
  ivec2 blocks = (ivec2(camera.width, camera.height) + 1) / 2;
  vec2 sum = vec2(0);
  [[unroll]] for (int i = 0; i < 4; i++) {
    ivec2 block = clamp((pixel + 2 * ivec2(i & 1, i >> 1) - 1) >> 1, ivec2(0), blocks - 1);
    float found = frame.sunlit.at[block.y * blocks.x + block.x],
          apart = 0.02 + min(abs(abs(found) / depth - 1), 1e6);
    sum += vec2(found > 0, 1) / (apart * apart);
  }
  return sum.x / sum.y;
}

// From the depths of a few pixels around (McGuire and others, "Scalable ambient obscurance", 2012).
float openness_at(ivec2 pixel, vec3 position, vec3 normal, float depth, vec4 dither) {
  const uint taps = 4;
  float reach = min(0.35 + 0.06 * depth, 5), hidden = 0;
  float pixels = min(reach / pixel_width(depth), 0.06 * camera.height);
  for (uint i = 0; i < taps * frame.occlusion; i++) {
    float share = (i + dither.w) / taps;
    ivec2 other =
        pixel +
        ivec2(round(on_circle(dither.x + 0.381966 * i) * (1 + share * sqrt(share) * pixels)));
    other = clamp(other, ivec2(0), ivec2(camera.width, camera.height) - 1);
    float there = min(depth_of(frame.visibility.at[other.y * camera.width + other.x]), 1e9);
    vec3 apart = ray_through(other) * there - position;
    float square = dot(apart, apart) + 1e-8;
    hidden += max(dot(apart, normal) * inversesqrt(square) - 0.15, 0) *
              max(1 - square / (4 * reach * reach), 0);
  }
  return max(1 - 1.5 * hidden / taps, 0.1);
}

#endif
