// Taking in a mesh: transforming its vertices, sorting its triangles by place, and bounding them.
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "surface/surface.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHARES = 32, SHARE_TRIANGLES = 1 << 14, MAX_BIN_BITS = 15, AXIS_BINS = 1024 };

typedef fol_mesh_vertex vertex;
typedef fol_mesh_triangle triangle;
typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));

// The part of each pass that one task does, and what it found.
typedef struct share {
  fol_vertex_findings vertices;
  uint32_t bad_triangle; // an index + 1
} share;

typedef struct intake {
  const fol_mesh_def *def;
  fol_surface *surface;
  fol_crew crew;
  fol_mesh_transform transform;
  vertex *vertices;
  triangle *triangles;
  float *areas;
  uint32_t share_count, bin_count;
  share shares[MAX_SHARES];
  float grid_min[3], grid_scale[3];
  uint16_t bin_bits[3][AXIS_BINS]; // what each axis adds to a bin's number
  uint16_t *bins;                  // of each triangle
  uint32_t *cursors;               // for each share and bin
} intake;

fol_mesh_def fol_default_mesh(const char *name) {
  return (fol_mesh_def){.name = name,
                        .position_stride = 3 * sizeof(float),
                        .normal_stride = 3 * sizeof(float),
                        .scale = {1, 1, 1}};
}

static bool check_mesh(const fol_mesh_def *def, fol_error *error) {
  if (!def->positions || !def->vertex_count)
    return fol_fail(error, FOL_INVALID, "positions", "the mesh has no positions");
  if (!def->indices || !def->triangle_count)
    return fol_fail(error, FOL_INVALID, "indices", "the mesh has no indices, and so no triangles");
  if (FOL_MAX(def->triangle_count, def->vertex_count) > FOL_MAX_TRIANGLES)
    return fol_fail(error, FOL_OVER_LIMIT, "triangle_count",
                    "triangle_count is %u and vertex_count %u, but the limit of each is %u",
                    def->triangle_count, def->vertex_count, FOL_MAX_TRIANGLES);
  for (int axis = 0; axis < 3; axis++)
    if (fabs(def->scale[axis]) < 1e-12)
      return fol_fail(error, FOL_INVALID, "scale", "scale is 0 along %c, which flattens the mesh",
                      "xyz"[axis]);
  return fol_check_range(error, "position_stride", (double)def->position_stride, 12, 1 << 20) &&
         (!def->normals ||
          fol_check_range(error, "normal_stride", (double)def->normal_stride, 12, 1 << 20)) &&

         fol_check_vector(error, "rotation", def->rotation, -1e6, 1e6) &&
         fol_check_vector(error, "scale", def->scale, -1e9, 1e9);
}

static fol_vec3 rotate(fol_vec3 v, const double degrees[3]) {
  double out[3] = {v.x, v.y, v.z};
  for (int axis = 0; axis < 3; axis++) {
    double sine = fol_sin_degrees(degrees[axis]), cosine = fol_cos_degrees(degrees[axis]);
    double a = out[(axis + 1) % 3], b = out[(axis + 2) % 3];
    out[(axis + 1) % 3] = a * cosine - b * sine;
    out[(axis + 2) % 3] = a * sine + b * cosine;
  }
  return fol_vec3_of(out);
}

static void set_transform(intake *job) {
  const fol_mesh_def *def = job->def;
  for (int axis = 0; axis < 3; axis++) {
    fol_vec3 turned = rotate((fol_vec3){axis == 0, axis == 1, axis == 2}, def->rotation);
    job->surface->mesh.axes[axis] = turned;
    job->transform.axes[axis] = fol_scale(turned, def->scale[axis] * FOL_STEPS_PER_METRE);
    job->transform.normal_axes[axis] = fol_scale(turned, 1 / def->scale[axis]);
  }
  float given[3];
  memcpy(given, def->positions, sizeof given);
  fol_vec3 first = fol_transform(job->transform.axes, given[0], given[1], given[2]);
  const double grain = 1024.0 * FOL_STEPS_PER_METRE;
  double anchor[3] = {first.x, first.y, first.z};
  for (int axis = 0; axis < 3; axis++) {
    anchor[axis] = trunc(anchor[axis] / grain) * grain;
    job->surface->mesh.anchor[axis] = anchor[axis] / FOL_STEPS_PER_METRE;
  }
  job->transform.anchor = fol_vec3_of(anchor);
}

static const fol_triangle_bounds no_bounds = {{INFINITY, INFINITY, INFINITY},
                                              {-INFINITY, -INFINITY, -INFINITY}};

