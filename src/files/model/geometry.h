// Gathering the triangles of imported meshes into one pair of arrays.
#ifndef FOLIAGE_MODEL_GEOMETRY_H
#define FOLIAGE_MODEL_GEOMETRY_H

#include "model/import.h"

// Which of a mesh's texture coordinates a material uses, and how they become ours.
typedef struct fol_uv_map {
  unsigned channel;
  float matrix[2][3]; // times (u, v, 1), where (0, 0) is the top left corner
} fol_uv_map;

// Starts zeroed; free() the items of the arrays.
typedef struct fol_geometry {
  FOL_ARRAY(fol_vertex) vertices;
  FOL_ARRAY(uint32_t) indices;
  bool without_normals; // otherwise a triangle that lacks normals gets its face's
  bool with_alphas;
  FOL_ARRAY(float) alphas; // of the vertices' colours, if asked for
} fol_geometry;

// Leaves out points and lines, and turns a mirrored mesh's triangles to face outwards again.
bool fol_append_instance(fol_geometry *geometry, const fol_mesh_use *instance,
                         const fol_uv_map *uv_map, fol_error *error);

// Fails if there are no triangles.
bool fol_check_geometry(const fol_geometry *geometry, fol_error *error);

#endif
