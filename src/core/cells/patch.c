// Patches: their bounds, counts and addresses, and the cells that are parts of them.
#include "cells/patch.h"

#include "base/maths.h"
#include "place/lanes.h"
#include "rules/conditions.h"

enum { WORLD_PATCH_DEPTH = 16, WORLD_BITS = WORLD_PATCH_DEPTH + FOL_PLAN_BITS };

#define WORLD_HALF ((int64_t)1 << (WORLD_BITS - 1))
#define FIELD_FLOOR (-((int64_t)1 << (FOL_HEIGHT_BITS - 1)))
#define SQUARE_AREA (512.0f * 512.0f)

fol_sheet fol_world_sheet(const fol_layer *layer) {
  return (fol_sheet){.layer = layer, .patch_depth = WORLD_PATCH_DEPTH};
}

static const fol_mesh_triangle *triangle_of(const fol_sheet *sheet) {
  return (const fol_mesh_triangle *)sheet->layer->ground.triangles.at + sheet->triangle;
}

static fol_vec3 corner_of(const fol_sheet *sheet, int corner) {
  const fol_mesh_vertex *vertices = sheet->layer->ground.vertices.at;
  return fol_vec3_of_floats(vertices[triangle_of(sheet)->corners[corner]].position);
}

fol_sheet fol_triangle_sheet(const fol_layer *layer, uint32_t triangle) {
  fol_sheet sheet = {.layer = layer, .triangle = triangle};
  sheet.number = triangle_of(&sheet)->number;
  for (int corner = 0; corner < 3; corner++) {
    double edge =
        fol_length(fol_sub(corner_of(&sheet, corner), corner_of(&sheet, (corner + 1) % 3)));
    while (edge > FOL_LONGEST_EDGE * (1u << sheet.patch_depth)) sheet.patch_depth++;
  }
  return sheet;
}

fol_quad fol_quad_at(uint32_t depth, int64_t x, int64_t z) {
  return (fol_quad){depth, (uint32_t)((x + WORLD_HALF) >> (WORLD_BITS - depth)),
                    (uint32_t)((z + WORLD_HALF) >> (WORLD_BITS - depth))};
}

static uint64_t interleave(uint32_t u, uint32_t v) { return spread_bits(u) | spread_bits(v) << 1; }

uint64_t fol_place_of_quad(fol_quad quad) {
  uint64_t place =
      interleave(quad.u >> 16, quad.v >> 16) << 32 | interleave(quad.u & 0xffffu, quad.v & 0xffffu);
  return place << (32 - quad.depth) << (32 - quad.depth);
}

// The fold's crease runs through a quad's corners or not at all, so the corners bound it.
static fol_box box_on_triangle(const fol_sheet *sheet, fol_quad quad) {
  fol_vec3 a = corner_of(sheet, 0);
  fol_vec3 ab = fol_sub(corner_of(sheet, 1), a), ac = fol_sub(corner_of(sheet, 2), a);
  fol_triangle_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  float side = ldexpf(1, -(int)quad.depth);
  float rounding = (float)(fol_length(a) + fol_length(ab) + fol_length(ac)) * 0x1p-21f;
  for (uint32_t corner = 0; corner < 4; corner++) {
    spot at = spot_on_triangle((spot){.u = (float)(quad.u + (corner & 1)) * side,
                                      .v = (float)(quad.v + (corner >> 1)) * side});
    float point[3];
    fol_store_floats(point, fol_add(a, fol_add(fol_scale(ab, at.u), fol_scale(ac, at.v))));
    for (int axis = 0; axis < 3; axis++) {
      bounds.min[axis] = FOL_MIN(bounds.min[axis], point[axis] - rounding);
      bounds.max[axis] = FOL_MAX(bounds.max[axis], point[axis] + rounding);
    }
  }
  return fol_box_of_triangles(&bounds);
}

fol_box fol_quad_box(const fol_sheet *sheet, fol_quad quad) {
  if (sheet->layer->kind == FOL_ON_MESH) return box_on_triangle(sheet, quad);
  int64_t side = (int64_t)1 << (WORLD_BITS - quad.depth);
  int64_t x = quad.u * side - WORLD_HALF, z = quad.v * side - WORLD_HALF;
  return (fol_box){{x, FIELD_FLOOR, z}, {x + side, -FIELD_FLOOR, z + side}};
}

static fol_quad patch_of(const fol_sheet *sheet, fol_quad quad) {
  uint32_t level = quad.depth - sheet->patch_depth;
  return (fol_quad){sheet->patch_depth, quad.u >> level, quad.v >> level};
}

static uint32_t patch_number(const fol_sheet *sheet, fol_quad quad) {
  fol_quad patch = patch_of(sheet, quad);
  return patch.v << patch.depth | patch.u;
}

static uint32_t rounded(float expected, uint32_t number, uint32_t key) {
  float whole = floorf(expected); // may be too large for the rule's signed lanes
  return (uint32_t)whole + round_count(expected - whole, number, key);
}

