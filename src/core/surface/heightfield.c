// Taking in a heightfield, and bounding the heights of any part of it.
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "surface/surface.h"

#include <stdlib.h>
#include <string.h>

fol_heightfield_def fol_default_heightfield(const char *name) {
  return (fol_heightfield_def){.name = name, .cell_size = {1, 1}, .interpolation = FOL_BILINEAR};
}

static bool check_heightfield(const fol_heightfield_def *def, fol_error *error) {
  if (!def->heights) return fol_fail(error, FOL_INVALID, "heights", "heights is null");
  if (def->columns < 2 || def->rows < 2)
    return fol_fail(error, FOL_INVALID, def->columns < 2 ? "columns" : "rows",
                    "a heightfield needs at least 2 columns and 2 rows, not %u and %u",
                    def->columns, def->rows);
  if ((uint64_t)def->columns * def->rows > FOL_MAX_SAMPLES)
    return fol_fail(error, FOL_OVER_LIMIT, "columns",
                    "%u columns × %u rows is more than the limit of %u samples", def->columns,
                    def->rows, FOL_MAX_SAMPLES);
  return fol_check_range(error, "cell_size", def->cell_size[0], 0.001, 1e4) &&
         fol_check_range(error, "cell_size", def->cell_size[1], 0.001, 1e4) &&
         fol_check_vector(error, "position", def->position, -FOL_MAX_COORDINATE,
                          FOL_MAX_COORDINATE) &&
         fol_check_range(error, "interpolation", def->interpolation, FOL_BILINEAR, FOL_ALTERNATING);
}

typedef struct copying {
  char *to;
  const char *from;
  size_t size;
} copying;

static void copy_page(void *context, size_t page, uint32_t worker) {
  (void)worker;
  const copying *job = context;
  size_t start = page * FOL_HUGE_PAGE;
  memcpy(job->to + start, job->from + start, FOL_MIN(FOL_HUGE_PAGE, job->size - start));
}

bool fol_build_heightfield(fol_surface *surface, const fol_heightfield_def *def, fol_crew crew,
                           fol_error *error) {
  if (!check_heightfield(def, error)) return false;
  fol_heightfield *field = &surface->field;
  for (size_t axis = 0; axis < 2; axis++) {
    double half = ((axis ? def->rows : def->columns) - 1) * def->cell_size[axis] / 2;
    field->cell_size[axis] = def->cell_size[axis];
    field->min[axis] = def->position[2 * axis] - half;
    field->max[axis] = def->position[2 * axis] + half;
    if (fabs(def->position[2 * axis]) + half > FOL_MAX_COORDINATE)
      return fol_fail(error, FOL_OVER_LIMIT, "cell_size",
                      "with this cell_size and position the heightfield reaches past %g m",
                      FOL_MAX_COORDINATE);
  }
  if (!def->borrow) {
    size_t size = (size_t)def->columns * def->rows * sizeof(float);
    field->copy = fol_allocate_large(size);
    if (!field->copy) return fol_fail_memory(error);
    copying job = {(char *)field->copy, (const char *)def->heights, size};
    fol_run_tasks(crew.threads, (size - 1) / FOL_HUGE_PAGE + 1, size / FOL_HUGE_PAGE, copy_page,
                  &job);
  }
  surface->kind = FOL_ON_HEIGHTFIELD;
  surface->origin[0] = FOL_FIELD_ORIGIN_X;
  surface->origin[1] = def->position[1];
  surface->origin[2] = FOL_FIELD_ORIGIN_Z;
  surface->ground = (fol_ground){.heights = {.at = def->borrow ? def->heights : field->copy},
                                 .columns = def->columns,
                                 .rows = def->rows,
                                 .samples_per_x = (float)(1 / def->cell_size[0]),
                                 .samples_per_z = (float)(1 / def->cell_size[1]),
                                 .interpolation = def->interpolation};
  return true;
}

static const fol_height_range no_heights = {INFINITY, -INFINITY};

static fol_height_range join(fol_height_range a, fol_height_range b) {
  return (fol_height_range){FOL_MIN(a.min, b.min), FOL_MAX(a.max, b.max)};
}

static uint32_t blocks_across(uint32_t samples, uint32_t level) {
  return ((samples - 2) >> level) + 1;
}

