// Running a cell's program. Weights thin by rank: a candidate stays if it would be there at the
// density that they leave, so what remains is even, and less of any weight only removes plants.
#ifndef FOLIAGE_RULES_CONDITIONS_H
#define FOLIAGE_RULES_CONDITIONS_H

#include "rules/signals.h"

FOL_STRUCT(candidate) {
  lot draw;
  spot where;
  site at;
  uints triangle;
  floats order, measure; // it is there at any density above order ÷ measure
};

RULE floats order_of(uints rank, floats threshold) {
  EXACT floats result =
      to_floats(as_ints(rank >> 8)) * 256.0f + (to_floats(as_ints(rank & 255u)) + threshold);
  return result;
}

RULE float_pair measure_and_threshold(fol_ground ground, uints triangle) {
  float_pair result;
  result.first = triangle_measure(ground, gather_pair(ground.areas, 0u, triangle).first);
  result.second =
      threshold_share(gather_words(ground.triangles, 0u, triangle).w, ground.rounding_key);
  return result;
}

// Sets the order and measure of a candidate whose pattern is not tiled.
RULE candidate in_order(fol_ground ground, fol_cell cell, fol_program program, candidate it) {
  float_pair own;
  own.first = all_floats(program.measure);
  own.second = all_floats(program.threshold);
  if (cell.triangle_count > 1u) own = measure_and_threshold(ground, it.triangle);
  it.measure = own.first;
  it.order = order_of(it.draw.rank, own.second);
  return it;
}

// ---- Spaced points on planes and heightfields. Each corner of the grid of tiles has a colour, and
// a tile's points are chosen by its four, so they keep their distance across any border (Lagae and
// Dutré, "An alternative for Wang tiles: colored edges versus colored corners", 2006).

FOL_STRUCT(tile_slot) {
  ints x, z; // from the cell's first tile
  ints rank;
};

RULE tile_slot tile_of_slot(fol_tiling tiling, uints slot) {
  EXACT floats ranks = (to_floats(as_ints(slot)) + 0.5f) * tiling.per_count;
  tile_slot result;
  result.rank = toward_zero(ranks);
  ints tile = as_ints(slot) - result.rank * tiling.count;
  EXACT floats tile_rows = (to_floats(tile) + 0.5f) * tiling.per_across;
  result.z = toward_zero(tile_rows);
  result.x = tile - result.z * tiling.across;
  return result;
}

RULE uints corner_color(uints corner) {
  uints bits = (corner ^ (corner >> 15)) * 0x2c1b3c6du;
  return (((bits ^ (bits >> 13)) * 0x297a2d39u >> 16) * FOL_TILE_COLORS) >> 16;
}

RULE uints spread_bits(uints bits) {
  bits = ((bits & 0xffffu) | (bits << 8 & 0xff0000u)) & 0x00ff00ffu;
  bits = (bits | (bits << 4)) & 0x0f0f0f0fu;
  bits = (bits | (bits << 2)) & 0x33333333u;
  return (bits | (bits << 1)) & 0x55555555u;
}

RULE uints tile_corner(fol_tiling tiling, uints x, uints z) {
  return x * 0x9e3779b1u + z * 0x85ebca77u + tiling.key;
}

RULE uints point_of_tile(fol_program program, uints corner, uints rank) {
  uints variant = corner_color(corner + (0x9e3779b1u + 0x85ebca77u));
  variant = variant * FOL_TILE_COLORS + corner_color(corner + 0x85ebca77u);
  variant = variant * FOL_TILE_COLORS + corner_color(corner + 0x9e3779b1u);
  variant = variant * FOL_TILE_COLORS + corner_color(corner);
  return gather_word(program.tiles, variant * FOL_TILE_POINTS + rank);
}

RULE ints steps_in_tile(int32_t side, uints units) {
  EXACT floats steps = to_floats(as_ints(units)) * (float_of(side) * (1.0f / 65536.0f));
  return nearest(steps);
}

// Held to just outside the pattern square, where no filter claims it.
RULE ints point_in_tile(ints tile, int32_t corner, int32_t side, uints units) {
  return min_ints(max_ints(tile * side + corner + steps_in_tile(side, units), all_ints(-1)),
                  all_ints(1 << FOL_PLAN_BITS));
}

RULE candidate draw_from_tiles(fol_program program, uints slot) {
  fol_tiling tiling = program.tiling;
  tile_slot in_tile = tile_of_slot(tiling, slot);
  uints x = as_uints(in_tile.x + tiling.first_x), z = as_uints(in_tile.z + tiling.first_z);
  uints corner = tile_corner(tiling, x, z);
  candidate it;
  it.draw.rank = as_uints(in_tile.rank) & (FOL_TILE_POINTS - 1u);
  uints point = point_of_tile(program, corner, it.draw.rank);
  it.draw.x = point_in_tile(in_tile.x, tiling.corner_x, tiling.side, point & 0xffffu);
  it.draw.z = point_in_tile(in_tile.z, tiling.corner_z, tiling.side, point >> 16);
  it.draw.random = mix_bits(corner + it.draw.rank * 0xc2b2ae3du);
  it.order =
      order_of(it.draw.rank, threshold_share(spread_bits(x) | (spread_bits(z) << 1), tiling.key));
  it.measure = all_floats(program.measure);
  return it;
}

