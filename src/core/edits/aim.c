// Finding where a ray meets the ground, to aim a brush.
#include "surface/probe.h"
#include "world/world.h"

enum { HALVINGS = 40 };

// Far along a ray a step may be this share of the way, which is under a pixel of any picture.
#define FAR_STEP 2e-4

#define UP ((fol_vec3){0, 1, 0})

typedef struct ray {
  fol_vec3 from, along;
  fol_ground_hit *best;
} ray;

static fol_vec3 point_at(const ray *it, double distance) {
  return fol_add(it->from, fol_scale(it->along, distance));
}

static void offer(const ray *it, double distance, fol_vec3 normal, fol_surface_id surface) {
  if (!(distance >= 0 && distance <= it->best->distance)) return;
  fol_vec3 at = point_at(it, distance);
  *it->best = (fol_ground_hit){true, distance, {at.x, at.y, at.z}, .surface = surface};
  fol_store_floats(it->best->normal, fol_normalize(normal));
}

// The stretch of the ray that lies in a box, short of the best hit so far.
static bool clip(const ray *it, const double min[3], const double max[3], double span[2]) {
  const double from[3] = {it->from.x, it->from.y, it->from.z},
               along[3] = {it->along.x, it->along.y, it->along.z};
  span[0] = 0;
  span[1] = it->best->distance;
  for (int axis = 0; axis < 3; axis++) {
    if (min[axis] > max[axis]) return false;
    double step = along[axis] == 0 ? 1e-30 : along[axis];
    double low = (min[axis] - from[axis]) / step, high = (max[axis] - from[axis]) / step;
    span[0] = fmax(span[0], fmin(low, high));
    span[1] = fmin(span[1], fmax(low, high));
  }
  return span[0] <= span[1];
}

// NaN over a hole, or off the field.
static double height_over(const ray *it, const fol_surface *field, double distance) {
  fol_vec3 at = point_at(it, distance);
  fol_touch touch;
  if (!fol_touch_heightfield(field, at.x, at.z, &touch) || !touch.solid) return NAN;
  return at.y - field->origin[1] - touch.point.y;
}

static void meet_field(const ray *it, const fol_surface *surface, fol_surface_id id) {
  const fol_heightfield *field = &surface->field;
  const double inset = 1e-6, y = surface->origin[1];
  double span[2];
  if (!clip(it, (double[]){field->min[0] + inset, y - FOL_MAX_HEIGHT, field->min[1] + inset},
            (double[]){field->max[0] - inset, y + FOL_MAX_HEIGHT, field->max[1] - inset}, span))
    return;
  double step = 0.5 / (fabs(it->along.x) / field->cell_size[0] +
                       fabs(it->along.z) / field->cell_size[1] + 1e-30);
  double near = span[0], before = height_over(it, surface, near);
  while (near < span[1]) {
    double far = fmin(near + fmax(step, FAR_STEP * near), span[1]);
    double after = height_over(it, surface, far);
    if (before >= 0 && after <= 0) {
      for (int i = 0; i < HALVINGS; i++) {
        double middle = (near + far) / 2;
        *(height_over(it, surface, middle) > 0 ? &near : &far) = middle;
      }
      fol_touch touch = {.normal = UP};
      fol_touch_heightfield(surface, point_at(it, near).x, point_at(it, near).z, &touch);
      offer(it, near, touch.normal, id);
      return;
    }
    near = far;
    before = after;
  }
}

static void meet_triangle(const ray *it, const fol_surface *mesh, fol_surface_id id,
                          uint32_t triangle) {
  fol_vec3 first = fol_touch_triangle(mesh, triangle, 0, 0).point;
  fol_vec3 ab = fol_sub(fol_touch_triangle(mesh, triangle, 1, 0).point, first),
           ac = fol_sub(fol_touch_triangle(mesh, triangle, 0, 1).point, first);
  fol_vec3 offset = fol_sub(fol_sub(it->from, fol_vec3_of(mesh->origin)), first);
  fol_vec3 face = fol_cross(ab, ac);
  double area = fol_dot(face, it->along);
  if (area == 0) return;
  double u = fol_dot(fol_cross(offset, ac), it->along) / area,
         v = fol_dot(fol_cross(ab, offset), it->along) / area;
  if (u >= -1e-6 && v >= -1e-6 && u + v <= 1 + 1e-6)
    offer(it, -fol_dot(offset, face) / area, fol_scale(face, -area), id);
}

static void meet_mesh(const ray *it, const fol_surface *surface, fol_surface_id id, size_t node) {
  const fol_mesh *mesh = &surface->mesh;
  const fol_triangle_bounds *bounds = &mesh->nodes[node].bounds;
  double min[3], max[3], span[2];
  for (int axis = 0; axis < 3; axis++) {
    min[axis] = surface->origin[axis] + ((double)bounds->min[axis] - 1) * FOL_STEP;
    max[axis] = surface->origin[axis] + ((double)bounds->max[axis] + 1) * FOL_STEP;
  }
  if (!clip(it, min, max, span)) return;
  if (node < mesh->first_leaf) {
    meet_mesh(it, surface, id, 2 * node);
    meet_mesh(it, surface, id, 2 * node + 1);
    return;
  }
  uint32_t first = (uint32_t)(node - mesh->first_leaf) * FOL_LEAF_TRIANGLES;
  for (uint32_t i = first; i < FOL_MIN(first + FOL_LEAF_TRIANGLES, mesh->triangle_count); i++)
    meet_triangle(it, surface, id, i);
}

// In a world with no surfaces, the lowest plane has no edge.
static void meet_planes(const ray *it, const fol_world *world) {
  if (it->along.y >= 0) return;
  double lowest = INFINITY;
  for (size_t i = 0; i < world->volumes.entries.count; i++) {
    const fol_volume_def *volume = world->volumes.entries.items[i].thing;
    if (!volume->enabled) continue;
    lowest = fmin(lowest, volume->align_to_terrain ? 0 : volume->center[1]);
    double distance = (volume->center[1] - it->from.y) / it->along.y;
    fol_vec3 at = point_at(it, distance);
    if (!volume->align_to_terrain && fabs(at.x - volume->center[0]) <= volume->half_extents[0] &&
        fabs(at.z - volume->center[2]) <= volume->half_extents[2])
      offer(it, distance, UP, (fol_surface_id){0});
  }
  if (!world->surfaces.last_id)
    offer(it, ((isinf(lowest) ? 0 : lowest) - it->from.y) / it->along.y, UP, (fol_surface_id){0});
}

fol_ground_hit fol_find_ground(const fol_world *world, const double from[3],
                               const double direction[3], double max_distance) {
  fol_ground_hit best = {.distance = FOL_MIN(max_distance, FOL_MAX_SEARCH)};
  ray it = {fol_vec3_of(from), fol_normalize(fol_vec3_of(direction)), &best};
  if (!(fol_length(it.along) > 0 && isfinite(fol_length(it.from)))) return best;
  meet_planes(&it, world);
  for (size_t i = 0; i < world->surfaces.entries.count; i++) {
    const fol_entry *entry = &world->surfaces.entries.items[i];
    const fol_surface *surface = entry->thing;
    if (surface->kind == FOL_ON_MESH)
      meet_mesh(&it, surface, (fol_surface_id){entry->id}, 1);
    else
      meet_field(&it, surface, (fol_surface_id){entry->id});
  }
  return best;
}
