// Cutting heightfields, meshes and the bare plane into pieces of triangles.
#include "export/ground.h"

#include "export/tile.h"
#include "read/scatter.h"
#include "world/world.h"

#include <stdlib.h>

// A piece is a square of a heightfield's cells, or a run of a mesh's triangles.
enum { SIDE = 128, RUN = 16384, MOST_VERTICES = 3 * RUN, MOST_INDICES = 6 * SIDE * SIDE };

typedef struct cutter {
  fol_exporter *job;
  fol_ground_visitor *visit;
  fol_ground_piece piece;
  fol_part part;
  fol_map places; // of the surface's vertices in the piece
} cutter;

static fol_vec3 origin_of(const cutter *cut) { return fol_vec3_of(cut->piece.origin); }

// Adds a corner of a triangle. Returns its vertex if that is new, for the caller to finish.
static fol_vertex *add_corner(cutter *cut, uint64_t key, fol_vec3 at) {
  fol_model *model = &cut->piece.model;
  if (!model->index_count)
    memcpy(cut->piece.origin, (double[]){rint(at.x), rint(at.y), rint(at.z)}, sizeof at);
  uint32_t place = fol_map_get(&cut->places, key);
  model->indices[model->index_count++] = place == FOL_ABSENT ? model->vertex_count : place;
  if (place != FOL_ABSENT) return NULL;
  fol_map_put(&cut->places, key, model->vertex_count);
  fol_vertex *vertex = &model->vertices[model->vertex_count++];
  *vertex = (fol_vertex){.normal = {0, 1, 0}, .color = {1, 1, 1}};
  fol_store_floats(vertex->position, fol_sub(at, origin_of(cut)));
  return vertex;
}

static void set_normal(fol_vertex *vertex, fol_vec3 normal) {
  if (fol_length(normal) > 0) fol_store_floats(vertex->normal, fol_normalize(normal));
}

// Stretched from above over a region, north at the top.
static void set_uv(fol_vertex *vertex, fol_region over, fol_vec3 at) {
  vertex->uv[0] = (float)((at.x - over.min_x) / (over.max_x - over.min_x));
  vertex->uv[1] = (float)((at.z - over.min_z) / (over.max_z - over.min_z));
}

static bool finish_piece(cutter *cut) {
  fol_model *model = &cut->piece.model;
  cut->part.index_count = model->index_count;
  if (!model->index_count) return true;
  bool ok = cut->visit(cut->job, &cut->piece) && fol_may_go_on(cut->job);
  model->index_count = model->vertex_count = 0;
  fol_clear_map(&cut->places);
  return ok;
}

// ---- Heightfields

// NaN for a hole, and off the edge.
static double height_at(const fol_ground *ground, uint32_t column, uint32_t row) {
  if (column >= ground->columns || row >= ground->rows) return NAN;
  float height = ITEM(float, ground->heights, (size_t)row * ground->columns + column);
  return fabsf(height) <= FOL_MAX_HEIGHT ? height : NAN;
}

// A corner of a cell has a neighbour on at least one side.
static double rise(double before, double here, double after) {
  if (isnan(before)) return after - here;
  return isnan(after) ? here - before : (after - before) / 2;
}

static void add_sample(cutter *cut, const fol_surface *surface, uint32_t column, uint32_t row) {
  const fol_ground *ground = &surface->ground;
  const fol_heightfield *field = &surface->field;
  double here = height_at(ground, column, row);
  fol_vec3 at = {field->min[0] + column * field->cell_size[0], surface->origin[1] + here,
                 field->min[1] + row * field->cell_size[1]};
  fol_vertex *vertex = add_corner(cut, (uint64_t)row << 32 | column, at);
  if (!vertex) return;
  double east = rise(height_at(ground, column - 1, row), here, height_at(ground, column + 1, row));
  double south = rise(height_at(ground, column, row - 1), here, height_at(ground, column, row + 1));
  set_normal(vertex, (fol_vec3){-east / field->cell_size[0], 1, -south / field->cell_size[1]});
  set_uv(vertex, (fol_region){field->min[0], field->min[1], field->max[0], field->max[1]}, at);
}

// The corners of a square's two triangles, for each diagonal. Bit 0 is east, and bit 1 south.
static const uint8_t nw_se[6] = {0, 2, 3, 0, 3, 1}, ne_sw[6] = {0, 2, 1, 1, 2, 3};

static void add_cell(cutter *cut, const fol_surface *surface, uint32_t column, uint32_t row) {
  for (uint32_t corner = 0; corner < 4; corner++)
    if (isnan(height_at(&surface->ground, column + corner % 2, row + corner / 2))) return;
  uint32_t how = surface->ground.interpolation;
  const uint8_t *corners =
      how == FOL_DIAGONAL_NE_SW || (how == FOL_ALTERNATING && (column + row) % 2) ? ne_sw : nw_se;
  for (int i = 0; i < 6; i++)
    add_sample(cut, surface, column + corners[i] % 2u, row + corners[i] / 2u);
}

// The first cell whose middle is not before an edge.
static uint32_t cell_from(const fol_surface *surface, int axis, double edge) {
  double cell = ceil((edge - surface->field.min[axis]) / surface->field.cell_size[axis] - 0.5);
  uint32_t samples = axis ? surface->ground.rows : surface->ground.columns;
  return (uint32_t)FOL_CLAMP(cell, 0, samples - 1);
}