// ---- Weights

RULE reading signal_of(fol_op op, fol_ground ground, fol_program program, candidate it) {
  if (op.kind == FOL_OP_ALTITUDE) return known(to_floats(it.at.y + op.grid.offset[1]));
  if (op.kind == FOL_OP_SLOPE) return known(normal_of(it.at).y);
  if (op.kind == FOL_OP_ASPECT) {
    triple level = normal_of(it.at);
    level.y = all_floats(1e-3f); // so that ground all but level faces no way much
    return known(inner(unit(level), triple_of(op.values[0], 0.0f, op.values[1])));
  }
  if (op.kind == FOL_OP_HOLLOW) return known(hollow_at(op, it.at));
  if (op.kind == FOL_OP_BEND)
    return known(bend_of(op, facet_of(ground, gather_words(ground.triangles, 0u, it.triangle))));
  if (op.kind == FOL_OP_NOISE) return known(noise_at(op, it.at));
  if (op.kind == FOL_OP_PLANTS) return known(distance_to_plants(op, program.rows, it.at));
  if (op.kind == FOL_OP_VERTICES)
    return sample_vertices(op, gather_words(ground.triangles, 0u, it.triangle), it.where,
                           op.count == 0u);
  if (op.kind != FOL_OP_IMAGE) return known(distance_to_lines(op, program.segments, it.at));
  triple in_samples = in_grid(op.grid, it.at);
  return sample_image(op, in_samples.x, in_samples.z, op.count == 0u, FOL_VOID_BITS);
}

// A mask's rows, if it has any, each hold a class.
RULE floats weight_of(fol_op op, fol_ground ground, fol_program program, candidate it) {
  reading signal = signal_of(op, ground, program, it);
  EXACT floats weight = ramp_at(op.ramp, signal.value);
  if ((op.kind == FOL_OP_IMAGE || op.kind == FOL_OP_VERTICES) && op.count != 0u) {
    floats closest = all_floats(1.0f);
    for (uint32_t i = 0u; i < op.count; i++) {
      EXACT floats apart =
          signal.value - floats_of_bits(all_uints(ITEM(fol_row, program.rows, op.first + i).x));
      closest = min_floats(closest, magnitude(apart));
    }
    weight =
        choose_floats(less_floats(closest, all_floats(1e-3f)), all_floats(1.0f), all_floats(0.0f));
  }
  if (op.invert != 0u) weight = 1.0f - weight;
  return choose_floats(signal.known, weight, all_floats(0.0f));
}

// Of the darts on a mesh, about what share stay if their discs are to cover this much of it. A fit,
// which is within 7% on meshes from coarse to fine.
RULE floats darts_that_stay(floats coverage) {
  EXACT floats share = 1.0f - coverage * (0.55f + 3.4f * coverage);
  return share;
}

RULE bools is_there_at(fol_program program, candidate it, floats density) {
  EXACT floats order = it.order * darts_that_stay(density * program.disc),
               count = it.measure * density;
  return less_floats(order, count);
}

// Whether a rule thins only the volume's own density, and leaves what paint adds.
RULE bool spares_paint(int32_t verdict) {
  return verdict >= signed_of(FOL_ERASED) && verdict <= signed_of(FOL_TOO_FAR);
}

// The weights so far. While both are 1 the filter alone decides, as it does with no program.
FOL_STRUCT(thinning) {
  floats own, all;
  ints verdict;
  uint32_t next_op;
};

RULE thinning thin(thinning state, fol_program program, candidate it, float density, floats added,
                   floats weight, int32_t verdict) {
  EXACT thinning result = state;
  if (spares_paint(verdict))
    result.own = state.own * weight;
  else
    result.all = state.all * weight;
  EXACT floats left = (result.own * density + added) * result.all;
  bools thinned =
      both(less_floats(weight, all_floats(1.0f)), negated(is_there_at(program, it, left)));
  bools standing = equal_ints(state.verdict, all_ints(signed_of(FOL_PLACED)));
  result.verdict = choose_ints(both(thinned, standing), all_ints(verdict), state.verdict);
  return result;
}

RULE thinning judge_with(uint32_t kind, fol_ground ground, fol_cell cell, fol_filter rules,
                         fol_program program, uint32_t first_op, candidate it, float_pair paint) {
  EXACT floats wanted = paint.first + rules.density;
  bools there = is_there_at(program, it, wanted);
  if (program.by_order == 0u)
    there = negated(both(negated(both(there, less_floats(all_floats(0.0f), paint.first))),
                         negated(in_prefix(kind, ground, cell, rules, it.triangle, it.draw))));
  thinning state;
  state.own = state.all = all_floats(1.0f);
  state.verdict = judge_site(rules, there, it.at);
  if (program.painted != 0u)
    state =
        thin(state, program, it, rules.density, paint.first, paint.second, signed_of(FOL_ERASED));
  floats joined = all_floats(0.0f);
  uint32_t index = first_op;
  for (; ITEM(fol_op, program.ops, index).kind != FOL_OP_END; index++) {
    if (!any_true(equal_ints(state.verdict, all_ints(signed_of(FOL_PLACED))))) continue;
    fol_op op = ITEM(fol_op, program.ops, index);
    floats weight = joined;
    if (op.kind != FOL_OP_ANY) weight = weight_of(op, ground, program, it);
    if (op.joins == 0u)
      state = thin(state, program, it, rules.density, paint.first, weight, op.verdict);
    joined = op.joins != 0u ? max_floats(joined, weight) : all_floats(0.0f);
  }
  state.next_op = index + 1u;
  return state;
}

