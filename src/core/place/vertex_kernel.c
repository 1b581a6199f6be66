// Transforming a mesh's vertices, in strips that a compiler can do a vector at a time. Compiled
// once for each value of FOL_LANES.
#include "place/vertex_kernel.h"

#include "place/lanes.h"

#include <float.h>

enum { STRIP = 64 };

// Three floats for each vertex, as the caller has them, and then as they come out.
typedef struct strip {
  float given[STRIP][3], made[3][STRIP];
  double squares[STRIP];
} strip;

// A short strip is filled up with its last vertex.
static void read_strip(const float *array, size_t stride, size_t first, size_t count, strip *its) {
  if (stride == sizeof *its->given && count == STRIP) {
    memcpy(its->given, (const char *)array + first * stride, sizeof its->given);
    return;
  }
  for (size_t i = 0; i < STRIP; i++)
    memcpy(its->given[i], (const char *)array + (first + FOL_MIN(i, count - 1)) * stride,
           sizeof *its->given);
}

// Returns the first whose square is not within some limits, or STRIP.
static uint32_t first_outside(const strip *its, double above, double most) {
  int64_t sound = 0;
  for (size_t i = 0; i < STRIP; i++)
    sound += ((its->squares[i] > above) & (its->squares[i] <= most)) ? 1 : 0;
  uint32_t first = sound == STRIP ? STRIP : 0;
  while (first < STRIP && its->squares[first] > above && its->squares[first] <= most) first++;
  return first;
}

static void transform_positions(fol_mesh_transform how, strip *its) {
  for (size_t i = 0; i < STRIP; i++) {
    const float *given = its->given[i];
    fol_vec3 position = fol_sub(fol_transform(how.axes, given[0], given[1], given[2]), how.anchor);
    its->squares[i] = fol_dot(position, position);
    its->made[0][i] = (float)position.x;
    its->made[1][i] = (float)position.y;
    its->made[2][i] = (float)position.z;
  }
}

static void transform_normals(fol_mesh_transform how, strip *its) {
  for (size_t i = 0; i < STRIP; i++) {
    const float *given = its->given[i];
    fol_vec3 normal = fol_transform(how.normal_axes, given[0], given[1], given[2]);
    its->squares[i] = fol_dot(normal, normal);
    normal = fol_scale(normal, 1 / sqrt(its->squares[i]));
    its->made[0][i] = (float)normal.x;
    its->made[1][i] = (float)normal.y;
    its->made[2][i] = (float)normal.z;
  }
}

static void check_normals(strip *its, uint32_t first, fol_vertex_findings *found) {
  for (uint32_t i = first_outside(its, 1e-60, DBL_MAX); i < STRIP; i++) {
    if (its->squares[i] <= 1e-60) {
      its->made[0][i] = its->made[1][i] = its->made[2][i] = 0;
      found->lacks_normals = true;
    } else if (!(its->squares[i] <= DBL_MAX) && !found->bad_normal) {
      found->bad_normal = first + i + 1;
    }
  }
}

RULE words row_at(const strip *its, uint32_t first) {
  return (words){load_uints(its->made[0] + first), load_uints(its->made[1] + first),
                 load_uints(its->made[2] + first), all_uints(0)};
}

fol_vertex_findings FOR_LANES(fol_take_vertices)(const fol_mesh_def *def,
                                                 const fol_mesh_transform *how, uint32_t first,
                                                 uint32_t end, fol_mesh_vertex *out) {
  fol_vertex_findings found = {0};
  strip positions, normals = {0};
  float low[3][STRIP], high[3][STRIP];
  for (size_t i = 0; i < 3 * (size_t)STRIP; i++)
    high[i % 3][i / 3] = -(low[i % 3][i / 3] = INFINITY);
  for (; first < end && !found.bad_position; first += STRIP) {
    uint32_t count = FOL_MIN(end - first, STRIP);
    read_strip(def->positions, def->position_stride, first, count, &positions);
    transform_positions(*how, &positions);
    uint32_t bad = first_outside(&positions, -1, 1e60);
    if (bad < STRIP) found.bad_position = first + bad + 1;
    for (size_t axis = 0; axis < 3; axis++)
      for (size_t i = 0; i < STRIP; i++) {
        low[axis][i] = FOL_MIN(low[axis][i], positions.made[axis][i]);
        high[axis][i] = FOL_MAX(high[axis][i], positions.made[axis][i]);
      }
    if (def->normals) {
      read_strip(def->normals, def->normal_stride, first, count, &normals);
      transform_normals(*how, &normals);
      check_normals(&normals, first, &found);
    }
    for (uint32_t i = 0; i < count; i += FOL_LANES) {
      const words rows[4] = {row_at(&positions, i), row_at(&normals, i)};
      store_structs((char *)(out + first + i), rows, sizeof *out, count - i);
    }
  }
  for (size_t axis = 0; axis < 3; axis++) {
    for (size_t i = 1; i < STRIP; i++) {
      low[axis][0] = FOL_MIN(low[axis][0], low[axis][i]);
      high[axis][0] = FOL_MAX(high[axis][0], high[axis][i]);
    }
    found.bounds.min[axis] = low[axis][0];
    found.bounds.max[axis] = high[axis][0];
  }
  return found;
}
