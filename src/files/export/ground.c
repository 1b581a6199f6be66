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
  // The places in the piece of a mesh's vertices, and of a heightfield's samples.
  fol_map places;
  uint32_t grid[SIDE + 1][SIDE + 1];
} cutter;

static fol_vec3 origin_of(const cutter *cut) { return fol_vec3_of(cut->piece.origin); }

// Adds a corner of a triangle, and notes its place. Returns its vertex if it had none, for the
// caller to finish.
static fol_vertex *add_corner(cutter *cut, uint32_t *place, fol_vec3 at) {
  fol_model *model = &cut->piece.model;
  if (!model->index_count)
    memcpy(cut->piece.origin, (double[]){rint(at.x), rint(at.y), rint(at.z)}, sizeof at);
  bool known = *place != FOL_ABSENT;
  if (!known) *place = model->vertex_count;
  model->indices[model->index_count++] = *place;
  if (known) return NULL;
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

static bool finish_piece(cutter *cut, double share) {
  cut->piece.share = share;
  fol_model *model = &cut->piece.model;
  cut->part.index_count = model->index_count;
  if (!model->index_count) return true;
  bool ok = cut->visit(cut->job, &cut->piece) && fol_may_go_on(cut->job);
  model->index_count = model->vertex_count = 0;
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

static void add_sample(cutter *cut, const fol_surface *surface, uint32_t column, uint32_t row,
                       uint32_t *place) {
  const fol_ground *ground = &surface->ground;
  const fol_heightfield *field = &surface->field;
  double here = height_at(ground, column, row);
  fol_vec3 at = {field->min[0] + column * field->cell_size[0], surface->origin[1] + here,
                 field->min[1] + row * field->cell_size[1]};
  fol_vertex *vertex = add_corner(cut, place, at);
  if (!vertex) return;
  double east = rise(height_at(ground, column - 1, row), here, height_at(ground, column + 1, row));
  double south = rise(height_at(ground, column, row - 1), here, height_at(ground, column, row + 1));
  set_normal(vertex, (fol_vec3){-east / field->cell_size[0], 1, -south / field->cell_size[1]});
  set_uv(vertex, (fol_region){field->min[0], field->min[1], field->max[0], field->max[1]}, at);
}

// The corners of a square's two triangles, for each diagonal. Bit 0 is east, and bit 1 south.
static const uint8_t nw_se[6] = {0, 2, 3, 0, 3, 1}, ne_sw[6] = {0, 2, 1, 1, 2, 3};

// `x` and `z` count cells from the piece's corner.
static void add_cell(cutter *cut, const fol_surface *surface, uint32_t column, uint32_t row,
                     uint32_t x, uint32_t z) {
  for (uint32_t corner = 0; corner < 4; corner++)
    if (isnan(height_at(&surface->ground, column + corner % 2, row + corner / 2))) return;
  uint32_t how = surface->ground.interpolation;
  const uint8_t *corners =
      how == FOL_DIAGONAL_NE_SW || (how == FOL_ALTERNATING && (column + row) % 2) ? ne_sw : nw_se;
  for (int i = 0; i < 6; i++) {
    uint32_t east = corners[i] % 2u, south = corners[i] / 2u;
    add_sample(cut, surface, column + east, row + south, &cut->grid[z + south][x + east]);
  }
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
  uint32_t west = cell_from(surface, 0, region.min_x), north = cell_from(surface, 1, region.min_z);
  uint32_t east = cell_from(surface, 0, region.max_x), south = cell_from(surface, 1, region.max_z);
  double done = 0, total = (double)(east - west) * (south - north);
  for (uint32_t top = north; top < south; top += SIDE)
    for (uint32_t left = west; left < east; left += SIDE) {
      uint32_t columns = FOL_MIN(SIDE, east - left), rows = FOL_MIN(SIDE, south - top);
      memset(cut->grid, 0xff, sizeof cut->grid);
      for (uint32_t z = 0; z < rows; z++)
        for (uint32_t x = 0; x < columns; x++) add_cell(cut, surface, left + x, top + z, x, z);
      done += columns * rows;
      if (!finish_piece(cut, done / total)) return false;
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
    uint32_t place = flat ? FOL_ABSENT : fol_map_get(&cut->places, corners[i]);
    fol_vertex *vertex = add_corner(cut, &place, at[i]);
    if (!vertex) continue;
    if (!flat) fol_map_put(&cut->places, corners[i], place);
    set_normal(vertex, flat ? outward : normals[i]);
    set_uv(vertex, whole, at[i]);
  }
}

static bool cut_mesh(cutter *cut, const fol_surface *surface, fol_region region) {
  fol_box box = fol_box_of_triangles(&surface->mesh.nodes[1].bounds);
  fol_region whole =
      fol_move_region(fol_region_of_box(&box), surface->origin[0], surface->origin[2]);
  uint32_t count = surface->mesh.triangle_count;
  for (uint32_t i = 0; i < count;) {
    fol_clear_map(&cut->places);
    while (i < count && cut->piece.model.index_count < 3 * RUN)
      add_triangle(cut, surface, i++, region, whole);
    if (!finish_piece(cut, (double)i / count)) return false;
  }
  return true;
}

// ---- All of them

// The plane has no edge, so it is cut to where plants may grow.
static bool cut_plane(cutter *cut, fol_region region) {
  fol_region whole;
  if (!fol_find_extent(cut->job->world, fol_everywhere(), &whole, cut->job->error)) return false;
  if (!fol_regions_meet(whole, region)) return true;
  fol_region part = fol_clip_region(whole, region);
  cut->piece.surface = "plane";
  uint32_t places[4] = {FOL_ABSENT, FOL_ABSENT, FOL_ABSENT, FOL_ABSENT};
  for (int i = 0; i < 6; i++) {
    fol_vec3 at = {nw_se[i] % 2 ? part.max_x : part.min_x, 0,
                   nw_se[i] / 2 ? part.max_z : part.min_z};
    fol_vertex *vertex = add_corner(cut, &places[nw_se[i]], at);
    if (vertex) set_uv(vertex, whole, at);
  }
  return finish_piece(cut, 1);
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
