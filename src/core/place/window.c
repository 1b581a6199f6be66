// Copying the heights under a dense cell, with the four corners of each square side by side. One
// load then fetches them, and the rows of a map 2^n or 2^n + 1 wide stop evicting one another.
#include "place/kernel.h"

#include "base/maths.h"

#include <string.h>

// Inclusive, in cells of the heightfield.
typedef struct reach {
  int32_t first, last;
} reach;

// The rule's own sums, which never fall as x rises.
static reach reach_of(int32_t min, int32_t max, float step, float start, int32_t sample,
                      uint32_t count) {
  int32_t first = sample + (int32_t)((float)min * step + start);
  int32_t last = sample + (int32_t)((float)(max - 1) * step + start);
  // An even start keeps the parity that alternating diagonals go by.
  return (reach){FOL_CLAMP(first, 0, (int32_t)count - 2) & ~1,
                 FOL_CLAMP(last, 0, (int32_t)count - 2)};
}

static void find_sample(const fol_reader *reader, size_t column, size_t row, double point[2]) {
  point[0] = reader->first[0] + (double)column * reader->cell_size[0];
  point[1] = reader->first[1] + (double)row * reader->cell_size[1];
}

void fol_read_corners(const fol_reader *reader, const uint32_t *columns, const uint32_t *rows,
                      uint32_t count, double (*points)[2], float *heights) {
  for (size_t i = 0; i < 4 * (size_t)count; i++)
    find_sample(reader, columns[i / 4] + i % 2, rows[i / 4] + i / 2 % 2, points[i]);
  reader->read(reader->context, (const double *)points, 4 * (size_t)count, heights);
}

bool fol_open_window(const fol_job *job, fol_ground *ground, fol_cell *cell, fol_workbench *bench) {
  fol_filter all = cell->first_filter;
  for (uint32_t i = 0; i + 1 < cell->filter_count; i++) {
    const fol_filter *other = &job->filters[cell->second_filter + i];
    all.min_x = FOL_MIN(all.min_x, other->min_x);
    all.max_x = FOL_MAX(all.max_x, other->max_x);
    all.min_z = FOL_MIN(all.min_z, other->min_z);
    all.max_z = FOL_MAX(all.max_z, other->max_z);
  }
  reach u = reach_of(all.min_x, all.max_x, cell->u_step, cell->u, cell->column, ground->columns);
  reach v = reach_of(all.min_z, all.max_z, cell->v_step, cell->v, cell->row, ground->rows);
  size_t columns = (size_t)(u.last - u.first) + 2, rows = (size_t)(v.last - v.first) + 2;
  if (columns * rows > FOL_MIN(FOL_WINDOW_SAMPLES, 2 * cell->slot_count)) return false;

  const float *north = bench->heights;
  size_t stride = job->reader ? columns : ground->columns;
  if (job->reader) {
    for (size_t i = 0; i < columns * rows; i++)
      find_sample(job->reader, (size_t)u.first + i % columns, (size_t)v.first + i / columns,
                  bench->points[i]);
    job->reader->read(job->reader->context, (const double *)bench->points, columns * rows,
                      bench->heights);
  } else {
    north = (const float *)ground->heights.at + (size_t)v.first * stride + u.first;
  }
  for (size_t row = 0; row + 1 < rows; row++, north += stride) {
    const float *south = north + stride;
    float(*out)[4] = bench->window + row * columns;
    for (size_t column = 0; column + 1 < columns; column++) {
      memcpy(out[column], north + column, sizeof(float[2]));
      memcpy(out[column] + 2, south + column, sizeof(float[2]));
    }
  }

  ground->columns = (uint32_t)columns;
  ground->rows = (uint32_t)rows;
  cell->column -= u.first;
  cell->row -= v.first;
  return true;
}