// ---- Standing

RULE floats signed_share(uints bits) {
  EXACT floats result = to_floats(as_ints(bits) >> 24) * (1.0f / 128.0f) + 1.0f / 256.0f;
  return result;
}

RULE triple up_of(fol_stance stance, triple normal, uints chance) {
  triple upright = triple_of(0.0f, 1.0f, 0.0f);
  // Just short of halfway, so that under a ceiling the two never cancel.
  float share = stance.alignment == 0.5f ? 0.499f : stance.alignment;
  triple up = unit(plus(upright, difference(normal, upright), all_floats(share)));
  if (stance.tilt == 0.0f) return up;
  triple way;
  way.x = signed_share(chance);
  way.y = signed_share(chance << 8);
  way.z = signed_share(chance << 16);
  EXACT floats amount = exact_root(magnitude(signed_share(chance << 24))) * stance.tilt;
  return unit(plus(up, unit(plus(way, up, -inner(way, up))), amount));
}

// From the bits of the yaw, so that a plant that is moved by hand keeps its tilt.
RULE uints stance_chance(uints random) { return mix_bits((random >> 16) + 0x3c6ef372u); }

// Leans and sinks a site as the stance asks. The low bits of `random` are the plant's scale.
RULE site stand(fol_stance stance, site at, uints random) {
  if (stance.leans == 0u && stance.sinks == 0u) return at;
  uints chance = stance_chance(random);
  triple normal = normal_of(at), up = up_of(stance, normal, chance);
  if (stance.leans != 0u) {
    at.nx = up.x;
    at.ny = up.y;
    at.nz = up.z;
  }
  if (stance.sinks == 0u) return at;
  triple aside = plus(up, normal, -inner(up, normal));
  floats steepness = exact_reciprocal(max_floats(magnitude(normal.y), all_floats(0.25f)));
  EXACT floats depth =
      (exact_root(inner(aside, aside)) * steepness * stance.base_radius + stance.least_sink +
       magnitude(signed_share(chance * 0x9e3779b1u)) * stance.sink_spread) *
      record_scale(words_of(random, random, random << 22, random), stance.habit);
  ints steps = nearest(
      min_floats(max_floats(depth, all_floats(-FOL_DEEPEST_SINK)), all_floats(FOL_DEEPEST_SINK)));
  at.y = at.y + choose_ints(less_floats(normal.y, all_floats(0.0f)), steps, -steps);
  return at;
}

RULE uints with_noise_scale(fol_op noise, float amount, site at, uints random) {
  EXACT floats wanted = ramp_at(noise.ramp, noise_at(noise, at)) * 1023.0f;
  floats scale = lerp(to_floats(as_ints(random & 1023u)), wanted, all_floats(amount));
  return (random & ~1023u) | as_uints(nearest(scale));
}

RULE uint32_t first_filter_op(fol_program program) {
  return program.painted + (program.stance.noise_scale != 0.0f ? 1u : 0u);
}

RULE float_pair paint_of(fol_program program, site at, uints random) {
  EXACT float_pair paint;
  paint.first = all_floats(0.0f);
  paint.second = all_floats(1.0f);
  if (program.painted != 0u)
    paint = paint_at(ITEM(fol_op, program.ops, 0), program.rows, at, random);
  paint.first = paint.first * program.paint_scale;
  return paint;
}

// A program is three steps: paint_of, judge_by_program and record_by_program.
RULE ints judge_by_program(uint32_t kind, fol_ground ground, fol_cell cell,
                           fol_filter_buffer filters, fol_program program, candidate it,
                           float_pair paint) {
  uint32_t next_op = first_filter_op(program);
  ints verdict = all_ints(signed_of(FOL_UNCLAIMED));
  for (uint32_t i = 0u; i < cell.filter_count; i++) {
    fol_filter rules = cell.first_filter;
    if (i != 0u) rules = ITEM(fol_filter, filters, cell.second_filter + i - 1u);
    thinning state = judge_with(kind, ground, cell, rules, program, next_op, it, paint);
    verdict = max_ints(verdict, state.verdict);
    next_op = state.next_op;
  }
  return verdict;
}

RULE words record_by_program(fol_program program, lot it, site at, uints slot) {
  if (program.stance.noise_scale != 0.0f)
    it.random = with_noise_scale(ITEM(fol_op, program.ops, program.painted),
                                 program.stance.noise_scale, at, it.random);
  return record_of(it, stand(program.stance, at, it.random), slot);
}

#endif
