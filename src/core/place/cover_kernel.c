// The loop that multiplies out a program's weights. Compiled once for each value of FOL_LANES.
#include "place/kernel.h"

#include "place/lanes.h"
#include "rules/conditions.h"

RULE site site_from_reader(const fol_job *job, fol_workbench *bench, ints x, ints z, spot at) {
  uint32_t columns[FOL_LANES], rows[FOL_LANES];
  store_uints(columns, as_uints(at.column));
  store_uints(rows, as_uints(at.row));
  fol_read_corners(job->reader, columns, rows, FOL_LANES, bench->points, (float *)bench->window);
  fol_ground ground = *job->ground;
  ground.vertices.at = bench->window;
  at.index = lane_numbers();
  return site_on_heightfield(FOL_ON_READER, ground, *job->cell, x, z, at);
}

RULE candidate candidate_at(const fol_job *job, const fol_block_points *points,
                            fol_workbench *bench, uint32_t column, uint32_t row) {
  ints x = as_ints(lane_numbers() + column) * points->step + points->step / 2;
  ints z = all_ints((int32_t)row * points->step + points->step / 2);
  candidate it = {.at = site_on_plane(*job->cell, x, z), .measure = all_floats(1)};
  if (points->mesh) {
    uint32_t index = row * FOL_BLOCK_SIDE + column;
    it.triangle = load_uints(points->mesh->triangle + index);
    it.where.u = load_floats(points->mesh->u + index);
    it.where.v = load_floats(points->mesh->v + index);
    it.measure = load_floats(points->mesh->measure + index);
    words corners = gather_words(job->ground->triangles, 0, it.triangle);
    it.at = site_on_triangle(*job->cell, facet_of(*job->ground, corners), it.where);
    it.at.x = x;
    it.at.z = z;
  } else if (job->kind == FOL_ON_HEIGHTFIELD) {
    spot at = spot_on_heightfield(*job->ground, *job->cell, spot_in_patch(*job->cell, x, z));
    it.at = job->reader
                ? site_from_reader(job, bench, x, z, at)
                : site_on_heightfield(FOL_ON_HEIGHTFIELD, *job->ground, *job->cell, x, z, at);
  }
  return it;
}

RULE floats density_at(const fol_job *job, const fol_block_points *points, candidate it,
                       uint32_t index) {
  const floats zero = all_floats(0);
  const fol_program *program = job->program;
  ints verdict = judge_site(job->cell->first_filter, all_true(), it.at);
  floats all = choose_floats(equal_ints(verdict, all_ints(FOL_PLACED)), all_floats(1), zero);
  floats own = all_floats(job->cell->first_filter.density), added = zero, joined = zero;
  if (points->paint) {
    added = load_floats(points->paint->added + index);
    own *= load_floats(points->paint->kept + index);
  }
  for (const fol_op *op = &ITEM(fol_op, program->ops, first_filter_op(*program));
       op->kind != FOL_OP_END && any_true(less_floats(zero, (own + added) * all)); op++) {
    floats weight = op->kind == FOL_OP_ANY ? joined : weight_of(*op, *job->ground, *program, it);
    if (points->nearness && op->verdict == FOL_TOO_FAR)
      weight = load_floats(points->nearness + index);
    joined = op->joins ? max_floats(joined, weight) : zero;
    if (op->joins) continue;
    if (spares_paint(op->verdict))
      own *= weight;
    else
      all *= weight;
  }
  return min_floats((own + added) * all, all_floats(points->capacity)) * it.measure;
}

void FOR_LANES(fol_weigh_block)(const fol_job *job, const fol_block_points *points,
                                fol_workbench *bench, float *densities) {
  for (uint32_t row = points->first[1]; row < points->end[1]; row++)
    for (uint32_t column = points->first[0] / FOL_LANES * FOL_LANES; column < points->end[0];
         column += FOL_LANES) {
      uint32_t index = row * FOL_BLOCK_SIDE + column;
      floats density =
          density_at(job, points, candidate_at(job, points, bench, column, row), index);
      store_floats(densities + index, max_floats(load_floats(densities + index), density));
    }
}
