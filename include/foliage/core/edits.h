// Painting and hand edits: a layer over the rules, and all that a world has to store besides them.
// Edits go by the names of species and surfaces, and are kept while the world lacks those.
#ifndef FOLIAGE_CORE_EDITS_H
#define FOLIAGE_CORE_EDITS_H

#include "foliage/core/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Aiming ------------------------------------------------------------------------------------

typedef struct fol_ground_hit {
  bool found;
  double distance;
  double position[3];
  float normal[3];        // unit length, on the ray's side
  fol_surface_id surface; // as a brush and a pose take it; null on a plane
} fol_ground_hit;

// The first ground that a ray meets, within FOL_MAX_SEARCH: a heightfield or a plane from above, or
// a mesh from either side. It may miss a ridge that it grazes for under half a cell.
fol_ground_hit fol_find_ground(const fol_world *world, const double from[3],
                               const double direction[3], double max_distance);

// ---- Brushes -----------------------------------------------------------------------------------

#define FOL_PAINT_STEP                                                                             \
  0.5 // metres between paint's samples; a dab may reach this far past its radius
#define FOL_MAX_BRUSH_RADIUS 500.0f

typedef enum fol_brush_mode {
  FOL_ADD,    // adds plants to seed 0's pattern, in a volume or not, and takes back erasing
  FOL_ERASE,  // thins every seed, and takes back adding
  FOL_SMOOTH, // blurs both
} fol_brush_mode;

// Added plants keep to their species' slope, altitude, spacing and clearance, and to shapes that
// are not a volume's own. Its masks, noise, aspect, curvature and nearness do not apply to them.
typedef struct fol_brush {
  fol_brush_mode mode;
  fol_species_id species;
  // A mesh, where the brush is a ball and the paint rides along. Otherwise, or with the null id, it
  // is a disc in plan on all heightfields and planes.
  fol_surface_id surface;
  float radius;
  float falloff;  // the outer share of the radius, over which it fades; 0 to 1
  float strength; // 0 to 1: how much of the way one dab goes
  float density;  // that adding builds up to: plants per m², or per triangle as the species counts
} fol_brush;

// Adds 1 a m² at full strength within 5 m, with half of that fading.
fol_brush fol_default_brush(fol_species_id species);

bool fol_dab(fol_world *world, const fol_brush *brush, const double center[3]);

// ---- Single plants -----------------------------------------------------------------------------

#define FOL_MAX_HAND_SCALE 100.0f

// A plant that is placed or changed by hand no longer depends on the rules, but still follows the
// ground. It belongs to no volume.
typedef struct fol_pose {
  // A mesh puts it at the nearest point of that mesh. Otherwise, or with the null id, it stands on
  // the heightfield under x and z; where the world has no surfaces, or `level` is set, at y.
  fol_surface_id surface;
  bool level;
  double position[3];
  float offset; // metres above the ground
  float yaw;    // radians
  float scale;
  uint32_t variant;
} fol_pose;

// At scale 1.
fol_pose fol_default_pose(const double position[3]);

// Fails if there is no ground there.
bool fol_plant_by_hand(fol_world *world, fol_species_id species, const fol_pose *pose,
                       uint64_t *id);

// For any plant, of the rules or not. To move, turn or scale one, get its pose, and set it again.
bool fol_get_pose(fol_world *world, uint64_t id, fol_pose *pose);
bool fol_set_pose(fol_world *world, uint64_t id, const fol_pose *pose);

// For good: no later change of the rules brings it back.
bool fol_remove_plant(fol_world *world, uint64_t id);

// ---- Undo --------------------------------------------------------------------------------------

#define FOL_UNDO_STEPS 256u // at least so many are kept

// The edits between these are one step. Outside them, each edit is.
void fol_begin_stroke(fol_world *world);
void fol_end_stroke(fol_world *world);

// Each fails with FOL_NOT_FOUND if there is no such step.
bool fol_undo(fol_world *world);
bool fol_redo(fol_world *world);

// Replaces the world's edits and undo steps with another's: for an editor that reloads its rules.
bool fol_copy_edits(fol_world *world, const fol_world *from);

// ---- Saving ------------------------------------------------------------------------------------
// The bare bytes. foliage/files.h adds a version, a checksum and compression, for files and memory.

// The same edits give the same bytes. The world owns them, until the next call of this.
bool fol_pack_edits(fol_world *world, const void **bytes, size_t *size);

// Replaces all the world's edits, and forgets its undo steps. No bytes at all clear them.
bool fol_unpack_edits(fol_world *world, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
