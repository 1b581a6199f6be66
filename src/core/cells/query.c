// How far a query reaches, and whether it asks too much.
#include "cells/query.h"

#include "base/error.h"
#include "frames/showing.h"

fol_box fol_reach_of(const fol_layer *layer, const fol_query *query) {
  double growth =
      query->to_bounds ? fol_solid_reach(layer->name.species, layer->habit.max_scale) : 0;
  fol_box reach = fol_box_of_region(layer->origin, fol_grow_region(query->region, growth));
  if (query->heights) {
    reach.min[1] = (int64_t)fol_steps_from(layer->origin[1], query->heights[0] - growth) - 1;
    reach.max[1] = (int64_t)fol_steps_from(layer->origin[1], query->heights[1] + growth) + 1;
  }
  if (!query->eye_count) return reach;
  double range = layer->name.species->cull_distance + query->margin + 0.01;
  fol_region near = FOL_NOWHERE;
  for (size_t i = 0; i < query->eye_count; i++)
    near = fol_join_regions(near, fol_region_around(query->eyes[i], range, range));
  return fol_intersect(fol_box_of_region(layer->origin, near), &reach);
}

// Roughly what a layer will cost within a box, in candidates.
static double work_in(const fol_layer *layer, const fol_box *reach) {
  const double metre = FOL_STEPS_PER_METRE, square = 1 << FOL_PLAN_BITS;
  double work = 0;
  for (size_t i = 0; i < layer->claim_count; i++) {
    const fol_claim *claim = &layer->claims[i];
    fol_box part = fol_intersect(claim->box, reach);
    if (layer->kind == FOL_ON_MESH) {
      const fol_mesh_node *root = &layer->name.surface->mesh.nodes[1];
      fol_box all = fol_box_of_triangles(&root->bounds);
      work += (layer->ground.per_triangle ? root->real : (double)root->area) * claim->density *
              fol_plan_area(&part) / fol_plan_area(&all);
    } else {
      work += fol_plan_area(&part) *
              (claim->density / (metre * metre) + FOL_CELL_COST / (square * square));
    }
  }
  return work;
}

bool fol_fail_for_room(fol_error *error, double candidates, uint64_t room) {
  return fol_fail(error, FOL_OUT_OF_MEMORY, "density",
                  "about %.2g candidates at 16 bytes each do not fit in %.0f MiB: lower a density "
                  "or a cull_distance",
                  candidates, (double)room / 0x1p20);
}

bool fol_check_query(const fol_layers *layers, const fol_query *query, fol_error *error) {
  double work = 0;
  for (size_t i = 0; i < layers->layers.count; i++) {
    const fol_layer *layer = &layers->layers.items[i];
    fol_query around = *query;
    for (size_t eye = 0; eye < FOL_MAX(query->eye_count, 1); eye++) {
      if (query->eye_count)
        around = (fol_query){query->region, .eyes = query->eyes + eye, .eye_count = 1,
                             .margin = query->margin};
      fol_box reach = fol_reach_of(layer, &around);
      work += work_in(layer, &reach);
    }
    if (work > FOL_MAX_CANDIDATES)
      return fol_fail(error, FOL_OVER_LIMIT, "density",
                      "species '%s' brings the work to about %.2g candidates, and the limit for "
                      "one call is %g: lower its density or half_extents, or take a smaller region",
                      layer->name.species->name, work, FOL_MAX_CANDIDATES);
    // The estimate is generous, so only what is far past the room is refused before planning.
    if (query->room && 16 * work > 2 * (double)query->room * (double)FOL_MAX(query->eye_count, 1))
      return fol_fail_for_room(error, work, query->room);
  }
  return true;
}

double fol_square_distance_to_box(const fol_layer *layer, const fol_box *box,
                                  const double (*points)[3], size_t count) {
  double least = INFINITY;
  for (size_t i = 0; i < count; i++) {
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
      double at = points[i][axis] - layer->origin[axis];
      double gap =
          FOL_MAX((double)box->min[axis] * FOL_STEP - at, at - (double)box->max[axis] * FOL_STEP);
      square += gap > 0 ? gap * gap : 0;
    }
    least = FOL_MIN(least, square);
  }
  return least;
}

bool fol_box_is_within(const fol_layer *layer, const fol_box *box, double range,
                       const double (*points)[3], size_t count) {
  for (size_t i = 0; i < count; i++) {
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
      double at = points[i][axis] - layer->origin[axis];
      double far =
          FOL_MAX(at - (double)box->min[axis] * FOL_STEP, (double)box->max[axis] * FOL_STEP - at);
      square += far * far;
    }
    if (range > 0 && square <= range * range) return true;
  }
  return false;
}