static inline void enclose(fol_triangle_bounds *bounds, const float min[3], const float max[3]) {
  for (int axis = 0; axis < 3; axis++) {
    bounds->min[axis] = FOL_MIN(bounds->min[axis], min[axis]);
    bounds->max[axis] = FOL_MAX(bounds->max[axis], max[axis]);
  }
}

static uint32_t share_start(const intake *job, size_t index, uint32_t total) {
  return (uint32_t)((uint64_t)index * total / job->share_count);
}

static void transform_vertices(void *context, size_t index, uint32_t worker) {
  (void)worker;
  intake *job = context;
  uint32_t count = job->def->vertex_count;
  job->shares[index].vertices =
      job->crew.kernel->take_vertices(job->def, &job->transform, share_start(job, index, count),
                                      share_start(job, index + 1, count), job->vertices);
}

static bool check_vertices(const intake *job, fol_triangle_bounds *bounds, fol_error *error) {
  *bounds = no_bounds;
  for (uint32_t i = 0; i < job->share_count; i++) {
    const fol_vertex_findings *found = &job->shares[i].vertices;
    if (found->bad_position)
      return fol_fail(error, FOL_INVALID, "positions", "positions: vertex %u is NaN or infinite",
                      found->bad_position - 1);
    if (found->bad_normal)
      return fol_fail(error, FOL_INVALID, "normals", "normals: vertex %u is NaN or infinite",
                      found->bad_normal - 1);
    enclose(bounds, found->bounds.min, found->bounds.max);
  }
  for (int axis = 0; axis < 3; axis++) {
    double min = bounds->min[axis] / FOL_STEPS_PER_METRE;
    double max = bounds->max[axis] / FOL_STEPS_PER_METRE;
    if (max - min > FOL_MAX_MESH_EXTENT)
      return fol_fail(error, FOL_OVER_LIMIT, "scale",
                      "at this scale the mesh is %g m across, and the limit is %g", max - min,
                      FOL_MAX_MESH_EXTENT);
  }
  return true;
}

// Bins are a grid in Morton order, each bit of which halves the axis that is then the longest.
static void lay_out_bins(intake *job, const fol_triangle_bounds *bounds) {
  uint32_t bits = 0, halvings[3] = {0};
  while (bits < MAX_BIN_BITS && job->def->triangle_count >> bits > FOL_LEAF_TRIANGLES) bits++;
  job->bin_count = 1u << bits;
  float sides[3];
  for (int axis = 0; axis < 3; axis++) {
    sides[axis] = bounds->max[axis] - bounds->min[axis] + 1;
    job->grid_min[axis] = bounds->min[axis];
    job->grid_scale[axis] = (AXIS_BINS - 1) / sides[axis];
  }
  while (bits--) {
    int axis = sides[1] > sides[0];
    if (sides[2] > sides[axis]) axis = 2;
    sides[axis] /= 2;
    uint32_t half = AXIS_BINS >> ++halvings[axis];
    for (uint32_t i = 0; i < AXIS_BINS; i++)
      if (i & half) job->bin_bits[axis][i] |= (uint16_t)(1u << bits);
  }
}

static void bin_triangles(void *context, size_t index, uint32_t worker) {
  (void)worker;
  intake *job = context;
  const fol_mesh_def *def = job->def;
  uint32_t *counts = job->cursors + index * job->bin_count;
  memset(counts, 0, job->bin_count * sizeof *counts);
  // Copied, since any store might otherwise have changed them.
  const uint32_t *indices = def->indices, vertex_count = def->vertex_count;
  const uint32_t end = share_start(job, index + 1, def->triangle_count);
  const vertex *vertices = job->vertices;
  uint16_t *bins = job->bins;
  const four_floats min = {job->grid_min[0], job->grid_min[1], job->grid_min[2]},
                    scale = {job->grid_scale[0], job->grid_scale[1], job->grid_scale[2]};
  for (uint32_t i = share_start(job, index, def->triangle_count); i < end; i++) {
    const uint32_t *corners = indices + 3 * (size_t)i;
    if ((corners[0] >= vertex_count) | (corners[1] >= vertex_count) |
        (corners[2] >= vertex_count)) {
      job->shares[index].bad_triangle = i + 1;
      return;
    }
    four_floats position;
    memcpy(&position, vertices[corners[0]].position, sizeof position);
    four_ints at = __builtin_convertvector((position - min) * scale, four_ints);
    uint16_t bin = job->bin_bits[0][at[0]] | job->bin_bits[1][at[1]] | job->bin_bits[2][at[2]];
    bins[i] = bin;
    counts[bin]++;
  }
}

