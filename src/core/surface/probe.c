// Finding the ground at one point, through the rules' own interpolation.
#include "surface/probe.h"

#include "place/lanes.h"
#include "rules/ground.h"

bool fol_touch_heightfield(const fol_surface *surface, double x, double z, fol_touch *touch) {
  const fol_heightfield *field = &surface->field;
  const fol_ground *ground = &surface->ground;
  if (!(x >= field->min[0] && x < field->max[0] && z >= field->min[1] && z < field->max[1]))
    return false;
  double u = (x - field->min[0]) / field->cell_size[0],
         v = (z - field->min[1]) / field->cell_size[1];
  uint32_t column = FOL_MIN((uint32_t)u, ground->columns - 2),
           row = FOL_MIN((uint32_t)v, ground->rows - 2);
  float corners[4];
  double points[4][2];
  if (field->reader.read) fol_read_corners(&field->reader, &column, &row, 1, points, corners);
  for (size_t i = 0; !field->reader.read && i < 4; i++)
    corners[i] =
        ((const float *)ground->heights.at)[(row + i / 2) * ground->columns + column + i % 2];
  float_pair north = {corners[0], corners[1]}, south = {corners[2], corners[3]};
  *touch = (fol_touch){{x - surface->origin[0], 0, z - surface->origin[2]},
                       {0, 1, 0},
                       .solid = is_solid(north, south)};
  if (!touch->solid) return true;
  relief shape = interpolate(ground->interpolation, (int32_t)((column ^ row) & 1), north, south,
                             (float)(u - column), (float)(v - row));
  touch->point.y = shape.height;
  touch->normal = fol_normalize(
      (fol_vec3){-shape.rise_u * ground->samples_per_x, 1, -shape.rise_v * ground->samples_per_z});
  return true;
}

static fol_vec3 vector_of(triple parts) { return (fol_vec3){parts.x, parts.y, parts.z}; }

static facet facet_at(const fol_surface *surface, uint32_t triangle) {
  return facet_of(surface->ground, gather_words(surface->ground.triangles, 0, triangle));
}

fol_touch fol_touch_triangle(const fol_surface *surface, uint32_t triangle, double u, double v) {
  facet face = facet_at(surface, triangle);
  spot at = {.u = (float)u, .v = (float)v};
  fol_vec3 normal = vector_of(blend(face.normal, at));
  normal.y += 1e-12;
  return (fol_touch){fol_scale(vector_of(blend(face.position, at)), FOL_STEP),
                     fol_normalize(normal),
                     true,
                     triangle,
                     u,
                     v};
}

// In lattice steps. A vertical search looks for the highest hit, and the other for the nearest.
typedef struct search {
  const fol_surface *surface;
  fol_vec3 point;
  bool vertical, found;
  double best; // the squared distance, or minus the height
  uint32_t triangle;
  double u, v;
} search;

static void offer(search *it, uint32_t triangle, gradient corners, double u, double v) {
  fol_vec3 at =
      fol_add(vector_of(corners.first), fol_add(fol_scale(vector_of(corners.to_second), u),
                                                fol_scale(vector_of(corners.to_third), v)));
  fol_vec3 away = fol_sub(at, it->point);
  double score = it->vertical ? -at.y : fol_dot(away, away);
  if (score < it->best)
    *it = (search){it->surface, it->point, it->vertical, true, score, triangle, u, v};
}

static double share_along(fol_vec3 offset, fol_vec3 edge) {
  double share = fol_dot(offset, edge) / FOL_MAX(fol_dot(edge, edge), 1e-30);
  return FOL_CLAMP(share, 0, 1);
}

static void try_triangle(search *it, uint32_t triangle) {
  gradient corners =
      gradient_of(it->surface->ground, gather_words(it->surface->ground.triangles, 0, triangle), 0);
  fol_vec3 ab = vector_of(corners.to_second), ac = vector_of(corners.to_third);
  fol_vec3 offset = fol_sub(it->point, vector_of(corners.first)), face = fol_cross(ab, ac);
  fol_vec3 along = it->vertical ? (fol_vec3){0, 1, 0} : face;
  double area = fol_dot(face, along);
  if (area == 0) return;
  double u = fol_dot(fol_cross(offset, ac), along) / area,
         v = fol_dot(fol_cross(ab, offset), along) / area;
  if (u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9) {
    offer(it, triangle, corners, FOL_CLAMP(u, 0, 1), FOL_CLAMP(v, 0, 1));
  } else if (!it->vertical) {
    double across = share_along(fol_sub(offset, ab), fol_sub(ac, ab));
    offer(it, triangle, corners, share_along(offset, ab), 0);
    offer(it, triangle, corners, 0, share_along(offset, ac));
    offer(it, triangle, corners, 1 - across, across);
  }
}

static double best_in(const search *it, size_t node) {
  const fol_triangle_bounds *bounds = &it->surface->mesh.nodes[node].bounds;
  const double point[3] = {it->point.x, it->point.y, it->point.z};
  double square = 0;
  for (int axis = 0; axis < 3; axis += 1 + it->vertical) {
    double gap = FOL_MAX(bounds->min[axis] - point[axis], point[axis] - bounds->max[axis]);
    square += gap > 0 ? gap * gap : 0;
  }
  if (it->vertical) return square > 0 ? INFINITY : -bounds->max[1];
  return square;
}

static void descend(search *it, size_t node) {
  const fol_mesh *mesh = &it->surface->mesh;
  if (best_in(it, node) >= it->best) return;
  if (node < mesh->first_leaf) {
    size_t nearer = 2 * node + (best_in(it, 2 * node + 1) < best_in(it, 2 * node));
    descend(it, nearer);
    descend(it, nearer ^ 1);
    return;
  }
  uint32_t first = (uint32_t)(node - mesh->first_leaf) * FOL_LEAF_TRIANGLES;
  for (uint32_t i = first; i < FOL_MIN(first + FOL_LEAF_TRIANGLES, mesh->triangle_count); i++)
    try_triangle(it, i);
}

static bool run(search it, fol_touch *touch) {
  it.point = fol_scale(it.point, FOL_STEPS_PER_METRE);
  descend(&it, 1);
  if (it.found) *touch = fol_touch_triangle(it.surface, it.triangle, it.u, it.v);
  return it.found;
}

bool fol_highest_on_mesh(const fol_surface *surface, double x, double z, fol_touch *touch) {
  return run((search){surface, {x, 0, z}, true, .best = INFINITY}, touch);
}

bool fol_nearest_on_mesh(const fol_surface *surface, fol_vec3 point, double reach,
                         fol_touch *touch) {
  reach *= FOL_STEPS_PER_METRE;
  return run((search){surface, point, false, .best = reach * reach}, touch);
}
