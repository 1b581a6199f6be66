// Ground for tests and benchmarks to grow plants on.
#ifndef TESTS_SUPPORT_GROUNDS_H
#define TESTS_SUPPORT_GROUNDS_H

#include "foliage/foliage.h"

typedef double height_function(double x, double z);

// Rolling hills, up to about 35° steep.
double hills(double x, double z);
double flat(double x, double z);

// Samples about the origin, in memory that free_heightfield() frees.
fol_heightfield_def sample_heightfield(const char *name, height_function *height, uint32_t columns,
                                       uint32_t rows, double cell_size);
void free_heightfield(fol_heightfield_def *field);

// The same field, with its samples read through a callback. `field` must outlive it.
fol_heightfield_def read_through_callback(fol_heightfield_def *field);

// A square about the origin of 2 × quads² triangles, row by row, with smooth normals.
fol_mesh_def sample_mesh(const char *name, height_function *height, uint32_t quads, double side);
void free_mesh(fol_mesh_def *mesh);

// Ends the program when memory runs out.
void *allocate(size_t count, size_t size);

#endif
