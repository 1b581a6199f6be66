// The colour of the ground: by slope and by what grows on it, or from the user's image.
#ifndef FOLIAGE_RENDER_GROUND_GLSL
#define FOLIAGE_RENDER_GROUND_GLSL

#include "render/light.glsl"

// Linear colours, each with how much of the ground it covers.
struct cover {
  vec4 turf, canopy;
};

vec4 cover_in(uint level, uint word, vec2 position) {
  vec2 at = position / (FOL_FINEST_COVER * float(1u << 2 * level)) +
            vec2(frame.cover_x[level], frame.cover_z[level]) - 0.5;
  vec2 share = fract(at);
  vec4 sum = vec4(0);
  [[unroll]] for (int i = 0; i < 4; i++) {
    uvec2 square = uvec2(ivec2(floor(at)) + ivec2(i & 1, i >> 1)) % FOL_COVER_SIZE;
    uvec2 tile = square / FOL_COVER_TILE, within = square % FOL_COVER_TILE;
    uint index = (((level * FOL_COVER_TILES + tile.y) * FOL_COVER_TILES + tile.x) * FOL_COVER_TILE +
                  within.y) *
                     FOL_COVER_TILE +
                 within.x;
    vec4 kept = unpackUnorm4x8(frame.cover.at[2 * index + word]);
    vec2 weight = mix(1 - share, share, vec2(i & 1, i >> 1));
    sum += vec4(kept.rgb * kept.rgb, 1) * (kept.a * weight.x * weight.y);
  }
  return vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

cover cover_at(vec3 position, float dither) {
  const float finest_reach = FOL_FINEST_COVER * (FOL_COVER_SIZE / 2 - FOL_COVER_TILE / 2 - 2);
  float away = max(abs(position.x), abs(position.z)) * (1 + 0.3 * dither) / finest_reach;
  uint level = uint(ceil(0.5 * log2(max(away, 1))));
  if (level >= FOL_COVER_LEVELS) return cover(vec4(0), vec4(0));
  return cover(cover_in(level, 0, position.xz),
               cover_in(max(level, FOL_FINEST_CANOPY), 1, position.xz));
}

// The patterns that the ground and its grass share, each from about -1 to 1.
struct patches {
  float broad, middling, fine, grit;
  vec3 rough; // the slope of their bumps
};

// `pixel` is one's width there, in metres. On a steep face the pattern is laid from the side, and
// drawn out downwards.
patches patches_at(vec3 position, vec3 normal, float pixel, float dither, bool in_full) {
  vec3 at = position + frame.eye, weights = pow(abs(normal), vec3(8));
  float pick = dither * (weights.x + weights.y + weights.z);
  mat3x2 lay = pick < weights.y               ? mat3x2(1, 0, 0, 0, 0, 1)
               : pick < weights.y + weights.x ? mat3x2(0, 0, 0, 0.7, 1, 0)
                                              : mat3x2(1, 0, 0, 0.7, 0, 0);
  pixel *= exp2(-frame.sharpness);
  vec3 broad = mottle(lay * at, 1.0 / 64, pixel, 3),
       middling = mottle(lay * at, 1.0 / 4, pixel, in_full ? 3 : 1);
  vec3 fine = mottle(lay * at, 4, pixel, in_full ? 2 : 0),
       grit = mottle(lay * at, 32, pixel, in_full ? 2 : 0);
  return patches(broad.x, middling.x, fine.x, grit.x,
                 (0.8 * broad.yz + middling.yz + fine.yz + 2.5 * grit.yz) * lay);
}

// Multiplies a meadow's colour: lush and dark here, and pale with seed there.
vec3 meadow_tint(patches here) {
  return mix(vec3(0.6, 0.76, 0.85), vec3(1.4, 1.14, 1.25),
             smoothstep(-0.9, 1, here.broad + 0.6 * here.middling));
}

// How grass looks from too far off to see its blades. At a glancing angle only their tips show.
surface turf_surface(vec3 color, vec3 normal, vec3 towards) {
  float tips = pow(1 - abs(dot(normal, towards)), 3);
  return surface(color * mix(vec3(0.68, 0.68, 0.62), vec3(0.86, 0.8, 0.72), tips), 0.7 * normal, 1,
                 0.4, 0.8, mix(0.62, 0.8, tips));
}

surface bare_ground(patches here, vec3 normal) {
  float steep = 1 - smoothstep(0.7, 0.78, normal.y + 0.07 * here.broad + 0.08 * here.middling);
  vec3 earth = mix(vec3(0.105, 0.078, 0.045), vec3(0.19, 0.15, 0.095), 0.5 + 0.5 * here.middling);
  vec3 heath = vec3(0.075, 0.1, 0.028) * meadow_tint(here);
  float worn = frame.bareness * smoothstep(-1.3, 0, 0.5 * here.broad + 0.5 * here.middling);
  // Rock is darkest in its cracks, which follow where the noise changes sign.
  vec3 rock = mix(vec3(0.085, 0.085, 0.085), vec3(0.215, 0.2, 0.175),
                  clamp(0.5 + 0.35 * here.middling + 0.55 * here.broad, 0, 1));
  rock *= 1 - 0.35 * exp(-abs(14 * here.broad + 5 * here.middling));
  vec3 bumps = here.rough - normal * dot(here.rough, normal);
  return surface(mix(mix(heath, earth, worn), rock, steep) *
                     (1 + 0.35 * here.fine + 0.3 * here.grit +
                      0.6 * smoothstep(0.42, 0.52, here.grit + 0.2 * here.fine)),
                 normalize(normal - bumps * mix(0.1, 0.3, steep)), 1, 0, 1, 1);
}

// From 0 to 1, as blades give way to the ground that stands in for them.
float blades_gone(vec3 position, float range) {
  return smoothstep(0.2, 0.92, length(position) / range);
}

// Between thick blades is dark thatch, unless the surface is wanted for a blade itself.
surface ground_surface(vec3 position, vec3 normal, patches here, cover grown, bool for_blade) {
  surface at = bare_ground(here, normal);
  float ragged = here.middling + here.fine,
        gentle = smoothstep(0.5, 0.68, normal.y + 0.06 * ragged);
  at.albedo =
      mix(at.albedo, vec3(0.06, 0.052, 0.024) * (1 + here.fine), 0.85 * gentle * grown.canopy.a);
  vec3 color = grown.turf.rgb * meadow_tint(here) *
               (1 + 0.45 * (here.fine + here.grit) + 0.12 * here.middling);
  if (!for_blade)
    color = mix(color, vec3(0.55, 0.5, 0.25) * color.g,
                frame.bareness * (1 - blades_gone(position, 0.5 * frame.turf_range)));
  at = mix_surfaces(at, turf_surface(color, normalize(normal + 2 * at.normal), normalize(position)),
                    gentle * smoothstep(0.25, 0.75, grown.turf.a * (1 + 0.3 * ragged)));
  // Past the last trees, the ground stands in for them.
  float beyond = smoothstep(0.85, 1, length(position) / frame.canopy_range);
  surface woods =
      surface(grown.canopy.rgb * (1 + 0.5 * here.middling), 0.6 * normal, 1, 0.3, 0.8, 0.7);
  return mix_surfaces(at, woods, beyond * grown.canopy.a);
}

// Replaces `at`, if there is an image.
void drape(fol_draping image, vec3 position, vec3 normal, float pixel, patches here,
           inout surface at) {
  if (image.texture == FOL_UNTEXTURED) return;
  vec2 uv = clamp(image.placing.xy + position.xz * image.placing.zw, 0, 0.99999);
  vec3 color =
      sample_texture(image.texture, uv, pixel * pixel * image.placing.z * image.placing.w, vec4(0))
          .rgb;
  at = surface(from_srgb(color) * (1 + 0.25 * here.fine), normal, 1, 0, 1, 1);
}

#endif
