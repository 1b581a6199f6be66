// Bakes the shade that a plant's leaves cast on it into its vertices.
//
// The leaves become a fog on a coarse grid, and each vertex looks through it in a few directions.
#include "builtin/shade.h"

#include "builtin/shapes.h"

#include <stdlib.h>

enum { CELL_BITS = 5, CELLS = 1 << CELL_BITS, DIRECTIONS = 24 };

// A point in the grid is x, y and z in one word, so that one sum takes a step. Each is in fixed
// point, under a bit that is set once it has left the grid by either side.
enum { FRACTION_BITS = 15, AXIS_BITS = FRACTION_BITS + CELL_BITS + 1 };

#define OUTSIDE ((1ull | 1ull << AXIS_BITS | 1ull << 2 * AXIS_BITS) << (AXIS_BITS - 1))

#define DEEPEST_SHADE 0.18 // light that reaches a vertex which sees no sky, by way of other leaves
#define OPEN_SKY 0.82      // a vertex that sees this share of the sky is fully lit

typedef struct fog {
  fol_vec3 corner;
  double cell_size;
  fol_vec3 directions[DIRECTIONS];
  uint64_t steps[DIRECTIONS];
  float depth[CELLS][CELLS][CELLS]; // optical, across one cell
  bool is_leaf[];                   // for each vertex
} fog;

static fol_vec3 position_of(const fol_builder *builder, size_t vertex) {
  return fol_vec3_of_floats(builder->vertices.items[vertex].position);
}

// A cube that stands on the ground, centred on the plant.
static void fit_grid(fog *grid, const fol_builder *builder) {
  double size = 0;
  for (size_t i = 0; i < builder->vertices.count; i++) {
    fol_vec3 at = position_of(builder, i);
    size = fmax(size, fmax(at.y, 2 * fmax(fabs(at.x), fabs(at.z))));
  }
  grid->corner = (fol_vec3){-size / 2, 0, -size / 2};
  grid->cell_size = size / CELLS;
}

// Of no more than a grid's width along any axis.
static uint64_t pack(fol_vec3 cells) {
  fol_vec3 at = fol_scale(cells, 1 << FRACTION_BITS);
  return (uint64_t)(int64_t)at.x + ((uint64_t)(int64_t)at.y << AXIS_BITS) +
         ((uint64_t)(int64_t)at.z << 2 * AXIS_BITS);
}

static uint64_t place_of(const fog *grid, fol_vec3 point) {
  return pack(fol_scale(fol_sub(point, grid->corner), 1 / grid->cell_size));
}

static float *cell_at(fog *grid, uint64_t place) {
  place >>= FRACTION_BITS;
  return &grid->depth[place % CELLS][(place >> AXIS_BITS) % CELLS]
                     [(place >> 2 * AXIS_BITS) % CELLS];
}

static void add_leaf(fog *grid, const fol_builder *builder, const uint32_t corners[3],
                     double opacity) {
  const int steps = 4, samples = steps * (steps + 1) / 2;
  fol_vec3 origin = position_of(builder, corners[0]);
  fol_vec3 a = fol_sub(position_of(builder, corners[1]), origin);
  fol_vec3 b = fol_sub(position_of(builder, corners[2]), origin);
  // Averaged over all directions, a flat shape shows half its area.
  double shown = opacity * fol_length(fol_cross(a, b)) / 4;
  for (int i = 0; i < steps; i++)
    for (int j = 0; i + j < steps; j++) {
      fol_vec3 point = fol_move(origin, a, (i + 0.33) / steps);
      uint64_t place = place_of(grid, fol_move(point, b, (j + 0.33) / steps));
      if (!(place & OUTSIDE))
        *cell_at(grid, place) += (float)(shown / samples / (grid->cell_size * grid->cell_size));
    }
  for (int i = 0; i < 3; i++) grid->is_leaf[corners[i]] = true;
}

static double transmittance(fog *grid, uint64_t place, uint64_t step) {
  float depth = 0;
  for (place += step; !(place & OUTSIDE); place += step) depth += *cell_at(grid, place);
  return expf(-depth);
}

// `bend` is 0 for wood.
static void shade_vertex(fog *grid, fol_vertex *vertex, double bend) {
  fol_vec3 point = fol_vec3_of_floats(vertex->position), open = {0, 0, 0};
  point.y = fmax(point.y, grid->cell_size);
  uint64_t place = place_of(grid, point);
  double seen = 0, sky = 0;
  for (int i = 0; i < DIRECTIONS; i++) {
    fol_vec3 direction = grid->directions[i];
    // Ways out below the horizon turn the normal, but bring no light.
    double clear = transmittance(grid, place, grid->steps[i]), brightness = FOL_MAX(direction.y, 0);
    open = fol_move(open, direction, clear);
    seen += clear * brightness;
    sky += brightness;
  }
  double light = DEEPEST_SHADE + (1 - DEEPEST_SHADE) * fmin(seen / sky / OPEN_SKY, 1);
  fol_store_floats(vertex->color, fol_scale(fol_vec3_of_floats(vertex->color), light));
  fol_vec3 normal = fol_blend(fol_vec3_of_floats(vertex->normal), fol_normalize(open), bend);
  fol_store_floats(vertex->normal, fol_normalize(normal));
}

void fol_bake_shade(fol_builder *builder, double opacity, double bend) {
  if (builder->out_of_memory) return;
  fog *grid = calloc(1, sizeof *grid + builder->vertices.count * sizeof(bool));
  if (!grid) {
    builder->out_of_memory = true;
    return;
  }
  fit_grid(grid, builder);
  for (int i = 0; i < DIRECTIONS; i++) {
    grid->directions[i] = fol_spread_direction(i, DIRECTIONS, -0.55);
    grid->steps[i] = pack(grid->directions[i]);
  }
  for (size_t i = 0; i < builder->parts.count; i++) {
    fol_part *part = &builder->parts.items[i];
    part->material.rounded = part->material.alpha_cutoff > 0 && bend > 0.5;
    for (uint32_t j = 0; part->material.alpha_cutoff > 0 && j < part->index_count; j += 3)
      add_leaf(grid, builder, &builder->indices.items[part->first_index + j], opacity);
  }
  for (size_t i = 0; i < builder->vertices.count; i++)
    shade_vertex(grid, &builder->vertices.items[i], grid->is_leaf[i] ? bend : 0);
  free(grid);
}
