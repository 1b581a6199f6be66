// The rules of a view: which cells and plants it sees, at what level, and what their instances
// hold.
#ifndef FOLIAGE_RULES_VIEW_H
#define FOLIAGE_RULES_VIEW_H

#include "rules/pattern.h"
#include "rules/record.h"
#include "rules/sight.h"

// From a view's origin to a cell's base. Whole steps are added as integers, so nothing cancels.
FOL_STRUCT(shift) {
  int32_t steps[3];
  float rest[3];
};

RULE shift shift_between(fol_anchor origin, fol_anchor base) {
  shift result;
  for (int axis = 0; axis < 3; axis++) {
    int32_t metres = base.metres[axis] - origin.metres[axis];
    int32_t held = metres < -1000000 ? -1000000 : metres;
    if (held > 1000000) held = 1000000;
    result.steps[axis] = held * FOL_STEPS_PER_METRE;
    result.rest[axis] = float_of(metres - held) + (base.fraction[axis] - origin.fraction[axis]);
  }
  return result;
}

FOL_STRUCT(cell_sight) {
  bool seen;
  uint32_t crossed;        // a bit for each plane that some of its plants may be outside
  float nearest, farthest; // squared distances from the eye
};

RULE cell_sight sight_of_cell(fol_viewpoint view, fol_showing look, fol_placing cell, shift by) {
  cell_sight sight;
  sight.crossed = 0u;
  sight.nearest = sight.farthest = 0.0f;
  float center[3], extent[3];
  for (int axis = 0; axis < 3; axis++) {
    float low = float_of(cell.min[axis] + by.steps[axis]) * FOL_STEP + by.rest[axis];
    float high = float_of(cell.max[axis] + by.steps[axis]) * FOL_STEP + by.rest[axis];
    center[axis] = (low + high) * 0.5f;
    extent[axis] = (high - low) * 0.5f + 0.01f + 1e-6f * size_of(center[axis]);
    float apart = size_of(center[axis] - view.eye[axis]);
    float gap = apart > extent[axis] ? apart - extent[axis] : 0.0f;
    sight.nearest += gap * gap;
    sight.farthest += (apart + extent[axis]) * (apart + extent[axis]);
  }
  sight.seen = sight.nearest <= look.cull_distance * look.cull_distance &&
               (view.shadow == 0u || look.cast_shadows != 0u);
  for (uint32_t i = 0u; sight.seen && i < view.plane_count; i++) {
    fol_plane plane = view.planes[i];
    float inside = plane.x * center[0] + plane.y * center[1] + plane.z * center[2] + plane.w;
    float spread =
        size_of(plane.x) * extent[0] + size_of(plane.y) * extent[1] + size_of(plane.z) * extent[2];
    float reach = plane.y * look.center_height + look.radius; // may be below 0
    float least = reach * (reach < 0.0f ? look.habit.max_scale : look.habit.min_scale);
    float most = reach * (reach < 0.0f ? look.habit.min_scale : look.habit.max_scale);
    sight.seen = inside + spread + most >= 0.0f;
    if (inside - spread + least < 0.0f) sight.crossed |= 1u << i;
  }
  return sight;
}

RULE triple foot_of(words record, shift by) {
  triple foot;
  foot.x = to_floats(record_x(record) + by.steps[0]) * FOL_STEP + by.rest[0];
  foot.y = to_floats(record_y(record) + by.steps[1]) * FOL_STEP + by.rest[1];
  foot.z = to_floats(record_z(record) + by.steps[2]) * FOL_STEP + by.rest[2];
  return foot;
}

RULE floats square_distance(triple foot, float x, float y, float z) {
  triple away = difference(foot, triple_of(x, y, z));
  return away.x * away.x + away.y * away.y + away.z * away.z;
}

RULE bools inside_plane(fol_plane plane, fol_showing look, triple foot, floats scale) {
  return less_floats(all_floats(-plane.w),
                     foot.x * plane.x + foot.y * plane.y + foot.z * plane.z +
                         scale * (plane.y * look.center_height + look.radius));
}

// Random bits for thinning, which do not depend on the plant's cell.
RULE uints chance_of(words record) {
  return ((record.w >> 16) | (record.z & 0xffc00000u)) * 0x9e3779b1u;
}

