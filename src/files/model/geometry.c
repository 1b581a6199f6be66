// Gathering the triangles of imported meshes into one pair of arrays.
#include "model/geometry.h"

#include "base/error.h"
#include "model/face.h"

#include <stdlib.h>

#define FURTHEST 1e8 // metres

typedef struct source {
  const struct aiMesh *mesh;
  const fol_uv_map *uv_map;
  fol_vec3 axes[3], origin; // the node's transform
  fol_vec3 normal_axes[3];  // its inverse transpose, but for a positive factor
  bool mirrored;
  uint32_t *copies; // for each of the mesh's vertices, 1 + the index of our copy, or 0
} source;

static source describe(const fol_mesh_use *instance, const fol_uv_map *uv_map) {
  const struct aiMatrix4x4 *m = &instance->transform;
  source from = {.mesh = instance->mesh,
                 .uv_map = uv_map,
                 .axes = {{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}},
                 .origin = {m->a4, m->b4, m->c4}};
  from.mirrored = fol_dot(from.axes[0], fol_cross(from.axes[1], from.axes[2])) < 0;
  for (int i = 0; i < 3; i++)
    from.normal_axes[i] = fol_scale(fol_cross(from.axes[(i + 1) % 3], from.axes[(i + 2) % 3]),
                                    from.mirrored ? -1 : 1);
  return from;
}

static fol_vec3 combine(const fol_vec3 axes[3], struct aiVector3D v) {
  return fol_add(fol_add(fol_scale(axes[0], v.x), fol_scale(axes[1], v.y)),
                 fol_scale(axes[2], v.z));
}

static fol_vertex make_vertex(const source *from, unsigned index) {
  const struct aiMesh *mesh = from->mesh;
  fol_vertex vertex = {.color = {1, 1, 1}};
  fol_store_floats(vertex.position,
                   fol_add(combine(from->axes, mesh->mVertices[index]), from->origin));
  if (mesh->mNormals)
    fol_store_floats(vertex.normal,
                     fol_normalize(combine(from->normal_axes, mesh->mNormals[index])));
  if (mesh->mColors[0]) {
    struct aiColor4D color = mesh->mColors[0][index];
    fol_store_floats(vertex.color, (fol_vec3){color.r, color.g, color.b});
  }
  const struct aiVector3D *uvs = mesh->mTextureCoords[from->uv_map->channel];
  for (int i = 0; uvs && i < 2; i++) {
    const float *row = from->uv_map->matrix[i];
    vertex.uv[i] = row[0] * uvs[index].x + row[1] * (1 - uvs[index].y) + row[2]; // assimp's v is up
  }
  return vertex;
}

static bool is_unit(const float v[3]) { return fabs(fol_length(fol_vec3_of_floats(v)) - 1) < 0.01; }

static bool append_triangle(fol_geometry *geometry, const source *from, const unsigned face[3],
                            fol_error *error) {
  unsigned order[3] = {face[0], face[from->mirrored ? 2 : 1], face[from->mirrored ? 1 : 2]};
  fol_vertex corners[3];
  bool flat = false;
  for (int i = 0; i < 3; i++) {
    if (order[i] >= from->mesh->mNumVertices)
      return fol_fail(error, FOL_INVALID, NULL, "a face names a vertex that does not exist");
    corners[i] = make_vertex(from, order[i]);
    if (!isfinite(fol_length(fol_vec3_of_floats(corners[i].position))))
      return fol_fail(error, FOL_INVALID, NULL, "a vertex's position is not a finite number");
    if (fol_length(fol_vec3_of_floats(corners[i].position)) > FURTHEST)
      return fol_fail(error, FOL_OVER_LIMIT, NULL, "a vertex is over %g m from the origin",
                      FURTHEST);
    for (int k = 0; k < 2; k++) // exporters leave these for coordinates that nothing uses
      if (!isfinite(corners[i].uv[k])) corners[i].uv[k] = 0;
    flat = flat || !(geometry->without_normals || is_unit(corners[i].normal));
  }
  if (flat) fol_flatten_corners(corners);
  for (int i = 0; i < 3; i++) {
    uint32_t unshared = 0, *copy = flat ? &unshared : &from->copies[order[i]];
    if (!*copy) {
      if (!fol_push(&geometry->vertices, corners[i])) return fol_fail_memory(error);
      const struct aiColor4D *colors = from->mesh->mColors[0];
      if (geometry->with_alphas && !fol_push(&geometry->alphas, colors ? colors[order[i]].a : 1))
        return fol_fail_memory(error);
      *copy = (uint32_t)geometry->vertices.count;
    }
    if (!fol_push(&geometry->indices, *copy - 1)) return fol_fail_memory(error);
  }
  return true;
}

bool fol_append_instance(fol_geometry *geometry, const fol_mesh_use *instance,
                         const fol_uv_map *uv_map, fol_error *error) {
  const struct aiMesh *mesh = instance->mesh;
  if (!mesh->mVertices || !mesh->mNumVertices) return true;
  source from = describe(instance, uv_map);
  from.copies = calloc(mesh->mNumVertices, sizeof *from.copies);
  if (!from.copies) return fol_fail_memory(error);
  bool ok = true;
  for (unsigned i = 0; ok && i < mesh->mNumFaces; i++)
    if (mesh->mFaces[i].mNumIndices == 3)
      ok = append_triangle(geometry, &from, mesh->mFaces[i].mIndices, error);
  free(from.copies);
  return ok;
}

bool fol_check_geometry(const fol_geometry *geometry, fol_error *error) {
  return geometry->indices.count || fol_fail(error, FOL_INVALID, NULL, "it has no triangles");
}