uint32_t fol_patch_candidates(const fol_sheet *sheet, fol_quad quad, float density) {
  const fol_ground *ground = &sheet->layer->ground;
  if (sheet->layer->kind != FOL_ON_MESH)
    return rounded(SQUARE_AREA * density, patch_number(sheet, quad), ground->rounding_key);
  float area = ((const float *)ground->areas.at)[sheet->triangle];
  if (sheet->patch_depth == 0) return triangle_candidates(*ground, density, area, sheet->number);
  // The tiles' thresholds fill every stratum once, so a whole number a triangle comes out exactly.
  float expected = ldexpf(triangle_measure(*ground, area) * density, -2 * (int)sheet->patch_depth);
  return rounded(expected, patch_number(sheet, quad),
                 triangle_key(ground->rounding_key, sheet->number));
}

fol_address fol_patch_address(const fol_sheet *sheet, fol_quad quad) {
  uint64_t patch = patch_number(sheet, quad);
  if (sheet->layer->kind != FOL_ON_MESH) return (fol_address){patch << 32, 0};
  return (fol_address){(uint64_t)sheet->number << FOL_TRIANGLE_SHIFT | patch,
                       2 * sheet->patch_depth};
}

void fol_measure_patch(const fol_sheet *sheet, fol_quad quad, float *measure, float *threshold) {
  const fol_ground *ground = &sheet->layer->ground;
  uint32_t number = patch_number(sheet, quad), key = ground->rounding_key;
  *measure = SQUARE_AREA;
  if (sheet->layer->kind == FOL_ON_MESH) {
    *measure = ldexpf(triangle_measure(*ground, ITEM(float, ground->areas, sheet->triangle)),
                      -2 * (int)sheet->patch_depth);
    if (sheet->patch_depth)
      key = triangle_key(key, sheet->number);
    else
      number = sheet->number;
  }
  *threshold = threshold_share(number, key);
}

static fol_quad patch_of_address(const fol_sheet *sheet, uint64_t address, uint64_t *rank) {
  uint64_t patch = address >> 32;
  *rank = address & UINT32_MAX;
  if (sheet->layer->kind == FOL_ON_MESH) {
    patch = address;
    *rank = (address & (((uint64_t)1 << FOL_TRIANGLE_SHIFT) - 1)) >> 2 * sheet->patch_depth;
  }
  uint32_t mask = (1u << sheet->patch_depth) - 1;
  return (fol_quad){sheet->patch_depth, (uint32_t)patch & mask,
                    (uint32_t)(patch >> sheet->patch_depth) & mask};
}

// The low bits that scramble into part `part` of the 2^level along an axis. Each pass settles one.
static uint32_t unscramble(uint32_t part, uint32_t level, uint32_t key) {
  uint32_t wanted = reverse_bits(part << (32 - level)), bits = 0;
  for (uint32_t bit = 0; bit < level; bit++) bits ^= (scramble(bits, key) ^ wanted) & 1u << bit;
  return bits;
}

// Solves for the one rank below 4^level whose two dimensions have the low bits that a part needs.
static uint32_t first_rank_in(fol_quad quad, uint32_t level, uint32_t key) {
  if (level == 0) return 0;
  uint32_t x = unscramble(quad.u, level, key), z = unscramble(quad.v, level, second_key(key));
  uint32_t rest = times_binomial(z ^ pascal_bits(x), 16 - level) & ((1u << level) - 1);
  return x | pascal_bits(rest) << level;
}

void fol_map_to_samples(const fol_layer *layer, const int64_t base[3], fol_cell *cell) {
  const fol_heightfield *field = &layer->name.surface->field;
  double first[2], whole[2], step[2];
  for (size_t axis = 0; axis < 2; axis++) {
    double corner = (double)base[2 * axis] / FOL_STEPS_PER_METRE - field->min[axis];
    first[axis] = (corner + layer->origin[2 * axis]) / field->cell_size[axis];
    whole[axis] = floor(first[axis]);
    step[axis] = 1 / (field->cell_size[axis] * FOL_STEPS_PER_METRE);
  }
  cell->column = (int32_t)whole[0];
  cell->row = (int32_t)whole[1];
  cell->u = (float)(first[0] - whole[0]);
  cell->v = (float)(first[1] - whole[1]);
  cell->u_step = (float)step[0];
  cell->v_step = (float)step[1];
}

