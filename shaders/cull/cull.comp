// Culls by frustum and distance, in three steps: cells, the plants of those that pass, and draws.
#version 460
#extension GL_KHR_shader_subgroup_ballot : require

#include "rules/lanes.glsl"

#include "cull/lists.h"
#include "rules/record.h"

layout(local_size_x = FOL_CULL_GROUP) in;
layout(constant_id = 0) const uint step = FOL_CULL_CELLS;
layout(push_constant, scalar) uniform constants { fol_cull_pass pass; };

const uint most_groups = 65535;

// Of a box, grown all round by `reach`.
bool in_frustum(vec3 center, vec3 half_size, float reach) {
  bool inside = true;
  for (int i = 0; i < 4; i++) {
    vec4 plane = pass.planes[i];
    inside = inside && dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), half_size) >= -reach;
  }
  return inside;
}

void cull_cell(uint index) {
  fol_view_cell cell = pass.cells.at[index];
  fol_view_species species = pass.species.at[cell.species];
  float reach = (abs(species.center_height) + species.radius) * species.habit.max_scale;
  if (length(clamp(vec3(0), cell.min, cell.max)) > species.cull_distance ||
      !in_frustum((cell.min + cell.max) / 2, (cell.max - cell.min) / 2, reach))
    return;
  uint place = atomicAdd(pass.counters.at[FOL_VISIBLE_CELLS], 1);
  pass.visible_cells.at[place] = index;
  if (place < most_groups) atomicAdd(pass.counters.at[0], 1);
  if (place == 0) pass.counters.at[1] = pass.counters.at[2] = 1;
}

void cull_plants(fol_view_cell cell) {
  fol_view_species species = pass.species.at[cell.species];
  for (uint first = 0; first < cell.slot_count; first += FOL_CULL_GROUP) {
    uint slot = first + gl_LocalInvocationID.x;
    uvec4 record = cell.slots.at[min(slot, cell.slot_count - 1)];
    ivec3 steps = ivec3(record_x(record), record_y(record), record_z(record));
    vec3 position = vec3(steps - cell.origin_steps) / FOL_STEPS_PER_METRE + cell.remainder;
    posture pose = record_posture(record, species.habit);
    vec3 center =
        position + vec3(pose.up.x, pose.up.y, pose.up.z) * species.center_height * pose.scale;
    bool visible = slot < cell.slot_count && (record.w & FOL_REJECTED) == 0 &&
                   length(position) <= species.cull_distance &&
                   in_frustum(center, vec3(0), species.radius * pose.scale);

    uvec4 ballot = subgroupBallot(visible);
    uint count = subgroupBallotBitCount(ballot), place = 0;
    if (subgroupElect() && count != 0)
      place = atomicAdd(pass.counters.at[FOL_FIRST_BATCH_COUNT + species.batch], count);
    place = subgroupBroadcastFirst(place) + subgroupBallotExclusiveBitCount(ballot);
    uint upright = species.habit.align_to_surface == 0 ? FOL_UPRIGHT : 0;
    if (visible)
      pass.instances.at[species.first_instance + place] =
          fol_instance(position, pose.scale, (record.z & (FOL_UPRIGHT - 1)) | upright,
                       uint(pose.turns * 65536) << 16);
  }
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (step == FOL_CULL_CELLS && index < pass.cell_count) cull_cell(index);
  if (step == FOL_CULL_PLANTS)
    for (uint i = gl_WorkGroupID.x; i < pass.counters.at[FOL_VISIBLE_CELLS]; i += most_groups)
      cull_plants(pass.cells.at[pass.visible_cells.at[i]]);
  if (step == FOL_FILL_DRAWS && index < pass.draw_count)
    pass.draws.at[index].instance_count =
        pass.counters.at[FOL_FIRST_BATCH_COUNT + pass.draws.at[index].batch];
}
