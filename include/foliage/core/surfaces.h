// The ground that plants stand on.
#ifndef FOLIAGE_CORE_SURFACES_H
#define FOLIAGE_CORE_SURFACES_H

#include "foliage/core/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// A world that has never had a surface is a flat plane at y = 0.
// A surface's name must be unique, and is part
// of the ids of the plants on it.

typedef enum fol_interpolation {
  FOL_BILINEAR,
  FOL_DIAGONAL_NW_SE, // two triangles to a cell, joined along this diagonal
  FOL_DIAGONAL_NE_SW,
  FOL_ALTERNATING, // NW-SE where column + row is even, NE-SW where it is odd
} fol_interpolation;

// Gives the engine's own terrain at `count` points, which are x, z in the world and always on the
// heightfield's samples. It is called from any of the world's threads and finders, at the same
// time.
typedef void fol_height_reader(void *context, const double *points, size_t count, float *heights);

typedef struct fol_heightfield_def {
  const char *name;
  const float *heights;   // metres above `position`, row by row from the north. NaN is a hole
  uint32_t columns, rows; // samples, at least 2 each way
  double cell_size[2];    // metres between samples along x and z, from 0.001 to 10,000
  double position[3];     // of the middle of the field
  fol_interpolation interpolation;
  bool borrow; // use `heights` in place of a copy; report each change with fol_sculpt()
  // In place of `heights`. Such a field may have 2^30 samples each way; our renderer does not draw
  // it.
  fol_height_reader *read_heights;
  void *context;
} fol_heightfield_def;

typedef struct fol_mesh_def {
  const char *name;
  const float *positions; // x, y, z. All three arrays are copied
  const float *normals;   // x, y, z; null gives each triangle its own flat normal
  size_t position_stride; // bytes from one vertex to the next
  size_t normal_stride;
  uint32_t vertex_count;
  const uint32_t *indices; // three to a triangle, counter-clockwise seen from outside
  uint32_t triangle_count;
  double position[3];
  double rotation[3]; // degrees about the world's X, then Y, then Z
  double scale[3];    // applied before the rotation; may be uneven or negative, but not 0
} fol_mesh_def;

fol_heightfield_def fol_default_heightfield(const char *name);
fol_mesh_def fol_default_mesh(const char *name);

fol_surface_id fol_add_heightfield(fol_world *world, const fol_heightfield_def *def);
fol_surface_id fol_add_mesh(fol_world *world, const fol_mesh_def *def);

// Samples of a heightfield.
typedef struct fol_sample_rect {
  uint32_t column, row, columns, rows;
} fol_sample_rect;

// Sets a rectangle of heights, row by row. For a field that is borrowed or read through a callback,
// change them yourself and then call this with null.
bool fol_sculpt(fol_world *world, fol_surface_id surface, fol_sample_rect rect,
                const float *heights);

// A mesh's plants ride along with it. A heightfield slides under its plants, which keep their x and
// z.
bool fol_move_surface(fol_world *world, fol_surface_id surface, const double position[3]);

// Turns, scales or reshapes a mesh. It keeps its id, and `def` must keep its name.
bool fol_replace_mesh(fol_world *world, fol_surface_id surface, const fol_mesh_def *def);

// Volumes that name the surface yield nothing there until one of that name is added again.
bool fol_remove_surface(fol_world *world, fol_surface_id surface);

// The corners of a box around the surface, holes left out. Heights read through a callback count
// as any that are not holes.
bool fol_get_surface_bounds(fol_world *world, fol_surface_id surface, double min[3], double max[3]);

#ifdef __cplusplus
}
#endif

#endif
