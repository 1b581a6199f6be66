// What culling knows of a view, a species and a cell, laid out alike in C and GLSL.
#ifndef FOLIAGE_RULES_SIGHT_H
#define FOLIAGE_RULES_SIGHT_H

#include "rules/layout.h"

#define FOL_LEVELS 5u // the most that a species has: its meshes, then its impostor

// A point anywhere in the world, with no doubles.
FOL_STRUCT(fol_anchor) {
  int32_t metres[3];
  float fraction[3];
};

FOL_STRUCT(fol_plane) { float x, y, z, w; };

FOL_STRUCT(fol_viewpoint) {
  fol_anchor origin;
  float eye[3]; // from the origin, as are the planes
  float lod_scale;
  fol_plane planes[6]; // unit normals that point inwards
  uint32_t plane_count;
  uint32_t shadow;
};

// How one variant of a species shows. Its levels are numbered from 0 with no gaps, whichever it
// has.
FOL_STRUCT(fol_showing) {
  fol_habit habit;
  float center_height, radius; // of a sphere that holds a plant of scale 1, in any wind
  float cull_distance;
  float per_cull_fade;   // 1 ÷ the metres that fading out takes
  float per_thin_square; // 1 ÷ thin_distance²
  float per_thin_fade;
  float lod_starts[FOL_LEVELS - 1u]; // where each level starts to give way to the next
  float per_lod_fades[FOL_LEVELS - 1u];
  uint32_t level_count;
  uint32_t batches[FOL_LEVELS];
  float wind_influence;
  uint32_t cast_shadows;
  uint32_t first_lot, lot_count; // it shows only the plants of one variant, whose lots these are
};

FOL_STRUCT(fol_placing) {
  fol_anchor base;
  int32_t min[3], max[3]; // of the plants' feet, in steps from the base
  uint32_t waves[2];      // the phase of the wind's two waves at the base
  float per_slot;         // thinning goes by slot × this, or at random if it is 0
  uint32_t showing;       // an index
};

// The share of a turn that each wave goes through in a step along x and z, × 2³²: about 40 m long.
#define FOL_WAVE_0_X 0x16a0bu
#define FOL_WAVE_0_Z 0x0d413u
#define FOL_WAVE_1_X 0xffff5e3du
#define FOL_WAVE_1_Z 0x11b2fu

#endif
