// The "stream" baseline: our own implementation of SparkEngine's method.
#ifndef BENCH_STREAM_H
#define BENCH_STREAM_H

#include "bench.h"

typedef struct stream_plant {
  float position[3], normal[3];
  float yaw, scale;
  uint32_t species;
  float distance;
  bool visible;
} stream_plant;

_Static_assert(sizeof(stream_plant) == 44, "the size of the original's record");

typedef struct stream_world {
  FOL_ARRAY(stream_plant) volumes[MOST_EXAMPLE_VOLUMES];
} stream_world;

// Returns how many plants it placed.
size_t stream_scatter(const example *rules, stream_world *world);

typedef struct stream_matrix {
  float rows[3][4];
  float wind_phase;
} stream_matrix;

// Returns how many matrices it wrote.
size_t stream_frame(const example *rules, stream_world *world, const double eye[3],
                    stream_matrix *matrices);

void free_stream(stream_world *world);

#endif
