// Each frame on the CPU: streaming cells around the cameras, and culling them into batches.
#ifndef FOLIAGE_CORE_FRAMES_H
#define FOLIAGE_CORE_FRAMES_H

#include "foliage/core/plants.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Streaming ----------------------------------------------------------------------------------

#define FOL_MAX_VIEWS 32u // in one call; also the most cameras

// Keeps in memory the cells within each species' cull distance of any camera, at 16 bytes a plant.
// `cameras` is x, y, z for each. Only cells that are new or whose rules changed are generated.
// `seconds` advances the clock in fol_stats.
bool fol_update(fol_world *world, float seconds, const double *cameras, size_t camera_count);

// Keeps the cells that touch `region` and no others, until the next update or cull.
bool fol_load_region(fol_world *world, fol_region region);

// Under either limit the nearest cells come first, and missing_cells counts the rest.
typedef struct fol_budget {
  uint64_t memory; // bytes of plants, in steps of 2 MiB. Cells out of range stay while they fit
  uint64_t work;   // candidates to generate in one update; at least one cell always is
} fol_budget;

#define FOL_UNLIMITED UINT64_MAX

// Both start unlimited, and cells out of range are then dropped soon.
bool fol_set_budget(fol_world *world, fol_budget budget);

typedef struct fol_stats {
  uint64_t resident_plants;
  uint64_t resident_cells;
  uint64_t plant_bytes;     // that the resident plants take
  uint64_t pool_bytes;      // set aside for plants, used or not
  uint64_t allocated_bytes; // all that the world holds from its allocator
  uint64_t generated_cells; // since the latest update or load began
  uint64_t missing_cells;   // in range, but over a budget
  double seconds;           // of all updates: a clock for wind
  uint32_t lanes;           // of the placement code in use
} fol_stats;

fol_stats fol_get_stats(const fol_world *world);

// The resident plants within their cull distance of any of the latest update's cameras.
bool fol_count_visible(fol_world *world, uint64_t *count);

// ---- Cells, for colliders -----------------------------------------------------------------------

// A cell's id changes whenever any of its plants does.
typedef struct fol_cell_info {
  uint64_t id;
  fol_species_id species;
  uint32_t plant_count;
  double min[3], max[3]; // around its plants' feet
} fol_cell_info;

// The world owns both lists, until it is next asked. An edited cell is one removed and one added.
typedef struct fol_cell_changes {
  const fol_cell_info *added, *removed;
  size_t added_count, removed_count;
} fol_cell_changes;

// How the cells in range that hold plants differ from those at the last call of this.
bool fol_get_cell_changes(fol_world *world, fol_cell_changes *changes);

// The plants of a cell in range. The list is the one that fol_read_volume() fills.
bool fol_read_cell(fol_world *world, uint64_t cell, fol_plant_list *list);

// ---- Culling ------------------------------------------------------------------------------------

// The depths that a projection gives to its near and its far plane. Either may be at infinity.
typedef enum fol_depth {
  FOL_DEPTH_0_TO_1,       // Vulkan, Direct3D and Metal
  FOL_DEPTH_1_TO_0,       // the same, reversed
  FOL_DEPTH_MINUS_1_TO_1, // OpenGL
  FOL_DEPTH_1_TO_MINUS_1,
} fol_depth;

typedef struct fol_view {
  double origin[3]; // the matrix's input and the instances are metres from here: keep it near
  double eye[3];    // distances count from here. For a shadow, give its camera's
  // With the translation in elements 12 to 14, as GLSL and DirectXMath both keep it. All zeros
  // culls by distance alone.
  float view_projection[16];
  fol_depth depth;
  // Lists only species that cast shadows, and keeps casters on the light's side of the near plane.
  bool shadow;
  float lod_scale; // multiplies distance in the choice of level: below 1 for a zoom, say
} fol_view;

// By distance alone, with the origin at the eye.
fol_view fol_default_view(const double eye[3]);

// The plants that a batch takes from one cell.
typedef struct fol_span {
  uint64_t cell;
  // Bit i % 16 of mask[i / 16] is set for plant i of fol_read_cell(). Null takes them all.
  const uint16_t *mask;
  uint32_t count;
} fol_span;

// What one instanced draw needs. Species with the same mesh, material and billboard share a batch,
// unless they have variants.
typedef struct fol_draw_batch {
  fol_species_id species; // the oldest of them
  uint32_t variant;
  uint32_t lod;        // from 0, or FOL_IMPOSTOR
  size_t first, count; // in the view's instances
  const fol_span *spans;
  size_t span_count;
} fol_draw_batch;

// Refers to the resident plants and copies none. It is valid until the world's next update, cull,
// load or change.
typedef struct fol_draw_list {
  const fol_draw_batch *batches; // none is empty
  size_t batch_count;
  size_t instance_count;
  bool complete; // false if a budget left out cells
} fol_draw_list;

// Fills a list for each view. It streams first if a view is away from the latest update's cameras,
// or if the rules have changed.
bool fol_cull(fol_world *world, const fol_view *views, size_t view_count, fol_draw_list *lists);

// Read it with the shader include that the build writes, foliage_instance.glsl or .hlsl.
typedef struct fol_instance {
  float position[3];
  float scale;
  uint32_t lean, turn;
} fol_instance;

typedef struct fol_matrix_instance {
  float rows[3][4]; // each row's dot product with (x, y, z, 1) is one coordinate
  float wind_phase; // radians, 0 to 2π; continuous in position, whatever the origin
  float wind_influence;
  // Its size is the plant's weight in this batch. Against a dither value in [0, 1), draw the pixels
  // below a positive fade, or from 1 + a negative one upwards: two levels then never share a pixel.
  float fade;
  float variation; // as in fol_plant
} fol_matrix_instance;

// Each writes instance_count items, for the view at this index of the latest fol_cull().
bool fol_write_instances(fol_world *world, size_t view, fol_instance *out);
bool fol_write_matrices(fol_world *world, size_t view, fol_matrix_instance *out);

#ifdef __cplusplus
}
#endif

#endif
