// Bounding the heights of any part of a heightfield.
#include "base/maths.h"
#include "surface/surface.h"

static const fol_height_range no_heights = {INFINITY, -INFINITY};

static fol_height_range join(fol_height_range a, fol_height_range b) {
  return (fol_height_range){FOL_MIN(a.min, b.min), FOL_MAX(a.max, b.max)};
}

static fol_height_range join_blocks(const fol_surface *surface, uint32_t level,
                                    fol_block_rect area) {
  const fol_pyramid *pyramid = &surface->field.pyramid;
  uint32_t across = fol_blocks_across(surface->ground.columns, level);
  uint32_t down = fol_blocks_across(surface->ground.rows, level);
  fol_height_range range = no_heights;
  for (uint32_t row = area.top; row <= FOL_MIN(area.bottom, down - 1); row++)
    for (uint32_t column = area.left; column <= FOL_MIN(area.right, across - 1); column++)
      range = join(range, pyramid->blocks[pyramid->first_block[level] + row * across + column]);
  return range;
}

static fol_height_range bound_samples(const fol_surface *surface, size_t block_column,
                                      size_t block_row) {
  const size_t side = 1u << FOL_PYRAMID_BASE, columns = surface->ground.columns;
  size_t last_column = FOL_MIN((block_column + 1) * side, columns - 1);
  size_t last_row = FOL_MIN((block_row + 1) * side, surface->ground.rows - 1);
  fol_height_range range = no_heights;
  for (size_t row = block_row * side; row <= last_row; row++)
    for (size_t column = block_column * side; column <= last_column; column++) {
      float height = ((const float *)surface->ground.heights.at)[row * columns + column];
      if (fabsf(height) <= FOL_MAX_HEIGHT) range = join(range, (fol_height_range){height, height});
    }
  return range;
}

static void bound_blocks(const fol_surface *surface, uint32_t level, fol_block_rect area) {
  const fol_pyramid *pyramid = &surface->field.pyramid;
  uint32_t across = fol_blocks_across(surface->ground.columns, level);
  for (uint32_t row = area.top; row <= area.bottom; row++)
    for (uint32_t column = area.left; column <= area.right; column++)
      pyramid->blocks[pyramid->first_block[level] + row * across + column] =
          level == FOL_PYRAMID_BASE
              ? bound_samples(surface, column, row)
              : join_blocks(surface, level - 1,
                            (fol_block_rect){2 * column, 2 * row, 2 * column + 1, 2 * row + 1});
}

static void bound_block_row(void *context, size_t row, uint32_t worker) {
  (void)worker;
  const fol_surface *surface = context;
  uint32_t last = fol_blocks_across(surface->ground.columns, FOL_PYRAMID_BASE) - 1;
  bound_blocks(surface, FOL_PYRAMID_BASE, (fol_block_rect){0, (uint32_t)row, last, (uint32_t)row});
}

fol_block_rect fol_blocks_over(const fol_surface *surface, uint32_t level,
                               fol_sample_rect samples) {
  return (fol_block_rect){
      (FOL_MAX(samples.column, 1) - 1) >> level, (FOL_MAX(samples.row, 1) - 1) >> level,
      FOL_MIN(samples.column + samples.columns - 1, surface->ground.columns - 2) >> level,
      FOL_MIN(samples.row + samples.rows - 1, surface->ground.rows - 2) >> level};
}

void fol_mend_pyramid(fol_surface *surface, fol_sample_rect samples) {
  const fol_pyramid *pyramid = &surface->field.pyramid;
  for (uint32_t level = FOL_PYRAMID_BASE; pyramid->blocks && level <= pyramid->top_level; level++)
    bound_blocks(surface, level, fol_blocks_over(surface, level, samples));
}

size_t fol_pyramid_size(const fol_pyramid *pyramid) {
  return (pyramid->first_block[pyramid->top_level] + (size_t)1) * sizeof(fol_height_range);
}

bool fol_build_pyramid(fol_surface *surface, fol_crew crew) {
  fol_pyramid *pyramid = &surface->field.pyramid;
  if (pyramid->blocks || surface->field.reader.read) return true;
  uint32_t columns = surface->ground.columns, rows = surface->ground.rows, level = FOL_PYRAMID_BASE;
  for (; (FOL_MAX(columns, rows) - 2) >> level; level++)
    pyramid->first_block[level + 1] =
        pyramid->first_block[level] +
        fol_blocks_across(columns, level) * fol_blocks_across(rows, level);
  pyramid->top_level = level;
  pyramid->blocks = fol_allocate_large(crew.memory, fol_pyramid_size(pyramid));
  if (!pyramid->blocks) return false;

  fol_run_tasks(crew.threads, fol_blocks_across(rows, FOL_PYRAMID_BASE), columns * rows >> 16,
                bound_block_row, surface);
  for (level = FOL_PYRAMID_BASE + 1; level <= pyramid->top_level; level++)
    bound_blocks(surface, level,
                 fol_blocks_over(surface, level, (fol_sample_rect){0, 0, columns, rows}));
  pyramid->ready = true;
  return true;
}

static uint32_t cell_at(const fol_surface *surface, int axis, double coordinate) {
  double cell = (coordinate - surface->field.min[axis]) / surface->field.cell_size[axis];
  double last = (axis ? surface->ground.rows : surface->ground.columns) - 2;
  return (uint32_t)FOL_CLAMP(cell, 0, last);
}

fol_height_range fol_heights_in(const fol_surface *surface, fol_region region) {
  if (!surface->field.pyramid.ready) return (fol_height_range){-FOL_MAX_HEIGHT, FOL_MAX_HEIGHT};
  fol_block_rect cells = {cell_at(surface, 0, region.min_x), cell_at(surface, 1, region.min_z),
                          cell_at(surface, 0, region.max_x), cell_at(surface, 1, region.max_z)};
  uint32_t level = FOL_PYRAMID_BASE;
  while (FOL_MAX(cells.right - cells.left, cells.bottom - cells.top) >> level > 3) level++;
  return join_blocks(surface, level,
                     (fol_block_rect){cells.left >> level, cells.top >> level, cells.right >> level,
                                      cells.bottom >> level});
}
