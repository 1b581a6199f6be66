// What makes a landscape besides slope and altitude: masks, noise, neighbours and shapes. Each
// gives a weight from 0 to 1 that scales density, and so only ever removes plants.
#ifndef FOLIAGE_CORE_CONDITIONS_H
#define FOLIAGE_CORE_CONDITIONS_H

#include "foliage/core/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Masks -------------------------------------------------------------------------------------

typedef struct fol_mask_id {
  uint32_t value;
} fol_mask_id;

// An image seen from above, or a value at each vertex of one mesh. Where it is NaN, or the image
// does not reach, nothing grows. A vertex mask has no effect on other surfaces.
typedef struct fol_mask_def {
  const char *name;
  const float *values;    // copied; row by row from the north
  uint32_t columns, rows; // for a mesh: its vertex count, and 1
  const char *mesh;       // the surface whose vertices they are; null for an image
  // Where the image's first and last samples lie. With no area, it is stretched over each surface
  // as a heightfield's samples are, and over each volume on a plane.
  fol_region extent;
} fol_mask_def;

// Fails if the name is taken. Species that name a mask yield nothing while there is none.
fol_mask_id fol_add_mask(fol_world *world, const fol_mask_def *def);
bool fol_remove_mask(fol_world *world, fol_mask_id mask);

#define FOL_MAX_SPECIES_MASKS 4u
#define FOL_MAX_CLASSES 16u

// How a species reads a mask.
typedef struct fol_mask_rule {
  const char *name;
  float range[2]; // the values that give weights 0 and 1; equal for a hard step
  bool invert;
  // If any: the weight is 1 where the nearest sample is one of these, and `range` is not used.
  float classes[FOL_MAX_CLASSES];
  uint32_t class_count;
} fol_mask_rule;

// With the range 0 to 1.
fol_mask_rule fol_default_mask_rule(const char *name);

// ---- Parts of a species ------------------------------------------------------------------------
// The defaults, from fol_default_species(), have no effect.

typedef struct fol_aspect_rule {
  float direction; // the compass bearing that the ground should face
  float spread;    // degrees either side of it; 180 is any. Level ground counts as 90 off
  float falloff;   // further degrees, over which it fades
} fol_aspect_rule;

// How many metres the ground lies below the ground `radius` around it: above 0 in hollows, and
// below 0 on ridges. A mesh's comes from its vertex normals. Not for heights read through a
// callback.
typedef struct fol_curvature_rule {
  float radius; // 0 turns it off
  float min, max;
  float falloff; // metres past either limit, over which it fades
} fol_curvature_rule;

typedef struct fol_noise_rule {
  float size;     // metres across a clump and its glade; 0 turns it off
  float coverage; // about the share of the ground in clumps, 0 to 1
  float softness; // of their edges, 0 to 1
  float scale;    // 0 to 1: how far scale follows the noise, the largest in a clump's middle
  uint32_t seed;  // species of one seed and size share their clumps
} fol_noise_rule;

typedef struct fol_near_rule {
  const char *species; // null turns it off
  float radius;        // metres from each of its plants
  float falloff;       // further metres, over which it fades
} fol_near_rule;

// ---- Shapes ------------------------------------------------------------------------------------

typedef struct fol_shape_id {
  uint32_t value;
} fol_shape_id;

typedef enum fol_shape_kind { FOL_CIRCLE, FOL_BOX, FOL_POLYGON, FOL_PATH } fol_shape_kind;

#define FOL_MAX_SHAPE_POINTS (1u << 20)
#define FOL_MAX_SHAPE_EXTENT 1.0e6 // metres across

// In plan, at any altitude.
typedef struct fol_shape_def {
  fol_shape_kind kind;
  // Otherwise it excludes. Where any shape includes, plants grow only in those that do.
  bool include;
  const double *points; // x, z, copied. One, the center, for a circle or a box
  uint32_t point_count;
  float radius;               // of a circle
  float half_extents[2];      // of a box
  float rotation;             // of a box: degrees about +Y
  float width;                // of a path, from edge to edge
  float falloff;              // metres outside it, over which it fades
  fol_volume_id volume;       // if not null, it acts on this one alone, and is removed with it
  const char *const *species; // copied; if any, it acts on these alone
  uint32_t species_count;
} fol_shape_def;

fol_shape_id fol_add_shape(fol_world *world, const fol_shape_def *def);
bool fol_remove_shape(fol_world *world, fol_shape_id shape);

#ifdef __cplusplus
}
#endif

#endif
