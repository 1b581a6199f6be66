// Finding the ground at one point, for edits and explanations.
#ifndef FOLIAGE_SURFACE_PROBE_H
#define FOLIAGE_SURFACE_PROBE_H

#include "surface/surface.h"

typedef struct fol_touch {
  fol_vec3 point;  // metres from the origin of the surface's lattice
  fol_vec3 normal; // unit length
  bool solid;
  uint32_t triangle; // where a mesh keeps it
  double u, v;       // the weights of its second and third corners
} fol_touch;

// Each returns false if it finds no ground. The first takes world coordinates, and the others
// metres from the origin of the mesh's lattice.
bool fol_touch_heightfield(const fol_surface *surface, double x, double z, fol_touch *touch);
bool fol_highest_on_mesh(const fol_surface *surface, double x, double z, fol_touch *touch);
bool fol_nearest_on_mesh(const fol_surface *surface, fol_vec3 point, double reach,
                         fol_touch *touch);

fol_touch fol_touch_triangle(const fol_surface *surface, uint32_t triangle, double u, double v);

#endif
