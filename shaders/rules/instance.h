// Reading a fol_instance in a shader: GLSL or HLSL, for our renderer and for engines.
#ifndef FOLIAGE_RULES_INSTANCE_H
#define FOLIAGE_RULES_INSTANCE_H

#include "rules/pose.h"

// 24 bytes, as in C. As vertex attributes: four floats, then two unsigned integers.
struct fol_instance {
  float x, y, z, scale;
  uint lean, turn;
};

vector3 fol_vector_of(triple parts) { return vector3(parts.x, parts.y, parts.z); }

// Of the ground under the plant, whether it leans with it or stands upright; with a tilt or a
// partial alignment, its own up. Grass looks best lit by this.
vector3 fol_ground_normal(fol_instance plant) { return fol_vector_of(unpack_normal(plant.lean)); }

// A normal of the plant's mesh, in the world.
vector3 fol_plant_normal(fol_instance plant, vector3 normal) {
  triple up = unpack_normal((plant.lean >> FOL_UPRIGHT_BIT & 1u) != 0u ? 0u : plant.lean);
  basis axes = basis_of(up, float(plant.turn >> 16) / 65536.0f, 1.0f);
  return fol_vector_of(axes.x) * normal.x + fol_vector_of(axes.y) * normal.y +
         fol_vector_of(axes.z) * normal.z;
}

// A vertex of the plant's mesh, in metres from the view's origin.
vector3 fol_plant_position(fol_instance plant, vector3 vertex) {
  return vector3(plant.x, plant.y, plant.z) + fol_plant_normal(plant, vertex) * plant.scale;
}

// As in fol_plant.
float fol_variation(fol_instance plant) {
  return float(bits_of_float(plant.scale) & FOL_VARIATION_MASK) / float(FOL_VARIATION_MASK + 1u);
}

// These three are as in fol_matrix_instance.
float fol_wind_phase(fol_instance plant) {
  return float(plant.turn >> FOL_PHASE_SHIFT & uint(FOL_PHASE_STEPS)) *
         (6.28318531f / float(FOL_PHASE_STEPS));
}

float fol_wind_influence(fol_instance plant) {
  return float(plant.turn & ((1u << FOL_PHASE_SHIFT) - 1u)) / float(FOL_INFLUENCE_STEPS);
}

float fol_fade(fol_instance plant) {
  return float(int(plant.lean) >> FOL_FADE_SHIFT) / float(FOL_FADE_STEPS);
}

// Whether to draw a pixel, given a dither value in [0, 1) that depends only on the pixel.
bool fol_fade_keeps(float fade, float dither) {
  return fade >= 0.0f ? dither < fade : dither >= 1.0f + fade;
}

#endif
