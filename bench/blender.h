// The Blender baseline: Distribute Points on Faces, on ground under 30°.
#ifndef BENCH_BLENDER_H
#define BENCH_BLENDER_H

#include "bench.h"

typedef struct blender_result {
  double milliseconds, points;
} blender_result;

// In its Poisson mode if `spacing` is above 0.
blender_result run_blender(const fol_mesh_def *mesh, float density, float spacing);

#endif
