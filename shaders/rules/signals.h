// What a program's operations read at a candidate. Like the rest of placement, all of it is exact.
#ifndef FOLIAGE_RULES_SIGNALS_H
#define FOLIAGE_RULES_SIGNALS_H

#include "rules/place.h"
#include "rules/program.h"

#define FOL_VOID_BITS 0x56b5e621 // a tenth of FOL_VOID_SAMPLE, as a float

// To a few units in the last place, by Newton's iteration. The value must be 1e-30 or more.
RULE floats exact_inverse_root(floats value) {
  EXACT floats guess = floats_of_bits(0x5f375a86u - (as_uints(magnitude_bits(value)) >> 1));
  for (int i = 0; i < 3; i++) guess = guess * (1.5f - 0.5f * value * guess * guess);
  return guess;
}

RULE floats exact_root(floats value) {
  floats kept = max_floats(value, all_floats(1e-30f));
  EXACT floats result = kept * exact_inverse_root(kept);
  return result;
}

RULE floats inner(triple a, triple b) {
  EXACT floats result = a.x * b.x + a.y * b.y + a.z * b.z;
  return result;
}

// a + b × share
RULE triple plus(triple a, triple b, floats share) {
  EXACT triple result;
  result.x = a.x + b.x * share;
  result.y = a.y + b.y * share;
  result.z = a.z + b.z * share;
  return result;
}

RULE triple unit(triple vector) {
  return plus(triple_of(0.0f, 0.0f, 0.0f), vector,
              exact_inverse_root(max_floats(inner(vector, vector), all_floats(1e-30f))));
}

RULE triple normal_of(site at) {
  triple normal;
  normal.x = at.nx;
  normal.y = at.ny;
  normal.z = at.nz;
  return unit(normal);
}

RULE floats lerp(floats from, floats to, floats share) {
  EXACT floats result = from + (to - from) * share;
  return result;
}

RULE floats ramp_at(fol_ramp ramp, floats signal) {
  EXACT floats rising = 1.0f + (signal - ramp.low) * ramp.per_low;
  EXACT floats falling = 1.0f + (ramp.high - signal) * ramp.per_high;
  return saturated(min_floats(rising, falling));
}

RULE ints floor_of(floats value) {
  ints whole = toward_zero(value);
  return choose_ints(less_floats(value, to_floats(whole)), whole - 1, whole);
}

RULE triple in_grid(fol_grid grid, site at) {
  EXACT triple result;
  result.x = to_floats(at.x + grid.offset[0]) * grid.step[0] + grid.start[0];
  result.y = to_floats(at.y + grid.offset[1]) * grid.step[1] + grid.start[1];
  result.z = to_floats(at.z + grid.offset[2]) * grid.step[2] + grid.start[2];
  return result;
}

// A value, and whether there is one.
FOL_STRUCT(reading) {
  floats value;
  bools known;
};

RULE reading known(floats value) {
  reading result;
  result.value = value;
  result.known = all_true();
  return result;
}

// Bilinear, or the nearest sample. Unknown past half a sample off the edge, or beside a sample
// whose magnitude has more bits than `most`.
RULE reading sample_image(fol_op op, floats u, floats v, bool smoothly, int32_t most) {
  ints column = sample_before(to_floats(floor_of(u)), op.grid.first[0], op.grid.size[0]);
  ints row = sample_before(to_floats(floor_of(v)), op.grid.first[2], op.grid.size[2]);
  EXACT floats across = u - to_floats(column - op.grid.first[0]);
  EXACT floats down = v - to_floats(row - op.grid.first[2]);
  EXACT floats off = max_floats(magnitude(across - 0.5f), magnitude(down - 0.5f));
  uints index = as_uints(row) * op.grid.size[0] + as_uints(column);
  float_pair north = gather_pair(op.data, 0u, index);
  float_pair south = gather_pair(op.data, op.grid.size[0], index);
  reading result;
  if (smoothly) {
    result.value = lerp(lerp(north.first, north.second, saturated(across)),
                        lerp(south.first, south.second, saturated(across)), saturated(down));
    result.known = less_ints(largest_bits(north, south), all_ints(most));
  } else {
    bools west = less_floats(across, all_floats(0.5f));
    result.value = choose_floats(less_floats(down, all_floats(0.5f)),
                                 choose_floats(west, north.first, north.second),
                                 choose_floats(west, south.first, south.second));
    result.known = less_ints(magnitude_bits(result.value), all_ints(most));
  }
  result.known = both(result.known, less_floats(off, all_floats(1.0f)));
  result.value = choose_floats(result.known, result.value, all_floats(0.0f));
  return result;
}

