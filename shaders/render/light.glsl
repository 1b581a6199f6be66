// Sun, sky and haze, and the colour of bare ground. All in linear light, but for tone_map().
#ifndef FOLIAGE_RENDER_LIGHT_GLSL
#define FOLIAGE_RENDER_LIGHT_GLSL

#include "render/scene.glsl"
#include "rules/pattern.h"

struct surface {
  vec3 albedo, normal;
  float roughness, translucency;
};

// Read whole: Mesa 22's software driver gives x for y where a buffer's vector is read both ways.
vec3 sun() { return frame.sun; }

// Redder through the longer path of a low sun.
vec3 sunlight() {
  float path = 1 / (max(sun().y, 0) + 0.08);
  return 2.7 * exp(-path * vec3(0.035, 0.075, 0.16)) * smoothstep(-0.05, 0.03, sun().y);
}

float daylight() { return mix(0.06, 1, smoothstep(-0.15, 0.35, sun().y)); }

// Without the sun's disc: also the colour that haze takes.
vec3 sky_color(vec3 towards) {
  float horizon = exp(-5 * max(towards.y, 0)), glow = max(dot(towards, sun()), 0);
  return mix(vec3(0.10, 0.27, 0.72), vec3(0.62, 0.74, 0.90), horizon) * daylight() +
         sunlight() * (0.05 * pow(glow, 6) + 0.2 * pow(glow, 150));
}

vec3 background(vec3 towards) {
  return sky_color(towards) + sunlight() * 20 * smoothstep(0.99993, 0.99997, dot(towards, sun()));
}

// `towards` is the unit direction from the eye.
vec3 light_surface(surface at, vec3 towards, float distance) {
  float facing = dot(at.normal, sun()), behind = max(dot(towards, sun()), 0);
  vec3 ambient = mix(vec3(0.20, 0.21, 0.13), vec3(0.36, 0.46, 0.62), at.normal.y / 2 + 0.5);
  // Light that has come through a leaf is more saturated, and strongest against the sun.
  vec3 through = at.albedo * vec3(1.1, 1.15, 0.45) * at.translucency *
                 (0.6 * max(-facing, 0) + 0.08 + 0.7 * pow(behind, 4));
  float shine = 2 / max(pow(at.roughness, 4), 0.002) - 1;
  float highlight = pow(max(dot(at.normal, normalize(sun() - towards)), 0), shine) * (shine + 2) /
                    8 * 0.04 * (1 - at.roughness);
  vec3 color =
      at.albedo * ambient * daylight() +
      sunlight() * ((at.albedo + highlight * min(8 * at.albedo.g, 1)) * max(facing, 0) + through);
  vec3 haze = 1 - exp(-distance * vec3(0.9e-4, 1.1e-4, 1.5e-4));
  return mix(color, sky_color(vec3(towards.x, 0, towards.z)), haze);
}

// From -1 to 1, with `frequency` cycles a metre: a power of two, so that it tiles the period.
float noise(vec3 at, float frequency) {
  at *= frequency;
  uint mask = uint(FOL_GROUND_TEXTURE_PERIOD * frequency) - 1;
  vec3 share = fract(at);
  share = share * share * (3 - 2 * share);
  vec4 values = vec4(0);
  for (int i = 0; i < 8; i++) {
    uvec3 corner = uvec3(ivec3(floor(at)) + ivec3(i & 1, i >> 2, i >> 1 & 1)) & mask;
    uint bits = mix_bits(corner.x * 0x9e3779b1u + corner.y * 0x7feb352du + corner.z + mask);
    values[i & 3] += (float(bits >> 8) / 8388608 - 1) * (i < 4 ? 1 - share.y : share.y);
  }
  return mix(mix(values.x, values.y, share.x), mix(values.z, values.w, share.x), share.z);
}

// Three octaves, each fading out as it becomes finer than a pixel.
float mottle(vec3 at, float frequency, float pixel) {
  float sum = 0;
  for (float weight = 0.7; weight > 0.2 && pixel * frequency < 0.8; weight *= 0.65) {
    sum += weight * noise(at, frequency) * (1 - smoothstep(0.2, 0.8, pixel * frequency));
    at = vec3(at.x + at.z, 2 * at.y, at.x - at.z); // turned, so that no two grids line up
    frequency *= 2;
  }
  return sum;
}

// Turf where it is gentle, and rock where it is steep. `pixel` is one's width there, in metres.
surface bare_ground(vec3 position, vec3 normal, float pixel) {
  vec3 at = position + frame.eye;
  float broad = mottle(at, 1.0 / 64, pixel), middling = mottle(at, 1.0 / 4, pixel);
  vec3 turf = mix(vec3(0.045, 0.085, 0.018), vec3(0.105, 0.125, 0.032),
                  smoothstep(-0.7, 0.8, broad + 0.4 * middling));
  vec3 rock = mix(vec3(0.085, 0.075, 0.066), vec3(0.21, 0.195, 0.175),
                  0.5 + 0.45 * middling + 0.35 * broad);
  float steep = 1 - smoothstep(0.64, 0.76, normal.y + 0.07 * broad + 0.08 * middling);
  return surface(mix(turf, rock, steep) * (1 + 0.45 * mottle(at, 8, pixel)), normal, 1, 0);
}

vec3 film(vec3 light) { return 1 - exp(-1.6 * pow(light, vec3(1.15))); }

// A film's curve, deep in the shadows and easing towards white; then what an sRGB display is sent.
// Most of it scales a colour as a whole, so that bright leaves stay green.
vec3 tone_map(vec3 color) {
  color = max(color, 1e-9);
  float peak = max(max(color.r, color.g), color.b);
  color = mix(color * film(vec3(peak)) / peak, film(color), 0.35 + 0.65 * smoothstep(1, 4, peak));
  return mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, 12.92 * color,
             lessThan(color, vec3(0.0031308)));
}

#endif
