// Taking in a heightfield, moving it and sculpting it.
#include "base/check.h"
#include "base/region.h"
#include "surface/surface.h"

#include <stdlib.h>
#include <string.h>

fol_heightfield_def fol_default_heightfield(const char *name) {
  return (fol_heightfield_def){.name = name, .cell_size = {1, 1}, .interpolation = FOL_BILINEAR};
}

static bool check_heightfield(const fol_heightfield_def *def, fol_error *error) {
  if (!def->heights == !def->read_heights)
    return fol_fail(error, FOL_INVALID, "heights", "set either heights or read_heights");
  if (def->columns < 2 || def->rows < 2)
    return fol_fail(error, FOL_INVALID, def->columns < 2 ? "columns" : "rows",
                    "a heightfield needs at least 2 columns and 2 rows, not %u and %u",
                    def->columns, def->rows);
  if (def->heights ? (uint64_t)def->columns * def->rows > FOL_MAX_SAMPLES
                   : FOL_MAX(def->columns, def->rows) > 2 * FOL_MAX_SAMPLES)
    return fol_fail(error, FOL_OVER_LIMIT, "columns",
                    "%u columns × %u rows is more than the limit of %u samples", def->columns,
                    def->rows, FOL_MAX_SAMPLES);
  return fol_check_range(error, "cell_size", def->cell_size[0], 0.001, 1e4) &&
         fol_check_range(error, "cell_size", def->cell_size[1], 0.001, 1e4) &&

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

bool fol_position_heightfield(fol_surface *surface, const double position[3], fol_error *error) {
  fol_heightfield *field = &surface->field;
  const double halves[2] = {(surface->ground.columns - 1) * field->cell_size[0] / 2,
                            (surface->ground.rows - 1) * field->cell_size[1] / 2};
  if (!fol_check_vector(error, "position", position, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE))
    return false;
  if (FOL_MAX(fabs(position[0]) + halves[0], fabs(position[2]) + halves[1]) > FOL_MAX_COORDINATE)
    return fol_fail(error, FOL_OVER_LIMIT, "cell_size",
                    "with this cell_size and position the heightfield reaches past %g m",
                    FOL_MAX_COORDINATE);
  for (size_t axis = 0; axis < 2; axis++) {
    field->min[axis] = field->reader.first[axis] = position[2 * axis] - halves[axis];
    field->max[axis] = position[2 * axis] + halves[axis];
  }
  surface->origin[0] = FOL_FIELD_ORIGIN_X;
  surface->origin[1] = position[1];
  surface->origin[2] = FOL_FIELD_ORIGIN_Z;
  return true;
}

bool fol_build_heightfield(fol_surface *surface, const fol_heightfield_def *def, fol_crew crew,
                           fol_error *error) {
  if (!check_heightfield(def, error)) return false;
  fol_heightfield *field = &surface->field;
  surface->kind = FOL_ON_HEIGHTFIELD;
  surface->ground = (fol_ground){.heights = {.at = def->heights},
                                 .columns = def->columns,
                                 .rows = def->rows,
                                 .samples_per_x = (float)(1 / def->cell_size[0]),
                                 .samples_per_z = (float)(1 / def->cell_size[1]),
                                 .interpolation = def->interpolation};
  field->reader =
      (fol_reader){def->read_heights, def->context, {0}, {def->cell_size[0], def->cell_size[1]}};
  memcpy(field->cell_size, def->cell_size, sizeof field->cell_size);
  if (!fol_position_heightfield(surface, def->position, error)) return false;
  if (def->heights && !def->borrow) {
    size_t size = (size_t)def->columns * def->rows * sizeof(float);
    field->copy = fol_allocate_large(crew.memory, size);
    if (!field->copy) return fol_fail_memory(error);
    copying job = {(char *)field->copy, (const char *)def->heights, size};
    fol_run_tasks(crew.threads, (size - 1) / FOL_HUGE_PAGE + 1, size / FOL_HUGE_PAGE, copy_page,
                  &job);
    surface->ground.heights.at = field->copy;
  }
  return true;
}

bool fol_sculpt_heightfield(fol_surface *surface, fol_sample_rect rect, const float *heights,
                            fol_memory *memory, fol_error *error) {
  fol_heightfield *field = &surface->field;
  size_t columns = surface->ground.columns, rows = surface->ground.rows;
  if ((size_t)rect.column + rect.columns > columns || (size_t)rect.row + rect.rows > rows)
    return fol_fail(error, FOL_INVALID, "rect",
                    "rect is %u × %u samples from (%u, %u), past the heightfield's %zu × %zu",
                    rect.columns, rect.rows, rect.column, rect.row, columns, rows);
  if (!heights != !field->copy)
    return fol_fail(error, FOL_INVALID, "heights",
                    field->copy ? "heights is null, but the world keeps its own copy of them"
                                : "heights must be null, since the caller keeps them");
  if (!rect.columns || !rect.rows) return true;
  // The cells on both sides of a sample hang from it, and rounding may reach a step further.
  const double *size = field->cell_size, *min = field->min;
  fol_region region = {min[0] + (rect.column - 1.0) * size[0], min[1] + (rect.row - 1.0) * size[1],
                       min[0] + ((double)rect.column + rect.columns) * size[0],
                       min[1] + ((double)rect.row + rect.rows) * size[1]};
  region = fol_grow_region(region, 2 * FOL_STEP);
  // A stamp is never used twice, even if memory runs out halfway through.
  field->sculpts[field->sculpt_count++ % FOL_SCULPTS_KEPT] = rect;
  if (!fol_stamp_region(memory, &field->stamps, region, 1, field->sculpt_count))
    return fol_fail_memory(error);
  for (size_t row = 0; heights && row < rect.rows; row++)
    memcpy(field->copy + (rect.row + row) * columns + rect.column, heights + row * rect.columns,
           rect.columns * sizeof *heights);
  fol_mend_pyramid(surface, rect);
  return true;
}
