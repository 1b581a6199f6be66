// The plane of a triangle.
#ifndef FOLIAGE_MODEL_FACE_H
#define FOLIAGE_MODEL_FACE_H

#include "base/maths.h"
#include "foliage/foliage.h"

// Its normal, as long as its area.
static inline fol_vec3 fol_get_face(const fol_vertex *vertices, const uint32_t corners[3]) {
  fol_vec3 first = fol_vec3_of_floats(vertices[corners[0]].position);
  return fol_scale(fol_cross(fol_sub(fol_vec3_of_floats(vertices[corners[1]].position), first),
                             fol_sub(fol_vec3_of_floats(vertices[corners[2]].position), first)),
                   0.5);
}

// Gives three vertices the normal of their triangle.
static inline void fol_flatten_corners(fol_vertex corners[3]) {
  fol_vec3 normal = fol_get_face(corners, (uint32_t[]){0, 1, 2});
  normal = fol_length(normal) > 0 ? fol_normalize(normal) : (fol_vec3){0, 1, 0};
  for (int i = 0; i < 3; i++) fol_store_floats(corners[i].normal, normal);
}

#endif