static void move_triangles(void *context, size_t index, uint32_t worker) {
  (void)worker;
  const intake *job = context;
  uint32_t *cursors = job->cursors + index * job->bin_count;
  uint32_t end = share_start(job, index + 1, job->def->triangle_count);
  for (uint32_t i = share_start(job, index, job->def->triangle_count); i < end; i++) {
    const uint32_t *corners = job->def->indices + 3 * (size_t)i;
    job->triangles[cursors[job->bins[i]]++] = (triangle){{corners[0], corners[1], corners[2]}, i};
  }
}

static bool sort_triangles(intake *job, fol_threads *threads, fol_error *error) {
  job->cursors = fol_allocate_large(job->crew.memory,
                                    (size_t)job->share_count * job->bin_count * sizeof(uint32_t));
  if (!job->cursors) return fol_fail_memory(error);
  fol_run_tasks(threads, job->share_count, SIZE_MAX, bin_triangles, job);
  for (uint32_t i = 0; i < job->share_count; i++)
    if (job->shares[i].bad_triangle)
      return fol_fail(error, FOL_INVALID, "indices",
                      "indices: triangle %u uses a vertex past the last of %u",
                      job->shares[i].bad_triangle - 1, job->def->vertex_count);
  uint32_t total = 0;
  for (uint32_t bin = 0; bin < job->bin_count; bin++)
    for (size_t i = 0; i < job->share_count; i++) {
      uint32_t *cursor = &job->cursors[i * job->bin_count + bin], count = *cursor;
      *cursor = total;
      total += count;
    }
  fol_run_tasks(threads, job->share_count, SIZE_MAX, move_triangles, job);
  return true;
}

// Exporters write a zero normal where they could compute none. It takes that of a triangle there.
static void mend_normals(const intake *job, double sign) {
  for (size_t i = 0; i < 3 * (size_t)job->def->triangle_count; i++) {
    const uint32_t *corners = job->def->indices + i / 3 * 3;
    float *normal = job->vertices[job->def->indices[i]].normal;
    if (fol_length(fol_vec3_of_floats(normal)) > 0) continue;
    fol_vec3 a = fol_vec3_of_floats(job->vertices[corners[0]].position);
    fol_vec3 face = fol_cross(fol_sub(fol_vec3_of_floats(job->vertices[corners[1]].position), a),
                              fol_sub(fol_vec3_of_floats(job->vertices[corners[2]].position), a));
    fol_store_floats(normal, fol_scale(fol_normalize(face), sign));
  }
}

fol_mesh_node fol_measure_triangles(const fol_kernel *kernel, const fol_ground *ground,
                                    uint32_t first, uint32_t count, float *new_areas) {
  fol_mesh_node node = {.bounds = kernel->measure(ground, first, count, new_areas)};
  // Summed here, in one order, because the total decides where cells are cut.
  const float *areas = ground->areas.at;
  for (uint32_t i = first; i < first + count; i++) {
    node.area += areas[i];
    node.real += areas[i] > 0;
  }
  return node;
}

static void measure_leaves(void *context, size_t index, uint32_t worker) {
  (void)worker;
  const intake *job = context;
  const fol_mesh *mesh = &job->surface->mesh;
  uint32_t leaves = (mesh->triangle_count - 1) / FOL_LEAF_TRIANGLES + 1;
  uint32_t end = share_start(job, index + 1, leaves);
  for (uint32_t leaf = share_start(job, index, leaves); leaf < end; leaf++) {
    uint32_t first = leaf * FOL_LEAF_TRIANGLES;
    uint32_t count = FOL_MIN(FOL_LEAF_TRIANGLES, mesh->triangle_count - first);
    mesh->nodes[mesh->first_leaf + leaf] =
        fol_measure_triangles(job->crew.kernel, &job->surface->ground, first, count, job->areas);
  }
}

static void build_tree(intake *job, fol_threads *threads) {
  const fol_mesh *mesh = &job->surface->mesh;
  for (uint32_t leaf = 0; leaf < mesh->first_leaf; leaf++)
    mesh->nodes[mesh->first_leaf + leaf] = (fol_mesh_node){.bounds = no_bounds};
  memset(job->areas + mesh->triangle_count, 0, FOL_PADDING * sizeof(float));
  fol_run_tasks(threads, job->share_count, SIZE_MAX, measure_leaves, job);
  for (size_t index = mesh->first_leaf - 1; index >= 1; index--) {
    fol_mesh_node node = mesh->nodes[2 * index], other = mesh->nodes[2 * index + 1];
    enclose(&node.bounds, other.bounds.min, other.bounds.max);
    node.area += other.area;
    node.real += other.real;
    mesh->nodes[index] = node;
  }
}

