// What grows where: species, and the volumes that hold them.
#ifndef FOLIAGE_CORE_RULES_H
#define FOLIAGE_CORE_RULES_H

#include "foliage/core/conditions.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Species -----------------------------------------------------------------------------------

#define FOL_MAX_VARIANTS 8u
#define FOL_MAX_REACH 1000.0f // metres of spacing, clearance or nearness
#define FOL_MAX_NEIGHBOURS                                                                         \
  10000 // of one species, within the reach of its clearance or of nearness to it
#define FOL_MAX_LODS 4u
#define FOL_IMPOSTOR FOL_MAX_LODS // as a level of detail

typedef struct fol_species_def {
  const char *name; // unique; seeds the species' pattern. Strings are copied
  const char *mesh; // for the caller's renderer: the core only keeps these two. May be null
  const char *material;
  float density;      // plants per m²
  float per_triangle; // on meshes, in place of `density`; FOL_BY_AREA leaves it to `density`
  float min_scale, max_scale;
  float min_slope, max_slope;       // degrees, from 0 (level) to 180 (a ceiling)
  float min_altitude, max_altitude; // world y
  bool align_to_surface;            // lean with the ground; otherwise stand upright
  bool random_yaw;
  bool cast_shadows;
  float wind_influence;   // 0 to 2
  float cull_distance;    // metres from the camera, beyond which a plant is not drawn
  float billboard_height; // of the impostor, in metres
  float billboard_aspect; // its width ÷ height

  // Where it grows. Distances are between feet, unscaled: in 3D if either is on a mesh, else in
  // plan.
  float spacing;   // none of this species stand closer: 0, or from 0.02. It changes the pattern
  float clearance; // other species keep this far from each plant; the larger clearance grows first
  float slope_falloff,
      altitude_falloff; // degrees and metres inside each limit, over which it fades
  fol_mask_rule masks[FOL_MAX_SPECIES_MASKS];
  uint32_t mask_count;
  fol_aspect_rule aspect;
  fol_curvature_rule curvature;
  fol_noise_rule noise;
  fol_near_rule near_to; // a species that this makes depend on itself is refused
  bool gameplay;         // exempt from the global density scale

  // How it stands.
  float alignment;   // 0 to 1: how far it leans with the ground, if it aligns at all
  float tilt;        // up to this many degrees more, any way; at most 60
  float base_radius; // sinks it until a base this wide at scale 1 touches the slope all round
  float sink[2];     // and further, by a random depth between these; at scale 1, and straight down
  // The chances of its meshes, in any unit. With none, every plant is variant 0.
  float variant_weights[FOL_MAX_VARIANTS];
  uint32_t variant_count;
  float tints[2][3]; // linear colours, between which each plant's lies

  // A box around the mesh at scale 1. While it is all zeros, culling allows the plant to reach 50
  // m, and rays meet a box of the billboard's size.
  float bounds_min[3], bounds_max[3];
  float wind_reach; // the most that wind moves a vertex at influence 1, as a share of the height
  // Where a plant of scale 1 changes to levels 1, 2 and 3, and to the impostor: each further than
  // the last, or INFINITY for a level that the species lacks.
  float lod_distances[FOL_MAX_LODS - 1], impostor_distance;
  float fade; // the share of each such distance, and of cull_distance, that fading takes; 0 to 1
  // Beyond this, fewer plants are drawn: a quarter at twice the distance. INFINITY draws all.
  float thin_distance;
} fol_species_def;

#define FOL_BY_AREA (-1.0f)

fol_species_def fol_default_species(const char *name);

// Fails if the name is taken, or if clearance and nearness would then go round in a cycle.
fol_species_id fol_add_species(fol_world *world, const fol_species_def *def);

// Keeps the id. Volumes refer to species by name, so a new name leaves them without this one.
bool fol_replace_species(fol_world *world, fol_species_id species, const fol_species_def *def);

// Volumes that name the species yield none of it until one of that name is added again.
bool fol_remove_species(fol_world *world, fol_species_id species);

// The null id if there is none of that name.
fol_species_id fol_find_species(const fol_world *world, const char *name);

// Null for an unknown id. Valid until the species is replaced or removed.
const fol_species_def *fol_get_species(const fol_world *world, fol_species_id species);

// Writes up to `capacity` ids, oldest first, and returns how many there are in all.
size_t fol_list_species(const fol_world *world, fol_species_id *ids, size_t capacity);

// ---- Volumes -----------------------------------------------------------------------------------

typedef struct fol_volume_def {
  const char *const *species; // names, at least one. Both lists are copied
  uint32_t species_count;
  const char *const *surfaces; // names; none means every surface
  uint32_t surface_count;
  double center[3];
  double half_extents[3]; // y limits altitude about the center. INFINITY sets no limit on an axis
  uint32_t seed;          // volumes of one seed continue one another's pattern
  float density_scale;
  float min_slope, max_slope; // these four narrow each species' own
  float min_altitude, max_altitude;
  bool align_to_terrain; // false: a flat plane at the center's y, in place of any surface
  bool enabled;
} fol_volume_def;

fol_volume_def fol_default_volume(void);

// Places nothing yet, so it takes the same time for any size.
fol_volume_id fol_add_volume(fol_world *world, const fol_volume_def *def);

// Moves, resizes or otherwise changes a volume, which keeps its id.
bool fol_replace_volume(fol_world *world, fol_volume_id volume, const fol_volume_def *def);
bool fol_remove_volume(fol_world *world, fol_volume_id volume);

// Null for an unknown id. Valid until the volume is replaced or removed.
const fol_volume_def *fol_get_volume(const fol_world *world, fol_volume_id volume);

// Writes up to `capacity` ids, oldest first, and returns how many there are in all.
size_t fol_list_volumes(const fol_world *world, fol_volume_id *ids, size_t capacity);

// ---- Volumes as ECS components ------------------------------------------------------------------

#define FOL_COMPONENT_SPECIES 8
#define FOL_COMPONENT_NAME 32 // bytes, the final 0 included

// A volume on every surface, centred on its entity. It holds no pointers, so it can be saved and
// loaded as bytes. The fields are those of fol_volume_def.
typedef struct fol_volume_component {
  char species[FOL_COMPONENT_SPECIES][FOL_COMPONENT_NAME]; // empty ones are skipped
  float half_extents[3];
  uint32_t seed;
  float density_scale;
  float min_slope, max_slope;
  float min_altitude, max_altitude;
  bool align_to_terrain;
  bool enabled;
} fol_volume_component;

fol_volume_component fol_default_component(void);

// One field of each of some structs. `size` is that of the field.
typedef struct fol_column {
  const void *first;
  size_t stride, size;
} fol_column;

// The column of `member` in an array of structs.
#define FOL_COLUMN(array, member)                                                                  \
  { &(array)->member, sizeof *(array), sizeof(array)->member }

typedef struct fol_entities {
  size_t count;
  fol_column ids;        // the engine's own: 4 or 8 bytes
  fol_column components; // fol_volume_component
  fol_column positions;  // x, y, z: 12 bytes for floats, 24 for doubles
} fol_entities;

// Adds, changes and removes volumes so that there is one for each entity. Other volumes are left
// alone. Call it every frame: when nothing has changed, it changes nothing. An entity with a bad
// component has no volume; the others still get theirs, and the call fails with the first error.
bool fol_sync_entities(fol_world *world, const fol_entities *entities);

// The null id if it has none.
fol_volume_id fol_volume_of_entity(const fol_world *world, uint64_t entity);

#ifdef __cplusplus
}
#endif

#endif