// Inclusive.
typedef struct rectangle {
  uint32_t left, top, right, bottom;
} rectangle;

static fol_height_range join_blocks(const fol_surface *surface, uint32_t level, rectangle area) {
  const fol_pyramid *pyramid = &surface->field.pyramid;
  uint32_t across = blocks_across(surface->ground.columns, level);
  uint32_t down = blocks_across(surface->ground.rows, level);
  fol_height_range range = no_heights;
  for (uint32_t row = area.top; row <= FOL_MIN(area.bottom, down - 1); row++)
    for (uint32_t column = area.left; column <= FOL_MIN(area.right, across - 1); column++)
      range = join(range, pyramid->blocks[pyramid->first_block[level] + row * across + column]);
  return range;
}

static void bound_block_row(void *context, size_t block_row, uint32_t worker) {
  (void)worker;
  const fol_surface *surface = context;
  const size_t side = 1u << FOL_PYRAMID_BASE;
  size_t columns = surface->ground.columns, rows = surface->ground.rows;
  size_t across = blocks_across(surface->ground.columns, FOL_PYRAMID_BASE);
  const float *heights = surface->ground.heights.at;
  for (size_t block = 0; block < across; block++) {
    fol_height_range range = no_heights;
    size_t last_column = FOL_MIN((block + 1) * side, columns - 1);
    for (size_t row = block_row * side; row <= FOL_MIN((block_row + 1) * side, rows - 1); row++)
      for (size_t column = block * side; column <= last_column; column++) {
        float height = heights[row * columns + column];
        if (fabsf(height) <= FOL_MAX_HEIGHT)
          range = join(range, (fol_height_range){height, height});
      }
    surface->field.pyramid.blocks[block_row * across + block] = range;
  }
}

size_t fol_pyramid_size(const fol_pyramid *pyramid) {
  return (pyramid->first_block[pyramid->top_level] + (size_t)1) * sizeof(fol_height_range);
}

bool fol_build_pyramid(fol_surface *surface, fol_threads *threads) {
  fol_pyramid *pyramid = &surface->field.pyramid;
  if (pyramid->blocks) return true;
  uint32_t columns = surface->ground.columns, rows = surface->ground.rows, level = FOL_PYRAMID_BASE;
  for (; (FOL_MAX(columns, rows) - 2) >> level; level++)
    pyramid->first_block[level + 1] =
        pyramid->first_block[level] + blocks_across(columns, level) * blocks_across(rows, level);
  pyramid->top_level = level;
  pyramid->blocks = fol_allocate_large(fol_pyramid_size(pyramid));
  if (!pyramid->blocks) return false;

  fol_run_tasks(threads, blocks_across(rows, FOL_PYRAMID_BASE), columns * rows >> 16,
                bound_block_row, surface);
  for (level = FOL_PYRAMID_BASE + 1; level <= pyramid->top_level; level++) {
    fol_height_range *block = pyramid->blocks + pyramid->first_block[level];
    for (uint32_t row = 0; row < blocks_across(rows, level); row++)
      for (uint32_t column = 0; column < blocks_across(columns, level); column++)
        *block++ = join_blocks(surface, level - 1,
                               (rectangle){2 * column, 2 * row, 2 * column + 1, 2 * row + 1});
  }
  return true;
}

static uint32_t cell_at(const fol_surface *surface, int axis, double coordinate) {
  double cell = (coordinate - surface->field.min[axis]) / surface->field.cell_size[axis];
  double last = (axis ? surface->ground.rows : surface->ground.columns) - 2;
  return (uint32_t)FOL_CLAMP(cell, 0, last);
}

fol_height_range fol_heights_in(const fol_surface *surface, fol_region region) {
  rectangle cells = {cell_at(surface, 0, region.min_x), cell_at(surface, 1, region.min_z),
                     cell_at(surface, 0, region.max_x), cell_at(surface, 1, region.max_z)};
  uint32_t level = FOL_PYRAMID_BASE;
  while (FOL_MAX(cells.right - cells.left, cells.bottom - cells.top) >> level > 3) level++;
  return join_blocks(surface, level,
                     (rectangle){cells.left >> level, cells.top >> level, cells.right >> level,
                                 cells.bottom >> level});
}