static bool allocate_mesh(intake *job) {
  fol_mesh *mesh = &job->surface->mesh;
  mesh->vertex_count = job->def->vertex_count;
  mesh->triangle_count = job->def->triangle_count;
  mesh->first_leaf = 1;
  while (mesh->first_leaf * FOL_LEAF_TRIANGLES < mesh->triangle_count) mesh->first_leaf *= 2;
  size_t area_count = (size_t)mesh->triangle_count + FOL_PADDING;
  mesh->memory = fol_allocate_large(
      job->crew.memory, mesh->vertex_count * sizeof(vertex) +
                            mesh->triangle_count * sizeof(triangle) + area_count * sizeof(float) +
                            2 * sizeof(fol_mesh_node) * mesh->first_leaf);
  if (!mesh->memory) return false;
  job->vertices = mesh->memory;
  job->triangles = (triangle *)(job->vertices + mesh->vertex_count);
  job->areas = (float *)(job->triangles + mesh->triangle_count);
  job->bins = (uint16_t *)job->areas; // no longer needed when the areas are written
  mesh->nodes = (fol_mesh_node *)(job->areas + area_count);
  job->surface->ground = (fol_ground){.vertices = {.at = job->vertices},
                                      .triangles = {.at = job->triangles},
                                      .areas = {.at = job->areas}};
  return true;
}

bool fol_build_mesh(fol_surface *surface, const fol_mesh_def *def, fol_crew crew,
                    fol_error *error) {
  if (!check_mesh(def, error)) return false;
  intake job = {.def = def, .surface = surface, .crew = crew};
  job.share_count = FOL_MIN(def->triangle_count / SHARE_TRIANGLES + 1, crew.thread_count);
  job.share_count = FOL_MIN(job.share_count, MAX_SHARES);
  if (!allocate_mesh(&job)) return fol_fail_memory(error);
  surface->kind = FOL_ON_MESH;
  set_transform(&job);
  fol_run_tasks(crew.threads, job.share_count, SIZE_MAX, transform_vertices, &job);
  fol_triangle_bounds bounds;
  if (!check_vertices(&job, &bounds, error)) return false;
  lay_out_bins(&job, &bounds);
  bool sorted = sort_triangles(&job, crew.threads, error);
  fol_release(job.cursors);
  if (!sorted) return false;

  float sign = def->scale[0] * def->scale[1] * def->scale[2] < 0 ? -1.0f : 1.0f;
  if (!def->normals) surface->ground.flat_sign = sign;
  bool lacks_normals = false;
  for (uint32_t i = 0; i < job.share_count; i++)
    lacks_normals |= job.shares[i].vertices.lacks_normals;
  if (lacks_normals) mend_normals(&job, sign);
  build_tree(&job, crew.threads);
  return fol_position_mesh(surface, def->position, error);
}

bool fol_position_mesh(fol_surface *surface, const double position[3], fol_error *error) {
  if (!fol_check_vector(error, "position", position, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE))
    return false;
  const fol_triangle_bounds *bounds = &surface->mesh.nodes[1].bounds;
  double origin[3];
  for (int axis = 0; axis < 3; axis++) {
    origin[axis] = position[axis] + surface->mesh.anchor[axis];
    if (origin[axis] + bounds->min[axis] * FOL_STEP < -FOL_MAX_COORDINATE ||
        origin[axis] + bounds->max[axis] * FOL_STEP > FOL_MAX_COORDINATE)
      return fol_fail(error, FOL_OVER_LIMIT, "position",
                      "at this position the mesh reaches past %g m", FOL_MAX_COORDINATE);
  }
  memcpy(surface->origin, origin, sizeof origin);
  return true;
}

bool fol_find_triangle(fol_memory *memory, fol_mesh *mesh, const fol_ground *ground,
                       uint32_t number, uint32_t *place) {
  if (!mesh->sorted_place) {
    uint32_t *table = fol_allocate_large(memory, mesh->triangle_count * sizeof *table),
             *none = NULL;
    if (!table) return false;
    const triangle *triangles = ground->triangles.at;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) table[triangles[i].number] = i;
    // Finders on several threads may get here at once.
    if (!atomic_compare_exchange_strong(&mesh->sorted_place, &none, table)) fol_release(table);
  }
  *place = mesh->sorted_place[number];
  return true;
}