// values: the radius in samples along x and z. A side that has no ground counts as level.
RULE floats hollow_at(fol_op op, site at) {
  triple in_samples = in_grid(op.grid, at);
  floats here = sample_image(op, in_samples.x, in_samples.z, true, FOL_HOLE_BITS + 1).value;
  EXACT floats sum = all_floats(0.0f);
  for (int axis = 0; axis < 2; axis++) {
    float du = axis == 0 ? op.values[0] : 0.0f, dv = axis == 0 ? 0.0f : op.values[1];
    EXACT floats u0 = in_samples.x - du, v0 = in_samples.z - dv;
    EXACT floats u1 = in_samples.x + du, v1 = in_samples.z + dv;
    reading behind = sample_image(op, u0, v0, true, FOL_HOLE_BITS + 1);
    reading ahead = sample_image(op, u1, v1, true, FOL_HOLE_BITS + 1);
    EXACT floats rise = ((behind.value - here) + (ahead.value - here)) * 0.25f;
    sum = sum + choose_floats(both(behind.known, ahead.known), rise, all_floats(0.0f));
  }
  return sum;
}

// The mean of how fast the normal turns along the three edges. values[0] makes metres of it.
RULE floats bend_of(fol_op op, facet face) {
  triple edges[3], turns[3];
  edges[0] = face.position.to_second;
  edges[1] = face.position.to_third;
  edges[2] = difference(edges[0], edges[1]);
  turns[0] = face.normal.to_second;
  turns[1] = face.normal.to_third;
  turns[2] = difference(turns[0], turns[1]);
  EXACT floats sum = all_floats(0.0f);
  for (int i = 0; i < 3; i++)
    sum = sum - inner(edges[i], turns[i]) *
                    exact_reciprocal(max_floats(inner(edges[i], edges[i]), all_floats(1e-6f)));
  sum = sum * op.values[0];
  return sum;
}

RULE reading sample_vertices(fol_op op, words corners, spot at, bool smoothly) {
  floats a = gather_pair(op.data, 0u, corners.x).first,
         b = gather_pair(op.data, 0u, corners.y).first;
  floats c = gather_pair(op.data, 0u, corners.z).first;
  EXACT floats rest = 1.0f - at.u - at.v;
  EXACT reading result;
  result.value = a + ((b - a) * at.u + (c - a) * at.v);
  if (!smoothly)
    result.value = choose_floats(less_floats(max_floats(at.u, at.v), rest), a,
                                 choose_floats(less_floats(at.v, at.u), b, c));
  result.known =
      less_ints(max_ints(max_ints(magnitude_bits(a), magnitude_bits(b)), magnitude_bits(c)),
                all_ints(FOL_VOID_BITS));
  return result;
}

RULE floats eased(floats share) {
  EXACT floats result = share * share * (3.0f - 2.0f * share);
  return result;
}

// What one corner of the noise's grid, with a gradient from its hash, gives at an offset from it.
RULE floats corner_noise(uints corner, floats x, floats y, floats z) {
  uints bits = (corner ^ (corner >> 15)) * 0x2c1b3c6du;
  bits = (bits ^ (bits >> 13)) * 0x297a2d39u;
  EXACT floats result = to_floats(as_ints(bits) >> 24) * x +
                        to_floats(as_ints(bits << 16) >> 24) * y +
                        to_floats(as_ints(bits << 8) >> 24) * z;
  return result;
}

RULE floats noise_layer(uints corner, floats x, floats y, floats z) {
  EXACT floats west = x - 1.0f, north = z - 1.0f;
  return lerp(
      lerp(corner_noise(corner, x, y, z), corner_noise(corner + 0x9e3779b1u, west, y, z), eased(x)),
      lerp(corner_noise(corner + 0x85ebca77u, x, y, north),
           corner_noise(corner + (0x9e3779b1u + 0x85ebca77u), west, y, north), eased(x)),
      eased(z));
}

// Two octaves of gradient noise, in 3D if the grid has a step in y. `first` is its seed.
RULE floats noise_at(fol_op op, site at) {
  EXACT triple point = in_grid(op.grid, at);
  EXACT floats sum = all_floats(0.0f);
  for (uint32_t octave = 0u; octave < 2u; octave++) {
    ints x = floor_of(point.x), y = floor_of(point.y), z = floor_of(point.z);
    uints corner = (as_uints(x) + (unsigned_of(op.grid.first[0]) << octave)) * 0x9e3779b1u +
                   as_uints(y) * 0xc2b2ae3du +
                   (as_uints(z) + (unsigned_of(op.grid.first[2]) << octave)) * 0x85ebca77u +
                   (op.first + octave * 0x68e31da4u);
    EXACT floats u = point.x - to_floats(x), h = point.y - to_floats(y), v = point.z - to_floats(z);
    EXACT floats below = h - 1.0f;
    floats value = noise_layer(corner, u, op.grid.step[1] != 0.0f ? h : all_floats(0.0f), v);
    if (op.grid.step[1] != 0.0f)
      value = lerp(value, noise_layer(corner + 0xc2b2ae3du, u, below, v), eased(h));
    sum = sum + value * (octave == 0u ? 1.0f / 128.0f : 0.5f / 128.0f);
    point = plus(triple_of(0.37f, 0.59f, 0.71f), point, all_floats(2.0f));
  }
  return sum;
}

