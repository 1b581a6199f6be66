// Sun, sky and haze. All is in linear light.
#ifndef FOLIAGE_RENDER_LIGHT_GLSL
#define FOLIAGE_RENDER_LIGHT_GLSL

#include "render/noise.glsl"

struct surface {
  vec3 albedo;
  vec3 normal; // shorter than 1 where it stands for leaves that face many ways
  float roughness, translucency;
  float openness; // to the sky
  float sunlit;   // the share that plants too fine for the shadow maps leave
};

surface mix_surfaces(surface a, surface b, float share) {
  return surface(mix(a.albedo, b.albedo, share), mix(a.normal, b.normal, share),
                 mix(a.roughness, b.roughness, share), mix(a.translucency, b.translucency, share),
                 mix(a.openness, b.openness, share), mix(a.sunlit, b.sunlit, share));
}

// Without the sun's disc or clouds: also the colour that haze takes.
vec3 sky_color(vec3 towards) {
  float low = exp(-4.5 * max(towards.y, 0)), glow = max(dot(towards, frame.sun), 0);
  return mix(frame.zenith, frame.horizon, low) +
         frame.sunlight * ((0.02 + 0.07 * low) * pow(glow, 4) + 0.12 * pow(glow, 90));
}

// A layer of cumulus, which is too far off to move with the eye.
vec3 background(vec3 towards) {
  vec3 color = sky_color(towards) +
               frame.sunlight * (20 * smoothstep(0.99996, 0.99999, dot(towards, frame.sun)) +
                                 1.5 * pow(max(dot(towards, frame.sun), 0), 2500));
  float rise = max(towards.y, 0) + 0.12;
  vec2 at = towards.xz / rise * 300 + vec2(1260, 730);
  vec3 banks = noise(at, 1.0 / 512),
       puffs = mottle(at, 1.0 / 256, pixel_width(200) / (rise * rise), 6);
  float depth = puffs.x + 0.45 * banks.x - 0.12;
  float lit = clamp(0.85 - 0.75 * depth - 0.16 * dot(puffs.yz, frame.sun.xz), 0.15, 1);
  vec3 cloud = 0.45 * frame.horizon + 0.25 * frame.zenith +
               frame.sunlight * lit * (0.26 + 0.3 * pow(max(dot(towards, frame.sun), 0), 8));
  return mix(color, cloud, smoothstep(0, 0.4, depth) * smoothstep(0.01, 0.16, towards.y));
}

// `towards` is the unit direction from the eye, and `sun` the share of it that reaches the point.
vec3 light_surface(surface at, vec3 towards, float sun) {
  float facing = dot(at.normal, frame.sun), square = min(dot(at.normal, at.normal), 1);
  float front = (facing + sqrt(facing * facing + (1 - square) / 4)) / 2, back = front - facing;
  // Light that has come through a leaf is more saturated, and strongest against the sun.
  vec3 glow = at.albedo * vec3(1.2, 1.25, 0.45) * at.translucency;
  float against = pow(max(dot(towards, frame.sun), 0), 3);
  vec3 halfway = normalize(frame.sun - towards);
  float shine = 2 / max(pow(at.roughness, 4), 0.004) - 1;
  float fresnel = 0.03 + 0.25 * pow(1 - max(dot(halfway, frame.sun), 0), 5);
  float highlight = pow(max(dot(unit_or_up(at.normal), halfway), 0), shine) * (shine + 2) / 8 *
                    fresnel * (1 - at.roughness) * square * min(10 * at.albedo.g, 1);
  vec3 direct =
      (at.albedo + highlight) * front + glow * (back * (1 + against) + 0.1 + 0.5 * against);

  vec3 skylight = 0.55 * frame.zenith + 0.4 * frame.horizon + 0.025 * frame.sunlight;
  vec3 bounce = (skylight + frame.sunlight * max(frame.sun.y, 0)) * vec3(0.11, 0.125, 0.05);
  vec3 ambient = at.albedo * mix(bounce, skylight, at.normal.y / 2 + 0.5) +
                 glow * (0.35 * skylight + 0.06 * frame.sunlight);
  return ambient * at.openness + frame.sunlight * direct * (sun * at.sunlit);
}

// The air thins with height above the eye, and scatters blue the most.
vec3 through_haze(vec3 color, vec3 towards, float distance) {
  float rise = max(towards.y * distance, 0) / 900 + 1e-3;
  vec3 clear = exp(-distance * (1 - exp(-rise)) / rise * vec3(0.6e-4, 0.85e-4, 1.3e-4));
  return mix(sky_color(normalize(vec3(towards.x, 0.02, towards.z))), color, clear);
}

vec3 film(vec3 light) { return 1 - exp(-1.7 * pow(light, vec3(1.12))); }

// A film's curve, deep in the shadows and easing towards white. Most of it scales a colour as a
// whole, so that bright leaves stay green.
vec3 tone_map(vec3 color) {
  color = max(color * frame.exposure, 1e-9);
  float peak = max(max(color.r, color.g), color.b);
  return mix(color * film(vec3(peak)) / peak, film(color), 0.45 + 0.55 * smoothstep(1, 4, peak));
}

#endif
