// Tufts of curved blades, made from nothing but their plants' instances.
#ifndef FOLIAGE_RENDER_BLADES_GLSL
#define FOLIAGE_RENDER_BLADES_GLSL

#include "render/piece.glsl"

struct blade {
  vec3 base, start, bend; // the last two as in fol_arc()
  vec3 side;              // a unit vector
  float span, width;
  vec4 chances; // that are left for its colour
};

// From 0 to 1 over some metres: where grass stands tall.
float lushness(vec2 at) {
  return 0.5 +
         0.25 * (fol_wave(dot(at, vec2(301, 187) / 4096) + 0.3 * fol_wave(at.y * (433.0 / 4096))) +
                 fol_wave(dot(at, vec2(-97, 139) / 4096)));
}

// Blades that would be finer than a pixel are widened, and as many fewer are drawn.
float widening_at(fol_figure figure, float scale, float distance) {
  float pixel = lens.texel + lens.spread * distance;
  return clamp(FOL_BLADE_PIXELS * pixel / (FOL_BLADE_WIDTH * figure.height * scale), 1,
               figure.blades);
}

// The last blade narrows to nothing before the next level drops it.
float blade_width(piece it, uint number) {
  float widening = widening_at(it.figure, it.plant.scale, length(foot_of(it)));
  return FOL_BLADE_WIDTH * it.figure.height * it.plant.scale * widening *
         clamp(it.figure.blades / widening - number, 0, 1);
}

blade blade_of(piece it, fol_sway sway) {
  uint number = it.triangle / (2 * it.figure.segments - 1);
  vec4 own = chances_of(it.seed + 2 * number), tuft = chances_of(~it.seed);
  blade made;
  made.chances = chances_of(it.seed + 2 * number + 1);
  // Tufts within about a metre of one another share a height and a lean.
  vec2 at = foot_of(it).xz + frame.eye.xz;
  uvec2 square = uvec2(ivec2(floor(at + 0.9 * tuft.xy))) % uint(FOL_GROUND_TEXTURE_PERIOD);
  vec4 clump = chances_of(square.x << 16 | square.y);
  made.chances.w = clump.w;

  vec3 ground = fol_ground_normal(it.plant);
  vec3 up = normalize(fol_plant_normal(it.plant, vec3(0, 1, 0)) + vec3(0, 0.7, 0));
  vec3 outward = vec3(on_circle(tuft.z + 0.381966 * number), 0).xzy;
  vec3 offset = outward * (sqrt(own.x) * 0.7 * it.figure.width * it.plant.scale);
  made.base = foot_of(it) + offset - ground * (dot(offset, ground) + 0.01);
  made.span = it.figure.height * it.plant.scale * (0.45 + 0.55 * own.y) *
              (0.45 + 0.35 * clump.x * clump.x + 0.3 * lushness(at)) *
              sqrt(abs(fol_fade(it.plant)));
  made.width = blade_width(it, number) * (0.7 + 0.6 * made.chances.z);

  vec3 lean = 0.5 * outward + vec3(2 * own.zw - 1 + 1.8 * (clump.yz - 0.5), 0).xzy;
  made.start = fol_pressed_stem(sway, normalize(up + 0.22 * lean));
  float shiver = fol_swing(sway.clock, 1.9, own.x + own.z) * 0.22;
  vec3 bend = lean * (0.35 + 1.1 * own.y * made.chances.x) + sway.bend * (1.3 + shiver);
  bend = (bend - made.start * dot(bend, made.start)) * (1 - 0.8 * length(sway.pressed));
  made.bend = bend * inversesqrt(1 + 0.16 * dot(bend, bend));

  // Turned a little towards the eye, so that none is seen edge on.
  vec3 side = unit_or_up(cross(made.start, lean + 2 * sway.pressed));
  vec3 facing = cross(made.start, towards_lens(made.base));
  made.side = unit_or_up(side + facing * (0.5 * dot(side, facing) + 0.3 * sign(dot(side, facing))));
  return made;
}

// A blade is a strip that ends in a point. With fewer segments it is wider, to keep its area.
corner blade_corner(piece it, blade made, uint which) {
  uint segments = it.figure.segments, place = it.triangle % (2 * segments - 1) + which;
  float along = float(place >> 1) / segments,
        across = place == 2 * segments ? 0 : float(place & 1) - 0.5;
  float width = made.width * (1 - along * along) * (1 + 1 / (4.0 * segments * segments - 1));
  return corner(made.base + fol_arc(made.start, made.bend * along) * (along * made.span) +
                    made.side * (across * width),
                vec3(2 * across, along, 0));
}

#endif
