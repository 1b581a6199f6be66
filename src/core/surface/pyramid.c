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

enum { SIDE = 1 << FOL_PYRAMID_BASE, STRIP = 64 }; // cells across a block; blocks bounded together

// Down the columns first, which a compiler can do a vector at a time.
static void bound_strip(const fol_ground *ground, size_t block_column, size_t block_row,
                        size_t count, fol_height_range *blocks) {
  float low[STRIP * SIDE + 1], high[STRIP * SIDE + 1];
  for (size_t i = 0; i <= (size_t)STRIP * SIDE; i++) {
    low[i] = no_heights.min;
    high[i] = no_heights.max;
  }
  size_t width = FOL_MIN(count * SIDE + 1, ground->columns - block_column * SIDE);
  size_t last_row = FOL_MIN((block_row + 1) * SIDE, ground->rows - 1);
  for (size_t row = block_row * SIDE; row <= last_row; row++) {
    const float *heights =
        (const float *)ground->heights.at + row * ground->columns + block_column * SIDE;
    for (size_t i = 0; i < width; i++) {
      float height = fabsf(heights[i]) <= FOL_MAX_HEIGHT ? heights[i] : NAN;
      low[i] = FOL_MIN(height, low[i]);
      high[i] = FOL_MAX(height, high[i]);
    }
  }
  for (size_t block = 0; block < count; block++) {
    fol_height_range range = no_heights;
    for (size_t i = 0; i <= SIDE; i++)
      range = join(range, (fol_height_range){low[block * SIDE + i], high[block * SIDE + i]});
    blocks[block] = range;
  }
}

static void bound_blocks(const fol_surface *surface, uint32_t level, fol_block_rect area) {
  const fol_pyramid *pyramid = &surface->field.pyramid;
  size_t across = fol_blocks_across(surface->ground.columns, level);
  for (uint32_t row = area.top; row <= area.bottom; row++) {
    fol_height_range *blocks = pyramid->blocks + pyramid->first_block[level] + row * across;
    if (level == FOL_PYRAMID_BASE)
      for (size_t column = area.left; column <= area.right; column += STRIP)
        bound_strip(&surface->ground, column, row, FOL_MIN(STRIP, area.right + 1 - column),
                    blocks + column);
    else
      for (uint32_t column = area.left; column <= area.right; column++)
        blocks[column] = join_blocks(
            surface, level - 1, (fol_block_rect){2 * column, 2 * row, 2 * column + 1, 2 * row + 1});
  }
}

typedef struct bounding {
  const fol_surface *surface;
  uint32_t level;
} bounding;

static void bound_block_row(void *context, size_t row, uint32_t worker) {
  (void)worker;
  const bounding *job = context;
  uint32_t last = fol_blocks_across(job->surface->ground.columns, job->level) - 1;
  bound_blocks(job->surface, job->level, (fol_block_rect){0, (uint32_t)row, last, (uint32_t)row});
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

  for (level = FOL_PYRAMID_BASE; level <= pyramid->top_level; level++)
    fol_run_tasks(crew.threads, fol_blocks_across(rows, level),
                  (size_t)columns * rows >> 12 >> level >> level, bound_block_row,
                  &(bounding){surface, level});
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
