// Reading the density that the rules leave, over a block of evenly spaced points.
#ifndef FOLIAGE_PLACE_COVER_KERNEL_H
#define FOLIAGE_PLACE_COVER_KERNEL_H

#include <stdint.h>

// Each array here has a value for every point, in rows of FOL_BLOCK_SIDE.
enum { FOL_BLOCK_SIDE = 64, FOL_BLOCK_POINTS = FOL_BLOCK_SIDE * FOL_BLOCK_SIDE };

typedef struct fol_block_paint {
  float added[FOL_BLOCK_POINTS], kept[FOL_BLOCK_POINTS];
} fol_block_paint;

// The top of a mesh.
typedef struct fol_block_mesh {
  uint32_t triangle[FOL_BLOCK_POINTS];
  float u[FOL_BLOCK_POINTS], v[FOL_BLOCK_POINTS];
  float measure[FOL_BLOCK_POINTS]; // what a density multiplies, per m² of map; 0 off the mesh
} fol_block_mesh;

// Point (i, j) lies (i + ½, j + ½) × step from the cell's base.
typedef struct fol_block_points {
  int32_t step;
  uint32_t first[2], end[2]; // the columns and rows that are wanted
  float capacity;
  const fol_block_paint *paint; // each of these three may be null
  const fol_block_mesh *mesh;
  const float *nearness; // in place of the program's own weight for it
} fol_block_points;

struct fol_job;
struct fol_workbench;

// Raises each density to that of the cell's first filter. Rows are read in whole vectors, so points
// beside those that are wanted may be read too, and raised if the filter claims them.
typedef void fol_cover_kernel(const struct fol_job *job, const fol_block_points *points,
                              struct fol_workbench *bench, float *densities);

fol_cover_kernel fol_weigh_block_1, fol_weigh_block_4, fol_weigh_block_8, fol_weigh_block_16;

#endif
