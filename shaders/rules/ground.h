// Where a point of the pattern lands on each kind of surface, and the normal there.
#ifndef FOLIAGE_RULES_GROUND_H
#define FOLIAGE_RULES_GROUND_H

#include "rules/layout.h"

#define FOL_HOLE_BITS 0x46fa0000 // FOL_MAX_HEIGHT as a float

FOL_STRUCT(site) {
  ints x, y, z;      // lattice steps from the cell's base
  floats nx, ny, nz; // of any length
  bools solid;
};

// By bits, because a GPU need not keep NaN through arithmetic.
RULE bools is_solid(float_pair north, float_pair south) {
  ints largest = max_ints(max_ints(magnitude_bits(north.first), magnitude_bits(north.second)),
                          max_ints(magnitude_bits(south.first), magnitude_bits(south.second)));
  return less_ints(largest, all_ints(FOL_HOLE_BITS + 1));
}

FOL_STRUCT(relief) {
  floats height;
  floats rise_u, rise_v; // per sample
};

// Every interpolation is the plane through three corners, plus some share of the fourth's twist.
RULE relief interpolate(uint32_t interpolation, ints column_plus_row, float_pair north,
                        float_pair south, floats u, floats v) {
  EXACT floats share = u * v;
  floats share_u = v;
  floats share_v = u;
  if (interpolation != 0u) {
    floats one = all_floats(1.0f);
    floats zero = all_floats(0.0f);
    ints odd = interpolation == 3u ? column_plus_row & 1 : all_ints(interpolation == 2u ? 1 : 0);
    bools from_ne = less_ints(all_ints(0), odd);
    EXACT floats past = u + v - 1.0f;
    floats south_east = choose_floats(less_floats(zero, past), one, zero);
    bools north_east = less_floats(v, u);
    share = choose_floats(from_ne, past * south_east, choose_floats(north_east, v, u));
    share_u = choose_floats(from_ne, south_east, choose_floats(north_east, zero, one));
    share_v = choose_floats(from_ne, south_east, choose_floats(north_east, one, zero));
  }
  EXACT floats along_u = north.second - north.first;
  EXACT floats along_v = south.first - north.first;
  EXACT floats twist = south.second - south.first - along_u;
  EXACT relief result;
  result.height = north.first + (along_u * u + along_v * v + twist * share);
  result.rise_u = along_u + twist * share_u;
  result.rise_v = along_v + twist * share_v;
  return result;
}

RULE site site_on_plane(fol_cell cell, ints x, ints z) {
  site result;
  result.x = x;
  result.y = all_ints(-cell.base_y);
  result.z = z;
  result.nx = all_floats(0.0f);
  result.ny = all_floats(1.0f);
  result.nz = all_floats(0.0f);
  result.solid = all_true();
  return result;
}

// Clamped, so that a candidate off the map, which no filter claims, still reads inside it.
RULE ints sample_before(floats coordinate, int32_t first, uint32_t count) {
  return min_ints(max_ints(toward_zero(coordinate) + first, all_ints(0)),
                  all_ints(signed_of(count) - 2));
}

// A point in one cell of a heightfield, or the weights of a triangle's second and third corners.
FOL_STRUCT(spot) {
  floats u, v;
  uints index; // of the cell's north-west sample
  ints column_plus_row;
};

RULE spot spot_in_patch(fol_cell cell, ints x, ints z) {
  EXACT spot result;
  result.u = to_floats(x) * cell.u_step + cell.u;
  result.v = to_floats(z) * cell.v_step + cell.v;
  result.index = all_uints(0u);
  result.column_plus_row = all_ints(0);
  return result;
}

RULE spot spot_on_heightfield(fol_ground ground, fol_cell cell, spot in_patch) {
  ints column = sample_before(in_patch.u, cell.column, ground.columns);
  ints row = sample_before(in_patch.v, cell.row, ground.rows);
  EXACT spot result;
  result.u = in_patch.u - to_floats(column - cell.column);
  result.v = in_patch.v - to_floats(row - cell.row);
  result.index = as_uints(row) * ground.columns + as_uints(column);
  result.column_plus_row = column + row;
  return result;
}