void fol_shape_cell(const fol_sheet *sheet, fol_quad quad, const fol_box *box, fol_cell *cell,
                    int64_t base[3]) {
  const fol_layer *layer = sheet->layer;
  fol_quad patch = patch_of(sheet, quad);
  cell->level = quad.depth - patch.depth;
  cell->key = (uint32_t)fol_hash(layer->pattern_key, patch_number(sheet, quad));
  if (layer->kind != FOL_ON_MESH) {
    memcpy(base, fol_quad_box(sheet, patch).min, sizeof box->min);
    cell->base_y = (int32_t)base[1];
    cell->first_rank = first_rank_in(quad, cell->level, cell->key);
    if (layer->kind == FOL_ON_HEIGHTFIELD) fol_map_to_samples(layer, base, cell);
    return;
  }
  memcpy(base, box->min, sizeof box->min);
  cell->base_x = (int32_t)base[0];
  cell->base_y = (int32_t)base[1];
  cell->base_z = (int32_t)base[2];
  cell->first_rank = first_rank_in(quad, cell->level, triangle_key(cell->key, sheet->number));
  cell->first_triangle = sheet->triangle;
  cell->triangle_count = 1;
  cell->u = ldexpf((float)patch.u, -(int)patch.depth);
  cell->v = ldexpf((float)patch.v, -(int)patch.depth);
  cell->u_step = cell->v_step = ldexpf(1, -(int)patch.depth - FOL_PLAN_BITS);
}

const uint32_t fol_tile_points[] = {
#include "place/tiles.inc"
    0}; // gathers read a word past the last
const size_t fol_tile_bytes = sizeof fol_tile_points;

static int32_t tile_at(int64_t steps, int32_t side) { return (int32_t)floor((double)steps / side); }

fol_tiling fol_tiles_over(const fol_layer *layer, const fol_box *box) {
  const int64_t square = 1 << FOL_PLAN_BITS;
  int32_t side = layer->tile_side;
  // A tile's last point may round onto the next tile's first line.
  fol_tiling tiling = {tile_at(box->min[0] - 1, side), tile_at(box->min[2] - 1, side), .side = side,
                       .key = (uint32_t)layer->pattern_key};
  tiling.corner_x = (int32_t)((int64_t)tiling.first_x * side - (box->min[0] & -square));
  tiling.corner_z = (int32_t)((int64_t)tiling.first_z * side - (box->min[2] & -square));
  tiling.across = tile_at(box->max[0] - 1, side) - tiling.first_x + 1;
  tiling.count = tiling.across * (tile_at(box->max[2] - 1, side) - tiling.first_z + 1);
  tiling.per_across = 1 / (float)tiling.across;
  tiling.per_count = 1 / (float)tiling.count;
  return tiling;
}

static void find_in_tiles(const fol_layer *layer, uint64_t address, int64_t at[3]) {
  const uint32_t z_mask = (1u << (FOL_TILE_X_SHIFT - FOL_TILE_Z_SHIFT)) - 1;
  fol_program program = {.tiles = {fol_tile_points},
                         .tiling = {(int32_t)(address >> FOL_TILE_X_SHIFT) - FOL_TILE_BIAS,
                                    (int32_t)(address >> FOL_TILE_Z_SHIFT & z_mask) - FOL_TILE_BIAS,
                                    .key = (uint32_t)layer->pattern_key}};
  uint32_t point = point_of_tile(program,
                                 tile_corner(program.tiling, (uint32_t)program.tiling.first_x,
                                             (uint32_t)program.tiling.first_z),
                                 address % FOL_TILE_POINTS);
  at[0] = (int64_t)program.tiling.first_x * layer->tile_side +
          steps_in_tile(layer->tile_side, point & 0xffffu);
  at[2] = (int64_t)program.tiling.first_z * layer->tile_side +
          steps_in_tile(layer->tile_side, point >> 16);
}

bool fol_find_address(fol_memory *memory, const fol_layer *layer, uint64_t address, bool *found,
                      int64_t at[3]) {
  bool mesh = layer->kind == FOL_ON_MESH;
  uint32_t number = (uint32_t)(address >> FOL_TRIANGLE_SHIFT), triangle = 0;
  *found = !mesh || number < layer->name.surface->mesh.triangle_count;
  if (layer->tile_side) find_in_tiles(layer, address, at);
  if (layer->tile_side || !*found) return true;
  if (mesh &&
      !fol_find_triangle(memory, &layer->name.surface->mesh, &layer->ground, number, &triangle))
    return false;
  fol_sheet sheet = mesh ? fol_triangle_sheet(layer, triangle) : fol_world_sheet(layer);
  uint64_t rank = 0;
  fol_quad patch = patch_of_address(&sheet, address, &rank);
  fol_box box = fol_quad_box(&sheet, patch);
  *found = fol_regions_meet(fol_region_in_world(layer, &box), layer->span);
  if (!*found) return true;
  fol_cell cell = {0};
  fol_shape_cell(&sheet, patch, &box, &cell, at);
  lot it = draw_lot(cell, mesh ? triangle_key(cell.key, number) : cell.key, (uint32_t)rank);
  site where = {.x = it.x, .z = it.z};
  if (mesh)
    where = site_on_triangle(
        cell, facet_of(layer->ground, gather_words(layer->ground.triangles, 0, triangle)),
        find_spot(FOL_ON_MESH, layer->ground, cell, it));
  at[0] += where.x;
  at[1] += where.y;
  at[2] += where.z;
  return true;
}