// Reaches 1 at the distance where thinning drops the plant. Slots are in order of rank, so what is
// left is still even.
RULE floats thinness_of(words record, fol_showing look, float per_slot, floats square) {
  if (look.per_thin_square == 0.0f) return all_floats(0.0f);
  floats order = (to_floats(as_ints(record.w & FOL_SLOT_MASK)) + 0.5f) * per_slot;
  if (per_slot == 0.0f) order = to_floats(as_ints(chance_of(record) & 0xffffu)) * (1.0f / 65536.0f);
  return order * square * look.per_thin_square;
}

RULE bools is_of_variant(words record, fol_showing look) {
  return less_uints(variant_lot(record) - look.first_lot, all_uints(look.lot_count));
}

RULE bools in_range(fol_showing look, floats square, floats thinness) {
  return both(negated(less_floats(all_floats(look.cull_distance * look.cull_distance), square)),
              less_floats(thinness, all_floats(1.0f)));
}

// The level, and as its fraction how far the next has taken over.
RULE floats level_at(fol_showing look, floats seen_distance) {
  floats level = all_floats(0.0f);
  for (uint32_t i = 0u; i + 1u < look.level_count; i++)
    level = level + saturated((seen_distance - look.lod_starts[i]) * look.per_lod_fades[i]);
  return level;
}

// Of a plant in range. The weights are in FOL_FADE_STEPS, and at least one is above 0.
FOL_STRUCT(presence) { ints level, here, next; };

RULE presence presence_of(fol_showing look, float lod_scale, floats square, floats scale,
                          floats thinness) {
  floats away = root(square);
  floats weight = saturated(min_floats((look.cull_distance - away) * look.per_cull_fade,
                                       (1.0f - thinness) * look.per_thin_fade));
  presence result;
  result.here = max_ints(nearest(weight * float_of(FOL_FADE_STEPS)), all_ints(1));
  result.level = result.next = all_ints(0);
  if (look.level_count == 1u) return result;
  floats level = level_at(look, away * lod_scale / scale);
  result.level = toward_zero(level);
  result.next = nearest((level - to_floats(result.level)) * to_floats(result.here));
  result.here = result.here - result.next;
  return result;
}

// Negative in the level that is taking over, and 0 in a level that does not draw the plant.
RULE ints fade_in_level(presence now, int32_t level) {
  return choose_ints(
      equal_ints(now.level, all_ints(level)), now.here,
      choose_ints(equal_ints(now.level, all_ints(level - 1)), -now.next, all_ints(0)));
}

// The same for a plant that is known to be drawn in the level, however this time's rounding falls.
RULE ints fade_of_drawn(fol_showing look, presence now, int32_t level) {
  if (look.level_count == 1u) return now.here;
  ints fade = fade_in_level(now, level);
  return choose_ints(equal_ints(fade, all_ints(0)),
                     all_ints(look.per_lod_fades[0] > 1e9f ? FOL_FADE_STEPS : 1), fade);
}

// From 0 to 1: two triangle waves over the world's own lattice, so it has no jumps and no origin.
RULE floats wind_turns(words record, fol_placing cell) {
  uints x = as_uints(record_x(record)), z = as_uints(record_z(record));
  floats first = to_floats(as_ints(x * FOL_WAVE_0_X + z * FOL_WAVE_0_Z + cell.waves[0]));
  floats second = to_floats(as_ints(x * FOL_WAVE_1_X + z * FOL_WAVE_1_Z + cell.waves[1]));
  return (magnitude(first) + magnitude(second)) * (1.0f / 4294967296.0f);
}

// The last three words of a fol_instance.
RULE floats scale_word(words record, floats scale) {
  return floats_of_bits((as_uints(magnitude_bits(scale)) & ~FOL_VARIATION_MASK) |
                        variation_of(record));
}

RULE uints lean_word(words record, fol_habit habit, ints fade) {
  uint32_t upright = habit.align_to_surface != 0u ? 0u : 1u << FOL_UPRIGHT_BIT;
  return (record.z & ((1u << FOL_UPRIGHT_BIT) - 1u)) | upright | (as_uints(fade) << FOL_FADE_SHIFT);
}

RULE uints turn_word(words record, fol_showing look, fol_placing cell) {
  ints influence = nearest(all_floats(look.wind_influence * float_of(FOL_INFLUENCE_STEPS)));
  ints phase = nearest(wind_turns(record, cell) * float_of(FOL_PHASE_STEPS));
  return as_uints(influence | (phase << FOL_PHASE_SHIFT)) |
         (record.w & (look.habit.random_yaw != 0u ? 0xffff0000u : 0u));
}

#endif