static bool cut_heightfield(cutter *cut, const fol_surface *surface, fol_region region) {
  if (surface->field.reader.read)
    return fol_fail(cut->job->error, FOL_INVALID, "ground",
                    "surface '%s' is read through a callback, and cannot be exported",
                    surface->name);
  uint32_t east = cell_from(surface, 0, region.max_x), south = cell_from(surface, 1, region.max_z);
  for (uint32_t top = cell_from(surface, 1, region.min_z); top < south; top += SIDE)
    for (uint32_t left = cell_from(surface, 0, region.min_x); left < east; left += SIDE) {
      for (uint32_t row = top; row < FOL_MIN(top + SIDE, south); row++)
        for (uint32_t column = left; column < FOL_MIN(left + SIDE, east); column++)
          add_cell(cut, surface, column, row);
      if (!finish_piece(cut)) return false;
    }
  return true;
}

// ---- Meshes

static void add_triangle(cutter *cut, const fol_surface *surface, uint32_t index, fol_region region,
                         fol_region whole) {
  const fol_ground *ground = &surface->ground;
  const uint32_t *corners = ITEM(fol_mesh_triangle, ground->triangles, index).corners;
  fol_vec3 at[3], normals[3], middle = {0}, outward = {0};
  for (int i = 0; i < 3; i++) {
    const fol_mesh_vertex *vertex = &ITEM(fol_mesh_vertex, ground->vertices, corners[i]);
    at[i] = fol_add(fol_vec3_of(surface->origin),
                    fol_scale(fol_vec3_of_floats(vertex->position), FOL_STEP));
    normals[i] = fol_vec3_of_floats(vertex->normal);
    middle = fol_add(middle, fol_scale(at[i], 1.0 / 3));
    outward = fol_add(outward, normals[i]);
  }
  if (ITEM(float, ground->areas, index) == 0 || middle.x < region.min_x ||
      middle.x >= region.max_x || middle.z < region.min_z || middle.z >= region.max_z)
    return;
  fol_vec3 face = fol_cross(fol_sub(at[1], at[0]), fol_sub(at[2], at[0]));
  bool flat = ground->flat_sign != 0;
  if (flat) outward = fol_scale(face, ground->flat_sign);
  bool mirrored = fol_dot(face, outward) < 0;
  for (uint32_t turn = 0; turn < 3; turn++) {
    uint32_t i = mirrored ? 2 - turn : turn;
    fol_vertex *vertex = add_corner(cut, flat ? 3 * (uint64_t)index + i : corners[i], at[i]);
    if (!vertex) continue;
    set_normal(vertex, flat ? outward : normals[i]);
    set_uv(vertex, whole, at[i]);
  }
}

static bool cut_mesh(cutter *cut, const fol_surface *surface, fol_region region) {
  fol_box box = fol_box_of_triangles(&surface->mesh.nodes[1].bounds);
  fol_region whole =
      fol_move_region(fol_region_of_box(&box), surface->origin[0], surface->origin[2]);
  for (uint32_t i = 0; i < surface->mesh.triangle_count; i++) {
    add_triangle(cut, surface, i, region, whole);
    if (cut->piece.model.index_count == 3 * RUN && !finish_piece(cut)) return false;
  }
  return finish_piece(cut);
}

// ---- All of them

// The plane has no edge, so it is cut to where plants may grow.
static bool cut_plane(cutter *cut, fol_region region) {
  fol_region whole;
  if (!fol_find_extent(cut->job->world, fol_everywhere(), &whole, cut->job->error)) return false;
  if (!fol_regions_meet(whole, region)) return true;
  fol_region part = fol_clip_region(whole, region);
  cut->piece.surface = "plane";
  for (int i = 0; i < 6; i++) {
    fol_vec3 at = {nw_se[i] % 2 ? part.max_x : part.min_x, 0,
                   nw_se[i] / 2 ? part.max_z : part.min_z};
    fol_vertex *vertex = add_corner(cut, nw_se[i], at);
    if (vertex) set_uv(vertex, whole, at);
  }
  return finish_piece(cut);
}

static bool cut_surfaces(cutter *cut) {
  const fol_registry *surfaces = &cut->job->world->surfaces;
  fol_region region = cut->job->def->region;
  if (!surfaces->last_id) return cut_plane(cut, region);
  for (size_t i = 0; i < surfaces->entries.count; i++) {
    const fol_surface *surface = surfaces->entries.items[i].thing;
    cut->piece.surface = surface->name;
    if (!(surface->kind == FOL_ON_MESH ? cut_mesh : cut_heightfield)(cut, surface, region))
      return false;
  }
  return true;
}

bool fol_visit_ground(fol_exporter *job, fol_ground_visitor *visit) {
  if (!job->def->ground) return true;
  cutter cut = {.job = job, .visit = visit, .part.material = fol_ground_material()};
  fol_model *model = &cut.piece.model;
  *model = (fol_model){.vertices = malloc(MOST_VERTICES * sizeof(fol_vertex)),
                       .indices = malloc(MOST_INDICES * sizeof(uint32_t)),
                       .parts = &cut.part,
                       .part_count = 1};
  bool ready = model->vertices && model->indices &&
               fol_fit_map(job->world->crew.memory, &cut.places, MOST_VERTICES);
  bool ok = ready ? cut_surfaces(&cut) : fol_fail_memory(job->error);
  free(model->vertices);
  free(model->indices);
  fol_release(cut.places.entries);
  return ok;
}
