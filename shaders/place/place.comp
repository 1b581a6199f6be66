// Runs the placement rule. Each candidate writes its own slot, so no two invocations ever meet.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "rules/lanes.glsl"

#include "place/job.h"
#include "rules/conditions.h"

layout(local_size_x = FOL_PLACE_GROUP) in;
layout(constant_id = 0) const uint variant = FOL_ON_PLANE;
const uint kind = variant == FOL_PLAIN_RUNS ? FOL_ON_MESH : variant % FOL_WITH_PROGRAM;
const bool ruled = variant >= FOL_WITH_PROGRAM;
layout(push_constant, scalar) uniform constants { fol_place_constants pass; };

// A mesh's cell is taken a group's worth of triangles at a time. What their candidates share is
// worked out once, and kept as rows so that it is read back in five loads.
const uint facet_rows = 5;
shared uvec4 facets[FOL_PLACE_GROUP * facet_rows];
shared uint first_slots[FOL_PLACE_GROUP + 1];
shared uint subgroup_totals[FOL_PLACE_GROUP / 4];

uvec4 row_of(triple parts, uint more) {
  return uvec4(floatBitsToUint(vec3(parts.x, parts.y, parts.z)), more);
}
triple triple_in(uvec4 row) {
  vec3 parts = uintBitsToFloat(row.xyz);
  return triple(parts.x, parts.y, parts.z);
}

void keep_facet(uint own, facet face, uint key) {
  uvec4 last = row_of(face.normal.to_third, key);
  facets[own * facet_rows] = row_of(face.position.first, last.x);
  facets[own * facet_rows + 1] = row_of(face.position.to_second, last.y);
  facets[own * facet_rows + 2] = row_of(face.position.to_third, last.z);
  facets[own * facet_rows + 3] = row_of(face.normal.first, last.w);
  facets[own * facet_rows + 4] = row_of(face.normal.to_second, 0);
}

facet kept_facet(uint own, out uint key) {
  uvec4 rows[facet_rows];
  for (uint i = 0; i < facet_rows; i++) rows[i] = facets[own * facet_rows + i];
  key = rows[3].w;
  return facet(gradient(triple_in(rows[0]), triple_in(rows[1]), triple_in(rows[2])),
               gradient(triple_in(rows[3]), triple_in(rows[4]),
                        triple_in(uvec4(rows[0].w, rows[1].w, rows[2].w, 0))));
}

int judge_by_filters(fol_cell cell, candidate it) {
  int verdict = judge(kind, pass.ground, cell, cell.first_filter, it.triangle, it.draw, it.at);
  for (uint i = 1; i < cell.filter_count; i++) {
    fol_filter other = pass.filters.at[cell.second_filter + i - 1];
    verdict = max(verdict, judge(kind, pass.ground, cell, other, it.triangle, it.draw, it.at));
  }
  return verdict;
}

void finish(fol_place_job job, uint slot, candidate it) {
  uvec4 record;
  int verdict;
  if (ruled) {
    fol_program program = job.program.at[0];
    if (program.tiling.side == 0) it = in_order(pass.ground, job.cell, program, it);
    verdict = judge_by_program(kind, pass.ground, job.cell, pass.filters, program, it,
                               paint_of(program, it.at, it.draw.random));
    record = record_by_program(program, it.draw, it.at, slot);
  } else {
    record = record_of(it.draw, it.at, slot);
    verdict = judge_by_filters(job.cell, it);
  }
  if (verdict != FOL_PLACED) record.w = FOL_REJECTED | uint(verdict);
  job.slots.at[slot] = record;
}

// Returns the slot after these triangles' last.
uint lay_out_triangles(fol_cell cell, uint first, uint total) {
  uint own = gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID, count = 0;
  if (first + own < cell.triangle_count) {
    uint triangle = cell.first_triangle + first + own;
    uvec4 corners = pass.ground.triangles.at[triangle];
    count = cell.triangle_count == 1
                ? cell.slot_count
                : triangle_candidates(pass.ground, cell.density, pass.ground.areas.at[triangle],
                                      corners.w);
    if (count != 0)
      keep_facet(own, facet_of(pass.ground, corners), triangle_key(cell.key, corners.w));
  }
  uint through = subgroupInclusiveAdd(count);
  if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) subgroup_totals[gl_SubgroupID] = through;
  barrier();
  for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) {
    if (subgroup == gl_SubgroupID) first_slots[own] = total + through - count;
    total += subgroup_totals[subgroup];
  }
  if (own == 0) first_slots[FOL_PLACE_GROUP] = total;
  barrier();
  return total;
}

// Each subgroup takes an unbroken stretch of the slots, so it seldom has to move on a triangle.
void place_on_triangles(fol_place_job job, uint first_triangle, uint begin, uint end) {
  if (variant == FOL_PLAIN_RUNS) { // what the host has checked, as constants that cost no registers
    job.cell.level = job.cell.first_rank = 0;
    job.cell.filter_count = 1;
    job.cell.u = job.cell.v = job.cell.density = job.cell.first_filter.density = 0;
    job.cell.u_step = job.cell.v_step = 1.0 / (1 << FOL_PLAN_BITS);
    job.cell.first_filter.rank_limit = ~0u;
  }
  uint across = gl_NumWorkGroups.x * FOL_PLACE_GROUP;
  uint stretch = (end - begin + across - 1) / across * gl_SubgroupSize;
  begin += (gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID) * stretch;
  end = min(end, begin + stretch);
  uint own = 0, next = 0, first = 0;
  for (uint slot = begin + gl_SubgroupInvocationID; slot < end; slot += gl_SubgroupSize) {
    if (slot >= next) {
      if (first_slots[min(own + 2, FOL_PLACE_GROUP)] > slot && next != 0) {
        own++;
      } else {
        own = 0;
        for (uint step = FOL_PLACE_GROUP / 2; step != 0; step >>= 1)
          if (first_slots[own + step] <= slot) own += step;
      }
      first = first_slots[own];
      next = first_slots[own + 1];
    }
    uint key;
    facet face = kept_facet(own, key);
    lot it = draw_lot(job.cell, key, slot - first);
    spot where = find_spot(kind, pass.ground, job.cell, it);
    finish(
        job, slot,
        candidate(it, where, site_on_triangle(job.cell, face, where), first_triangle + own, 0, 0));
  }
}

void main() {
  fol_place_job job = pass.jobs.at[gl_WorkGroupID.y];
  if (kind == FOL_ON_MESH) {
    for (uint first = 0, begin = 0; first < job.cell.triangle_count; first += FOL_PLACE_GROUP) {
      uint end = lay_out_triangles(job.cell, first, begin);
      place_on_triangles(job, job.cell.first_triangle + first, begin, end);
      barrier();
      begin = end;
    }
    return;
  }
  uint across = gl_NumWorkGroups.x * FOL_PLACE_GROUP;
  for (uint slot = gl_GlobalInvocationID.x; slot < job.cell.slot_count; slot += across) {
    candidate it;
    if (ruled && job.program.at[0].tiling.side != 0)
      it = draw_from_tiles(job.program.at[0], slot);
    else
      it.draw = draw_lot(job.cell, job.cell.key, slot);
    it.triangle = 0;
    it.where = find_spot(kind, pass.ground, job.cell, it.draw);
    it.at = site_on_field(kind, pass.ground, job.cell, it.draw, it.where);
    finish(job, slot, it);
  }
}
