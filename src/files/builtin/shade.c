// Bakes the shade that a plant's leaves cast on it into its vertices.
//
// The leaves become a fog on a coarse grid, and each vertex looks through it in a few directions.
#include "builtin/shade.h"

#include "builtin/shapes.h"

#include <stdlib.h>

enum { CELLS = 32, DIRECTIONS = 24 };

#define DEEPEST_SHADE 0.18 // light that reaches a vertex which sees no sky, by way of other leaves
#define OPEN_SKY 0.82      // a vertex that sees this share of the sky is fully lit

typedef struct fog {
  fol_vec3 corner;
  double cell_size;
  fol_vec3 directions[DIRECTIONS];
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

// Null outside the grid.
static float *cell_at(fog *grid, fol_vec3 point) {
  fol_vec3 at = fol_scale(fol_sub(point, grid->corner), 1 / grid->cell_size);
  if (at.x < 0 || at.y < 0 || at.z < 0 || at.x >= CELLS || at.y >= CELLS || at.z >= CELLS)
    return NULL;
  return &grid->depth[(int)at.x][(int)at.y][(int)at.z];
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
      float *cell = cell_at(grid, fol_move(point, b, (j + 0.33) / steps));
      if (cell) *cell += (float)(shown / samples / (grid->cell_size * grid->cell_size));
    }
  for (int i = 0; i < 3; i++) grid->is_leaf[corners[i]] = true;
}

static double transmittance(fog *grid, fol_vec3 point, fol_vec3 direction) {
  double depth = 0;
  for (;;) {
    point = fol_move(point, direction, grid->cell_size);
    const float *cell = cell_at(grid, point);
    if (!cell) return exp(-depth);
    depth += *cell;
  }
}

// `bend` is 0 for wood.
static void shade_vertex(fog *grid, fol_vertex *vertex, double bend) {
  fol_vec3 point = fol_vec3_of_floats(vertex->position), open = {0, 0, 0};
  point.y = fmax(point.y, grid->cell_size);
  double seen = 0, sky = 0;
  for (int i = 0; i < DIRECTIONS; i++) {
    fol_vec3 direction = grid->directions[i];
    // Ways out below the horizon turn the normal, but bring no light.
    double clear = transmittance(grid, point, direction), brightness = fmax(direction.y, 0);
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
  for (int i = 0; i < DIRECTIONS; i++)
    grid->directions[i] = fol_spread_direction(i, DIRECTIONS, -0.55);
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
