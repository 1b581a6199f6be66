// The ground that plants stand on: a heightfield or a mesh, in the form that the rules read.
#ifndef FOLIAGE_SURFACE_SURFACE_H
#define FOLIAGE_SURFACE_SURFACE_H

#include "base/locator.h"
#include "base/maths.h"
#include "base/threads.h"
#include "place/kernel.h"
#include "surface/stamps.h"

#define FOL_LEAF_TRIANGLES 64u
#define FOL_PYRAMID_BASE 2u // the finest blocks are 2² cells on a side
#define FOL_PYRAMID_LEVELS 32u

// min > max where there is nothing but holes.
typedef struct fol_height_range {
  float min, max;
} fol_height_range;

// The range of heights in square blocks of cells, each level's twice as wide as the last's.
typedef struct fol_pyramid {
  fol_height_range *blocks; // null until fol_build_pyramid()
  atomic_bool ready;        // for finders, which may run beside that
  uint32_t first_block[FOL_PYRAMID_LEVELS];
  uint32_t top_level; // a single block
} fol_pyramid;

#define FOL_SCULPTS_KEPT 64u

typedef struct fol_heightfield {
  float *copy; // null if the heights are borrowed
  double cell_size[2];
  double min[2], max[2]; // world x and z
  fol_pyramid pyramid;
  fol_reader reader; // its `read` is null if there are heights
  fol_stamps stamps; // of sculpting
  uint64_t sculpt_count;
  fol_sample_rect sculpts[FOL_SCULPTS_KEPT]; // the latest, as a ring, for copies to catch up
} fol_heightfield;

typedef struct fol_mesh_triangle {
  uint32_t corners[3];
  uint32_t number; // in the caller's mesh
} fol_mesh_triangle;

typedef struct fol_mesh_node {
  fol_triangle_bounds bounds;
  float area;    // m²
  uint32_t real; // triangles that have an area
} fol_mesh_node;

// Triangles are sorted so that neighbours are near in memory. No plant depends on that order.
typedef struct fol_mesh {
  void *memory; // holds the ground's vertices, triangles and areas, and the nodes
  uint32_t vertex_count, triangle_count;
  double anchor[3];     // from its position to its origin
  fol_mesh_node *nodes; // a binary tree: node 1 is the root, and n has 2n and 2n + 1
  uint32_t first_leaf;
  fol_vec3 axes[3];               // where its rotation takes x, y and z
  uint32_t *_Atomic sorted_place; // of each of the caller's triangles; null until needed
} fol_mesh;

typedef struct fol_surface {
  uint64_t edition; // the world's revision when it was added, replaced or slid
  uint32_t kind;    // FOL_ON_HEIGHTFIELD or FOL_ON_MESH
  double origin[3]; // where the lattice starts, in the world
  fol_ground ground;
  fol_heightfield field;
  fol_mesh mesh;
  fol_location location;
  char name[];
} fol_surface;

// What building a surface uses of its world.
typedef struct fol_crew {
  fol_memory *memory;
  fol_threads *threads;
  uint32_t thread_count;
  const fol_kernel *kernel;
} fol_crew;

// On failure, fol_free_surface() still frees what was built.
bool fol_build_heightfield(fol_surface *surface, const fol_heightfield_def *def, fol_crew crew,
                           fol_error *error);
bool fol_build_mesh(fol_surface *surface, const fol_mesh_def *def, fol_crew crew, fol_error *error);
void fol_free_surface(fol_surface *surface);

// These change nothing if they fail.
bool fol_position_heightfield(fol_surface *surface, const double position[3], fol_error *error);
bool fol_position_mesh(fol_surface *surface, const double position[3], fol_error *error);
bool fol_sculpt_heightfield(fol_surface *surface, fol_sample_rect rect, const float *heights,
                            fol_memory *memory, fol_error *error);

// Does nothing the second time. False when memory runs out.
bool fol_build_pyramid(fol_surface *surface, fol_crew crew);

// The blocks of one level that hold any of some samples. Inclusive.
typedef struct fol_block_rect {
  uint32_t left, top, right, bottom;
} fol_block_rect;

fol_block_rect fol_blocks_over(const fol_surface *surface, uint32_t level, fol_sample_rect samples);

static inline uint32_t fol_blocks_across(uint32_t samples, uint32_t level) {
  return ((samples - 2) >> level) + 1;
}

// Does nothing if there is no pyramid yet.
void fol_mend_pyramid(fol_surface *surface, fol_sample_rect samples);
size_t fol_pyramid_size(const fol_pyramid *pyramid);

// Holds every height of the region, and maybe a few around it. Without a pyramid, any height.
fol_height_range fol_heights_in(const fol_surface *surface, fol_region region);

// `new_areas` is the ground's own array while the mesh is being built, and null afterwards.
fol_mesh_node fol_measure_triangles(const fol_kernel *kernel, const fol_ground *ground,
                                    uint32_t first, uint32_t count, float *new_areas);

// Where the mesh keeps one of the caller's triangles. False when memory runs out.
bool fol_find_triangle(fol_memory *memory, fol_mesh *mesh, const fol_ground *ground,
                       uint32_t number, uint32_t *place);

// Plants on planes and heightfields sit between the lattice's lines, by these fractions of a step,
// so that none is on the edge of a cell or a volume, or on a diagonal.
#define FOL_FIELD_ORIGIN_X (0.5 / FOL_STEPS_PER_METRE)
#define FOL_FIELD_ORIGIN_Z (0.25 / FOL_STEPS_PER_METRE)

#endif
