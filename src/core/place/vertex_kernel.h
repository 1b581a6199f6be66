// Bringing a mesh's vertices onto the lattice, compiled for one width of vector.
#ifndef FOLIAGE_PLACE_VERTEX_KERNEL_H
#define FOLIAGE_PLACE_VERTEX_KERNEL_H

#include "base/maths.h"
#include "foliage/foliage.h"

typedef struct fol_mesh_vertex {
  float position[4]; // lattice steps from the surface's origin
  float normal[4];
} fol_mesh_vertex;

typedef struct fol_triangle_bounds {
  float min[3], max[3]; // lattice steps
} fol_triangle_bounds;

typedef struct fol_mesh_transform {
  fol_vec3 axes[3], normal_axes[3]; // where the mesh's x, y and z go
  fol_vec3 anchor;                  // keeps floats small in a mesh that lies far from its origin
} fol_mesh_transform;

static inline fol_vec3 fol_transform(const fol_vec3 axes[3], float x, float y, float z) {
  return fol_add(fol_add(fol_scale(axes[0], x), fol_scale(axes[1], y)), fol_scale(axes[2], z));
}

typedef struct fol_vertex_findings {
  fol_triangle_bounds bounds;
  uint32_t bad_position, bad_normal; // the first that is no number, + 1
  bool lacks_normals;                // whether any has no length, and is left at 0
} fol_vertex_findings;

// Writes the vertices from `first` up to `end`, each at its own index.
typedef fol_vertex_findings fol_vertex_kernel(const fol_mesh_def *def,
                                              const fol_mesh_transform *how, uint32_t first,
                                              uint32_t end, fol_mesh_vertex *out);

fol_vertex_kernel fol_take_vertices_1, fol_take_vertices_4, fol_take_vertices_8,
    fol_take_vertices_16;

#endif
