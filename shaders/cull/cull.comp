// Culls one view, in steps: cells, a count of their plants, the batches' places, and the plants.
// All are one pipeline, so that counting and writing round alike.
#version 460
#extension GL_KHR_shader_subgroup_ballot : require

#include "rules/lanes.glsl"

#include "cull/lists.h"
#include "rules/view.h"

layout(local_size_x = FOL_CULL_GROUP) in;
layout(push_constant, scalar) uniform constants { fol_cull_pass pass; };

const uint most_groups = 65535;

// Of the cell in hand: the next place in each level, and last the plants that are seen.
shared uint places[FOL_LEVELS + 1];

void cull_cell(uint index) {
  fol_placing cell = pass.cells.at[index].placing;
  fol_viewpoint view = pass.view.at[0];
  fol_showing look = pass.showings.at[cell.showing];
  cell_sight sight = sight_of_cell(view, look, cell, shift_between(view.origin, cell.base));
  if (!sight.seen) return;
  uint parts = (pass.cells.at[index].slot_count + FOL_CULL_PART - 1) / FOL_CULL_PART;
  uint place = atomicAdd(pass.counters.at[FOL_VISIBLE_CELLS], parts);
  for (uint part = 0; part < parts; part++) {
    pass.visible_cells.at[place + part].cell = index;
    pass.visible_cells.at[place + part].first_slot = part * FOL_CULL_PART;
    pass.visible_cells.at[place + part].crossed = sight.crossed;
  }
  atomicMax(pass.counters.at[0], min(place + parts, most_groups));
  if (place == 0) pass.counters.at[1] = pass.counters.at[2] = 1;
}

// One atomic for the whole subgroup.
uint take_place(uint level, bool taking) {
  uvec4 ballot = subgroupBallot(taking);
  uint count = subgroupBallotBitCount(ballot), place = 0;
  if (subgroupElect() && count != 0) place = atomicAdd(places[level], count);
  return subgroupBroadcastFirst(place) + subgroupBallotExclusiveBitCount(ballot);
}

void cull_plants(uint index, uint first_slot, uint crossed) {
  fol_listed_cell cell = pass.cells.at[index];
  fol_showing look = pass.showings.at[cell.placing.showing];
  fol_anchor origin = pass.view.at[0].origin;
  shift by = shift_between(origin, cell.placing.base);
  float eye[3] = pass.view.at[0].eye, lod_scale = pass.view.at[0].lod_scale;
  for (uint first = first_slot; first < min(first_slot + FOL_CULL_PART, cell.slot_count);
       first += FOL_CULL_GROUP) {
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
    take_place(FOL_LEVELS, seen);
    presence now = presence_of(look, lod_scale, square, scale, thinness);
    for (uint level = 0; level < look.level_count; level++) {
      int fade = seen ? fade_in_level(now, int(level)) : 0;
      uint place = take_place(level, fade != 0);
      if (pass.step != FOL_WRITE_PLANTS || fade == 0 || place >= pass.room) continue;
      pass.instances.at[place] = fol_instance_words(
          vec4(foot.x, foot.y, foot.z, scale_word(record, scale)),
          lean_word(record, look.habit, fade), turn_word(record, look, cell.placing));
      if (pass.traced != 0) pass.sources.at[place] = fol_source(index, record.w & FOL_SLOT_MASK);
    }
  }
}

// Counting takes a run of each batch for the whole cell, and writing fills it.
void cull_visible(uint visible) {
  uint index = pass.visible_cells.at[visible].cell, level = gl_LocalInvocationID.x;
  uint showing = pass.cells.at[index].placing.showing;
  bool leads = level < pass.showings.at[showing].level_count;
  uint batch = pass.showings.at[showing].batches[leads ? level : 0];
  if (level <= FOL_LEVELS) places[level] = 0;
  if (leads && pass.step == FOL_WRITE_PLANTS)
    places[level] =
        pass.counters.at[FOL_FIRST(batch)] + pass.visible_cells.at[visible].firsts[level];
  barrier();
  cull_plants(index, pass.visible_cells.at[visible].first_slot,
              pass.visible_cells.at[visible].crossed);
  barrier();
  if (pass.step != FOL_COUNT_PLANTS) return;
  if (leads)
    pass.visible_cells.at[visible].firsts[level] =
        atomicAdd(pass.counters.at[FOL_COUNTED(batch)], places[level]);
  if (level == FOL_LEVELS) atomicAdd(pass.counters.at[FOL_VISIBLE_PLANTS], places[level]);
}

// Where a batch starts, and how much of it there is room for.
uvec2 run_of(uint batch) {
  uint first = 0;
  for (uint earlier = 0; earlier < batch; earlier++)
    first += pass.counters.at[FOL_COUNTED(earlier)];
  return uvec2(first, min(pass.counters.at[FOL_COUNTED(batch)], pass.room - min(first, pass.room)));
}

void lay_out(uint index) {
  if (index < pass.batch_count) {
    uvec2 run = run_of(index);
    pass.counters.at[FOL_FIRST(index)] = run.x;
    pass.counters.at[FOL_KEPT(index)] = run.y;
  }
  if (index < pass.draw_count) {
    fol_draw draw = pass.draws.at[index];
    uvec2 run = draw.instance_count == FOL_NO_BATCH ? uvec2(0) : run_of(draw.instance_count);
    draw.first_instance = run.x;
    draw.instance_count = run.y;
    pass.commands.at[index] = draw;
  }
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (pass.step == FOL_CULL_CELLS) {
    if (index < pass.cell_count) cull_cell(index);
  } else if (pass.step == FOL_LAY_OUT) {
    lay_out(index);
  } else {
    for (uint i = gl_WorkGroupID.x; i < pass.counters.at[FOL_VISIBLE_CELLS]; i += most_groups)
      cull_visible(i);
  }
}