RULE site site_on_heightfield(uint32_t kind, fol_ground ground, fol_cell cell, ints x, ints z,
                              spot at) {
  float_pair north, south;
  if (kind == FOL_ON_WINDOW) {
    words corners = gather_words(ground.vertices, 0u, at.index);
    north.first = floats_of_bits(corners.x);
    north.second = floats_of_bits(corners.y);
    south.first = floats_of_bits(corners.z);
    south.second = floats_of_bits(corners.w);
  } else {
    north = gather_pair(ground.heights, 0u, at.index);
    south = gather_pair(ground.heights, ground.columns, at.index);
  }
  relief shape = interpolate(ground.interpolation, at.column_plus_row, north, south, at.u, at.v);

  EXACT site result = site_on_plane(cell, x, z);
  result.solid = is_solid(north, south);
  EXACT floats steps = choose_floats(result.solid, shape.height, result.nx) * 1024.0f;
  result.y = as_ints(as_uints(nearest(steps)) + as_uints(result.y));
  result.nx = choose_floats(result.solid, shape.rise_u, result.nx) * -ground.samples_per_x;
  result.nz = choose_floats(result.solid, shape.rise_v, result.nz) * -ground.samples_per_z;
  return result;
}

// Folds the unit square onto a triangle, keeping areas and neighbours (Heitz, "A low-distortion
// map between triangle and square", 2019).
RULE spot spot_on_triangle(spot in_square) {
  floats u = in_square.u, v = in_square.v;
  EXACT floats half_least = choose_floats(less_floats(u, v), u, v) * 0.5f;
  EXACT spot result = in_square;
  result.u = u - half_least;
  result.v = v - half_least;
  return result;
}

RULE floats blend(uints first, uints second, uints third, spot at) {
  EXACT floats result =
      floats_of_bits(first) + ((floats_of_bits(second) - floats_of_bits(first)) * at.u +
                               (floats_of_bits(third) - floats_of_bits(first)) * at.v);
  return result;
}

// One component of (b - a) × (c - a), given the other two of each corner.
RULE floats cross_component(uints a1, uints a2, uints b1, uints b2, uints c1, uints c2) {
  EXACT floats result =
      (floats_of_bits(b1) - floats_of_bits(a1)) * (floats_of_bits(c2) - floats_of_bits(a2)) -
      (floats_of_bits(b2) - floats_of_bits(a2)) * (floats_of_bits(c1) - floats_of_bits(a1));
  return result;
}

RULE site site_on_triangle(fol_ground ground, fol_cell cell, words triangle, spot at) {
  words a = gather_words(ground.vertices, 0u, triangle.x << 1);
  words b = gather_words(ground.vertices, 0u, triangle.y << 1);
  words c = gather_words(ground.vertices, 0u, triangle.z << 1);

  EXACT site result;
  result.solid = all_true();
  result.x = nearest(blend(a.x, b.x, c.x, at)) - cell.base_x;
  result.y = nearest(blend(a.y, b.y, c.y, at)) - cell.base_y;
  result.z = nearest(blend(a.z, b.z, c.z, at)) - cell.base_z;
  if (ground.flat_sign == 0.0f) {
    a = gather_words(ground.vertices, 1u, triangle.x << 1);
    b = gather_words(ground.vertices, 1u, triangle.y << 1);
    c = gather_words(ground.vertices, 1u, triangle.z << 1);
    result.nx = blend(a.x, b.x, c.x, at);
    result.ny = blend(a.y, b.y, c.y, at);
    result.nz = blend(a.z, b.z, c.z, at);
  } else {
    result.nx = cross_component(a.y, a.z, b.y, b.z, c.y, c.z) * ground.flat_sign;
    result.ny = cross_component(a.z, a.x, b.z, b.x, c.z, c.x) * ground.flat_sign;
    result.nz = cross_component(a.x, a.y, b.x, b.y, c.x, c.y) * ground.flat_sign;
  }
  // Normals that cancel point up, and no square of a length is small enough to be a denormal.
  result.ny = result.ny + 1e-12f;
  return result;
}

#endif
