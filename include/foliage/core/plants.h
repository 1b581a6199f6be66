// Reading plants: all of them, a volume's, or those near a place.
#ifndef FOLIAGE_CORE_PLANTS_H
#define FOLIAGE_CORE_PLANTS_H

#include "foliage/core/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Plants ------------------------------------------------------------------------------------

typedef struct fol_plant {
  uint64_t id; // no edit changes it
  double position[3];
  float up[3]; // unit length
  float yaw;   // radians in [0, 2π), about +Y, before the plant leans to `up`
  float scale; // between the species' min_scale and max_scale
  fol_species_id species;
  uint32_t variant; // of its species' meshes
  float variation;  // random in [0, 1): how far its tint is from the first to the second
} fol_plant;

typedef struct fol_plant_list {
  const fol_plant *plants;
  size_t count;
  // From fol_read_volume() only, for each plant: metres to the nearest camera of the latest update
  // (INFINITY before the first), and whether that is within its cull distance.
  const float *distances;
  const bool *visible;
} fol_plant_list;

// Every plant of one volume, those that it shares with others included. The world owns the list,
// which is valid until the next is read. For more than fits in memory, see fol_scatter().
bool fol_read_volume(fol_world *world, fol_volume_id volume, fol_plant_list *list);

// Computes one plant from its id alone. Fails with FOL_NOT_FOUND if the rules do not yield it.
bool fol_find_plant(fol_world *world, uint64_t id, fol_plant *plant);

// The quaternion (x, y, z, w) of the plant's yaw about +Y, then the shortest arc from +Y to `up`.
void fol_plant_rotation(const fol_plant *plant, float rotation[4]);

// ---- Scattering --------------------------------------------------------------------------------

// A candidate counts under the first rule that rejects it.
typedef enum fol_rule {
  FOL_RULE_HOLE,
  FOL_RULE_ALTITUDE,
  FOL_RULE_SLOPE,
  FOL_RULE_PAINT, // erasing
  FOL_RULE_ASPECT,
  FOL_RULE_CURVATURE,
  FOL_RULE_MASK,
  FOL_RULE_NOISE,
  FOL_RULE_NEAR,
  FOL_RULE_SHAPE,
  FOL_RULE_CLEARANCE,
  FOL_RULE_SPACING, // about how many more the density asks for than fit
  FOL_RULE_HAND,    // removed or moved
  FOL_RULE_COUNT
} fol_rule;

// "hole", "altitude" and so on.
const char *fol_rule_name(fol_rule rule);

typedef struct fol_tally {
  fol_species_id species;
  uint64_t placed;
  uint64_t rejected[FOL_RULE_COUNT];
} fol_tally;

// A tally for each species, sorted by name. The world owns them until it scatters again.
typedef struct fol_report {
  const fol_tally *tallies;
  size_t count;
} fol_report;

// Some thousands of plants of one species, valid during the callback that is given them.
typedef struct fol_batch {
  const fol_plant *plants;
  size_t count;     // at least 1
  const char *name; // of the species
  void *bytes;      // room for count × bytes_per_plant, which `encode` fills and `deliver` reads
  size_t byte_count;
  double width; // no two plants are further apart along x or z; INFINITY if on several surfaces
} fol_batch;

// The callbacks run on the world's threads, and must not call into the world.
typedef struct fol_scatter_def {
  fol_region region;
  fol_volume_id volume; // the null id takes every volume, and each plant once
  // Optional. Runs on several batches at once: the place for slow work such as formatting.
  void (*encode)(void *context, fol_batch *batch);
  size_t bytes_per_plant;
  // Runs on one batch at a time, in an order that only the rules and edits decide. Returns false to
  // stop. Without it, plants are only counted.
  bool (*deliver)(void *context, const fol_batch *batch);
  void *context;
  // Optional. Told roughly what share of the work is done, after every few thousand candidates and
  // never on two threads at once. Returns false to stop.
  bool (*progress)(void *context, double share);
  // For a quick look at where plants are. Of a batch that is no wider than this, and whose species
  // has one variant, only the first plant is filled in.
  double skim_width;
} fol_scatter_def;

// Every volume, everywhere, with no callbacks.
fol_scatter_def fol_default_scatter(void);

// Streams plants in constant memory, on all threads. `report` may be null.
bool fol_scatter(fol_world *world, const fol_scatter_def *def, fol_report *report);

// ---- Explaining --------------------------------------------------------------------------------

// What one volume, or paint alone, makes of one species on one surface at a point.
typedef struct fol_explanation {
  fol_species_id species;
  fol_volume_id volume;          // null for paint
  fol_surface_id surface;        // null for a plane
  double position[3];            // on the ground; on a mesh, its highest point there
  float slope;                   // degrees
  float asked, painted;          // densities, after every density scale
  float weights[FOL_RULE_COUNT]; // the share that each rule lets through
  float density;                 // that results
} fol_explanation;

// One for each volume and surface that holds the point, sorted by species name. The world owns
// them, until it next explains.
bool fol_explain(fol_world *world, double x, double z, const fol_explanation **list, size_t *count);

// ---- Queries ------------------------------------------------------------------------------------
// These compute just the plants that they need, so they work anywhere, resident or not. A plant is
// where its foot is, except to a ray. A null `species` means any.

// One thread's memory for queries. Any number may be used at once, and during fol_update() and
// fol_cull(), but not while the rules or surfaces change.
typedef struct fol_finder fol_finder;

// Null when memory runs out. Destroy it before the world.
fol_finder *fol_finder_create(const fol_world *world);
void fol_finder_destroy(fol_finder *finder);
const fol_error *fol_finder_error(const fol_finder *finder);

// The finder owns each list, until its next query. A box holds its min and not its max.
bool fol_find_in_box(fol_finder *finder, const double min[3], const double max[3],
                     fol_species_id species, fol_plant_list *list);
bool fol_find_in_sphere(fol_finder *finder, const double center[3], double radius,
                        fol_species_id species, fol_plant_list *list);

#define FOL_MAX_SEARCH 100.0e3 // metres

typedef struct fol_hit {
  bool found;
  double distance;
  fol_plant plant;
} fol_hit;

bool fol_find_nearest(fol_finder *finder, const double point[3], double max_distance,
                      fol_species_id species, fol_hit *hit);

// The first plant whose bounds the ray enters or starts in. The ground does not stop it.
bool fol_cast_ray(fol_finder *finder, const double from[3], const double direction[3],
                  double max_distance, fol_species_id species, fol_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