// In lattice steps.
RULE floats distance_to_lines(fol_op op, fol_segment_buffer segments, site at) {
  floats least = all_floats(1e30f);
  ints crossings = all_ints(0);
  floats zero = all_floats(0.0f);
  for (uint32_t i = 0u; i < op.count; i++) {
    fol_segment line = ITEM(fol_segment, segments, op.first + i);
    EXACT floats x = to_floats(at.x - line.from_x) - line.from_part_x;
    EXACT floats z = to_floats(at.z - line.from_z) - line.from_part_z;
    EXACT floats share = (x * line.along_x + z * line.along_z) * line.per_square;
    share = saturated(share);
    EXACT floats off_x = x - share * line.along_x, off_z = z - share * line.along_z;
    EXACT floats square = off_x * off_x + off_z * off_z;
    least = min_floats(least, square);
    if (op.kind != FOL_OP_POLYGON) continue;
    // Counts the edges that pass to the east, each with the sign of its direction.
    EXACT floats past_end = to_floats(at.z - line.to_z) - line.to_part_z;
    EXACT floats side = x * line.along_z - z * line.along_x;
    ints spans = choose_ints(less_floats(z, zero), all_ints(0), all_ints(1)) -
                 choose_ints(less_floats(past_end, zero), all_ints(0), all_ints(1));
    crossings = crossings +
                choose_ints(line.along_z > 0.0f ? less_floats(side, zero) : less_floats(zero, side),
                            spans, all_ints(0));
  }
  return choose_floats(equal_ints(crossings & 1, all_ints(0)), exact_root(least), zero);
}

// `height` is 1 to count height too, and otherwise 0.
RULE floats square_to_plant(words plant, site at, float height) {
  EXACT triple away;
  away.x = to_floats(as_ints(plant.x) - at.x);
  away.y = to_floats(as_ints(plant.y) - at.y) * height;
  away.z = to_floats(as_ints(plant.z) - at.z);
  return inner(away, away);
}

// Each bin of a grid is a row: a plant's x, y and z, and the next row of the bin or 0. `count` is
// the bits of a bin's side, and values[0] is 1 to count height too.
RULE floats distance_to_plants(fol_op op, row_buffer rows, site at) {
  ints column = min_ints(max_ints((at.x + op.grid.offset[0]) >> signed_of(op.count), all_ints(0)),
                         all_ints(signed_of(op.grid.size[0]) - 1));
  ints row = min_ints(max_ints((at.z + op.grid.offset[2]) >> signed_of(op.count), all_ints(0)),
                      all_ints(signed_of(op.grid.size[2]) - 1));
  uints next = as_uints(row) * op.grid.size[0] + as_uints(column) + op.first;
  floats least = all_floats(1e30f);
  for (bool going = true; going;) {
    words plant = gather_words(rows, 0u, next);
    least = min_floats(least, square_to_plant(plant, at, op.values[0]));
    bools more = less_uints(all_uints(0u), plant.w);
    next = as_uints(choose_ints(more, as_ints(plant.w), as_ints(next)));
    going = any_true(more);
  }
  return exact_root(least);
}

// The density added and the share kept. One sample, chosen by chance in the proportions that a
// linear blend would weigh them. `values` turns the lattice to the paint's axes; the rows, one for
// each brick of the grid, say where its samples start. `count` is 0 if they are flat.
RULE float_pair paint_at(fol_op op, row_buffer rows, site at, uints random) {
  triple steps;
  steps.x = to_floats(at.x + op.grid.offset[0]);
  steps.y = to_floats(at.y + op.grid.offset[1]);
  steps.z = to_floats(at.z + op.grid.offset[2]);
  uints chance = mix_bits(random + 0x632be5abu), brick = all_uints(0u),
        within_brick = all_uints(0u);
  UNROLLED
  for (int turn = 0; turn < 3; turn++) {
    int axis = (turn + 1) % 3; // y, z, x: the order of a brick's samples
    int row = 3 * axis;
    if (axis == 1 && op.count == 0u) continue;
    EXACT floats point =
        inner(steps, triple_of(op.values[row], op.values[row + 1], op.values[row + 2])) +
        (to_floats(as_ints((chance >> (10 * turn)) & 1023u)) * (1.0f / 1024.0f) +
         op.grid.start[axis]);
    ints index = min_ints(max_ints(floor_of(point) + op.grid.first[axis], all_ints(0)),
                          all_ints(signed_of(op.grid.size[axis] << FOL_BRICK_BITS) - 1));
    brick = brick * op.grid.size[axis] + (as_uints(index) >> FOL_BRICK_BITS);
    within_brick =
        (within_brick << FOL_BRICK_BITS) | (as_uints(index) & ((1u << FOL_BRICK_BITS) - 1u));
  }
  return gather_pair(op.data, 0u, gather_words(rows, op.first, brick).x + (within_brick << 1));
}

#endif
