// Runs the placement rule. Each candidate writes its own slot, so no two invocations ever meet.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "rules/lanes.glsl"

#include "place/job.h"
#include "rules/place.h"

layout(local_size_x = FOL_PLACE_GROUP) in;
layout(constant_id = 0) const uint kind = FOL_ON_PLANE;
layout(push_constant, scalar) uniform constants { fol_place_constants pass; };

shared uint first_slots[FOL_CELL_TRIANGLES]; // of each triangle of a run
shared uint subgroup_totals[FOL_PLACE_GROUP / 4];

// `span` is the run's length, rounded up to a power of two.
void lay_out_run(fol_cell cell, uint span) {
  uint total = 0;
  for (uint first = 0; first < span; first += FOL_PLACE_GROUP) {
    uint own = first + gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID, count = 0;
    if (own < cell.triangle_count) {
      uint triangle = cell.first_triangle + own;
      count = triangle_candidates(pass.ground, cell.density, pass.ground.areas.at[triangle],
                                  pass.ground.triangles.at[triangle].w);
    }
    uint through = subgroupInclusiveAdd(count);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) subgroup_totals[gl_SubgroupID] = through;
    barrier();
    for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) {
      if (subgroup == gl_SubgroupID) first_slots[own] = total + through - count;
      total += subgroup_totals[subgroup];
    }
    barrier();
  }
}

void main() {
  fol_cell cell = pass.jobs.at[gl_WorkGroupID.y].cell;
  fol_slot_buffer slots = pass.jobs.at[gl_WorkGroupID.y].slots;
  if (gl_WorkGroupID.x * FOL_PLACE_GROUP >= cell.slot_count) return;
  bool run = kind == FOL_ON_MESH && cell.triangle_count > 1;
  uint span = run ? 2u << findMSB(cell.triangle_count - 1) : 1u;
  if (run) lay_out_run(cell, span);

  uint stride = gl_NumWorkGroups.x * FOL_PLACE_GROUP;
  for (uint slot = gl_GlobalInvocationID.x; slot < cell.slot_count; slot += stride) {
    uint own = 0;
    for (uint step = span >> 1; step != 0; step >>= 1)
      if (first_slots[own + step] <= slot) own += step;
    lot it = draw_lot(kind, pass.ground, cell, cell.first_triangle + own,
                      run ? slot - first_slots[own] : slot);
    site at = find_site(kind, pass.ground, cell, it, find_spot(kind, pass.ground, cell, it));
    uvec4 record = record_of(it, at, slot);
    int verdict = judge(kind, pass.ground, cell, cell.first_filter, it, at);
    for (uint i = 1; i < cell.filter_count; i++)
      verdict = max(verdict, judge(kind, pass.ground, cell,
                                   pass.filters.at[cell.second_filter + i - 1], it, at));
    if (verdict != FOL_PLACED) record.w = FOL_REJECTED | uint(verdict);
    slots.at[slot] = record;
  }
}
