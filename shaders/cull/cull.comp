// Culls one view, in steps: cells, then the plants of those that pass, then the draws.
#version 460
#extension GL_KHR_shader_subgroup_ballot : require

#include "rules/lanes.glsl"

#include "cull/lists.h"
#include "rules/view.h"

layout(local_size_x = FOL_CULL_GROUP) in;
layout(constant_id = 0) const uint step = FOL_CULL_CELLS;
layout(push_constant, scalar) uniform constants { fol_cull_pass pass; };

const uint most_groups = 65535;
const uint plane_shift = 26; // a visible cell is its index, and above that the planes it crosses

void cull_cell(uint index) {
  fol_placing cell = pass.cells.at[index].placing;
  fol_viewpoint view = pass.view.at[0];
  fol_showing look = pass.showings.at[cell.showing];
  cell_sight sight = sight_of_cell(view, look, cell, shift_between(view.origin, cell.base));
  if (!sight.seen) return;
  uint place = atomicAdd(pass.counters.at[FOL_VISIBLE_CELLS], 1);
  pass.visible_cells.at[place] = index | sight.crossed << plane_shift;
  if (place < most_groups) atomicAdd(pass.counters.at[0], 1);
  if (place == 0) pass.counters.at[1] = pass.counters.at[2] = 1;
}

uint first_instance_of(uint batch) {
  uint first = pass.first_instances.at[batch / FOL_LEVELS];
  for (uint lower = batch - batch % FOL_LEVELS; lower < batch; lower++)
    first += pass.counters.at[FOL_COUNTED(lower)];
  return first;
}

// One atomic for the whole subgroup.
uint take_place(uint counter, bool taking) {
  uvec4 ballot = subgroupBallot(taking);
  uint count = subgroupBallotBitCount(ballot), place = 0;
  if (subgroupElect() && count != 0) place = atomicAdd(pass.counters.at[counter], count);
  return subgroupBroadcastFirst(place) + subgroupBallotExclusiveBitCount(ballot);
}

void cull_plants(uint index, uint crossed) {
  fol_listed_cell cell = pass.cells.at[index];
  fol_showing look = pass.showings.at[cell.placing.showing];
  fol_anchor origin = pass.view.at[0].origin;
  shift by = shift_between(origin, cell.placing.base);
  float eye[3] = pass.view.at[0].eye;
  for (uint first = 0; first < cell.slot_count; first += FOL_CULL_GROUP) {
    uint slot = first + gl_LocalInvocationID.x;
    uvec4 record = cell.slots.at[min(slot, cell.slot_count - 1)];
    triple foot = foot_of(record, by);
    float scale = record_scale(record, look.habit);
    float square = square_distance(foot, eye[0], eye[1], eye[2]);
    float thinness = thinness_of(record, look, cell.placing.per_slot, square);
    bool seen = slot < cell.slot_count && (record.w & FOL_REJECTED) == 0 &&
                in_range(look, square, thinness) && is_of_variant(record, look);
    for (uint planes = crossed; planes != 0; planes &= planes - 1) {
      fol_plane plane = pass.view.at[0].planes[findLSB(planes)];
      seen = seen && inside_plane(plane, look, foot, scale);
    }
    presence now = presence_of(look, pass.view.at[0].lod_scale, square, scale, thinness);
    for (uint level = 0; level < look.level_count; level++) {
      uint batch = pass.showings.at[cell.placing.showing].batches[level];
      int fade = seen ? fade_in_level(now, int(level)) : 0;
      uint place =
          take_place(step == FOL_COUNT_PLANTS ? FOL_COUNTED(batch) : FOL_WRITTEN(batch), fade != 0);
      if (step == FOL_WRITE_PLANTS && fade != 0)
        pass.instances.at[first_instance_of(batch) + place] = fol_instance_words(
            vec4(foot.x, foot.y, foot.z, scale_word(record, scale)),
            lean_word(record, look.habit, fade), turn_word(record, look, cell.placing));
    }
  }
}

void fill_draw(uint index) {
  fol_draw draw = pass.draws.at[index];
  uint batch = draw.instance_count;
  draw.instance_count = batch == FOL_NO_BATCH ? 0 : pass.counters.at[FOL_WRITTEN(batch)];
  draw.first_instance = batch == FOL_NO_BATCH ? 0 : first_instance_of(batch);
  pass.commands.at[index] = draw;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (step == FOL_CULL_CELLS) {
    if (index < pass.cell_count) cull_cell(index);
  } else if (step == FOL_FILL_DRAWS) {
    if (index < pass.draw_count) fill_draw(index);
  } else {
    for (uint i = gl_WorkGroupID.x; i < pass.counters.at[FOL_VISIBLE_CELLS]; i += most_groups) {
      uint visible = pass.visible_cells.at[i];
      cull_plants(visible & ((1u << plane_shift) - 1), visible >> plane_shift);
    }
  }
}
