// How wind and benders move a plant: GLSL or HLSL, for our renderer and for engines. For motion
// vectors, do the same again with the frame before's breeze and presses.
#ifndef FOLIAGE_RULES_WIND_H
#define FOLIAGE_RULES_WIND_H

#include "rules/gusts.h"
#include "rules/instance.h"

// Both as in C.
struct fol_breeze {
  float push_x, push_z, gusts, clock;
  float phase_0, phase_1, phase_2, phase_3;
};

struct fol_press {
  vector3 from;
  float radius;
  vector3 to;
  float strength;
};

// What is the same for all of a plant's vertices.
struct fol_sway {
  vector3 bend;    // level; its length is the angle at the top, in radians
  vector3 pressed; // level; its length is how flat the plant lies, from 0 to 1
  float height;    // metres
  float stir;      // how hard branches and leaves shake
  float clock;
};

float fol_wave(float turns) { return sin(6.28318531f * (turns - floor(turns))); }

float fol_gust_wave(fol_instance plant, float along_x, float along_z, float phase) {
  return fol_wave(plant.x * along_x + plant.z * along_z + phase);
}

// A swing of about this many turns a second.
float fol_swing(float clock, float rate, float phase) {
  return fol_wave(clock * (floor(rate * FOL_WIND_PERIOD) / FOL_WIND_PERIOD) + phase);
}

// `mesh_height` is that of the mesh's top above its foot, at scale 1.
fol_sway fol_sway_in(fol_breeze breeze, fol_instance plant, float mesh_height) {
  fol_sway sway;
  sway.height = max(mesh_height * plant.scale, 1e-4f);
  sway.clock = breeze.clock;
  sway.pressed = vector3(0.0f, 0.0f, 0.0f);
  float pliancy = FOL_PLIANCY(sway.height);
  // A tree feels only the long waves.
  float broad = 0.55f * fol_gust_wave(plant, FOL_GUST_0, breeze.phase_0) +
                0.45f * fol_gust_wave(plant, FOL_GUST_1, breeze.phase_1);
  float fine = 0.6f * fol_gust_wave(plant, FOL_GUST_2, breeze.phase_2 + 0.2f * broad) +
               0.4f * fol_gust_wave(plant, FOL_GUST_3, breeze.phase_3 - 0.3f * broad);
  float gust = 1.0f + breeze.gusts * (broad + 0.6f * pliancy * (fine - broad));
  float rate = 0.9f / sqrt(mesh_height + 0.25f), phase = fol_wind_phase(plant) / 6.28318531f;
  float ahead = gust * (1.0f + 0.25f * fol_swing(breeze.clock, rate, 3.0f * phase + 0.3f * fine));
  float aside = 0.18f * gust * fol_swing(breeze.clock, 0.73f * rate, 2.0f * phase - 0.4f * fine);
  vector3 push = vector3(breeze.push_x, 0.0f, breeze.push_z) * fol_wind_influence(plant);
  sway.bend = (push * ahead + vector3(-push.z, 0.0f, push.x) * aside) * (2.2f * pliancy);
  sway.bend = sway.bend / sqrt(1.0f + 0.25f * dot(sway.bend, sway.bend));
  sway.stir = length(push) * gust * (1.0f - pliancy) * min(0.25f * sway.height, 1.0f);
  return sway;
}

// Call it for each press. The one that presses hardest decides how flat the plant lies.
fol_sway fol_pressed_by(fol_sway sway, fol_press press, fol_instance plant) {
  vector3 along = press.to - press.from;
  vector3 away = vector3(plant.x, plant.y + 0.5f * sway.height, plant.z) - press.from;
  away = away - along * clamp(dot(away, along) / (dot(along, along) + 1e-9f), 0.0f, 1.0f);
  float near = 1.0f - smoothstep(press.radius, press.radius + 0.8f * sway.height, length(away));
  float amount = near * press.strength * min(fol_wind_influence(plant), 1.0f) *
                 (1.0f - smoothstep(1.0f, 2.0f, sway.height));
  away = vector3(away.x + 1e-4f, 0.0f, away.z);
  vector3 sum = sway.pressed + normalize(away) * amount;
  sway.pressed = sum * (max(amount, length(sway.pressed)) / (length(sum) + 1e-9f));
  return sway;
}

// Where a stem of length 1 ends that sets out along the unit vector `start`, and curves evenly
// through `bend`, which is square to it. It keeps its length; the series hold to about 2.5 radians.
vector3 fol_arc(vector3 start, vector3 bend) {
  float square = dot(bend, bend);
  float along = 1.0f + square * (-0.1666667f + square * (0.0083143f - square * 0.0001770f));
  float across = 0.5f + square * (-0.0416667f + square * (0.0013870f - square * 0.0000227f));
  return start * along + bend * across;
}

// The way that a stem sets out, once it is pressed.
vector3 fol_pressed_stem(fol_sway sway, vector3 stem) {
  return normalize(stem * (1.0f - 0.85f * length(sway.pressed)) + sway.pressed);
}

// How far a vertex of the mesh moves from fol_plant_position(). At or below the foot it stays put.
// `leaf` is 1 for what flutters, and 0 for wood.
vector3 fol_sway_offset(fol_sway sway, fol_instance plant, vector3 vertex, float leaf) {
  vector3 up = fol_plant_normal(plant, vector3(0.0f, 1.0f, 0.0f)), at = vertex * plant.scale;
  float rise = max(at.y, 0.0f), share = min(rise / sway.height, 1.0f);
  vector3 start = fol_pressed_stem(sway, up);
  vector3 bend = (sway.bend - start * dot(sway.bend, start)) * (1.0f - length(sway.pressed));
  vector3 offset = (fol_arc(start, bend * share) - normalize(up)) * rise;

  float outward = min(sqrt(at.x * at.x + at.z * at.z), 0.5f * sway.height);
  float own = fol_variation(plant), stir = sway.stir * min(4.0f * share, 1.0f);
  float bob = fol_swing(sway.clock, 0.55f, own + dot(at, vector3(0.13f, 0.09f, -0.11f)));
  float shiver = fol_swing(sway.clock, 2.7f, dot(at, vector3(0.9f, 1.3f, 0.7f)) + 0.5f * bob);
  return offset + up * (0.025f * stir * outward * bob) +
         vector3(0.6f * bob, 0.8f, 0.6f) * (0.04f * stir * leaf * min(outward, 1.0f) * shiver);
}

#endif
