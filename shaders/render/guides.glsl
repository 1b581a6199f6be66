// An editor's overlays and ring, laid over the finished colour.
#ifndef FOLIAGE_RENDER_GUIDES_GLSL
#define FOLIAGE_RENDER_GUIDES_GLSL

#include "render/ground.glsl"

// As in fol_overlay.
const uint density_overlay = 1, slope_overlay = 2, levels_overlay = 3, cells_overlay = 4;

// Blue, green, yellow and red, from 0 to 1.
vec3 ramp(float share) {
  return clamp(vec3(3 * share - 1, min(3 * share, 3 - 3 * share), 1 - 3 * share), 0.02, 0.9);
}

// `batch` is FOL_NO_BATCH on the ground, and `pixel` is one's width there.
vec3 with_guides(vec3 color, vec3 position, vec3 ground_normal, uint batch, uint instance,
                 float pixel, float dither) {
  vec3 mark = color;
  float slope = degrees(acos(clamp(ground_normal.y, -1, 1)));
  if (frame.overlay == density_overlay) mark = ramp(cover_at(position, dither).turf.a);
  if (frame.overlay == slope_overlay)
    mark = ramp(slope / 60) * (slope > 5 && fract(slope / 10) < 0.06 ? 0.3 : 1);
  if (frame.overlay == levels_overlay && batch != FOL_NO_BATCH)
    mark = batch % FOL_LEVELS == FOL_LEVELS - 1 ? vec3(0.5, 0.05, 0.9)
                                                : ramp(1 - float(batch % FOL_LEVELS) / 3);
  if (frame.overlay == cells_overlay && batch != FOL_NO_BATCH)
    mark = chances_of(frame.sources.at[instance].cell + 1).rgb;
  if (mark != color) color = mix(color, mark * (0.25 + 0.75 * sqrt(color.g)), 0.85);

  vec3 away = position - frame.ring.xyz;
  float off = abs(length(away.xz) - frame.ring.w) / max(1.5 * pixel, 0.015 * frame.ring.w);
  bool near = frame.ring.w > 0 && abs(away.y) < 2 * frame.ring.w + 1;
  return near ? mix(frame.ring_color, color, smoothstep(0.6, 1.4, off)) : color;
}

#endif
