// Where a point of the pattern lands on each kind of surface, and the normal there.
#ifndef FOLIAGE_RULES_GROUND_H
#define FOLIAGE_RULES_GROUND_H

#include "rules/layout.h"
#include "rules/pose.h"

#define FOL_HOLE_BITS 0x46fa0000 // FOL_MAX_HEIGHT as a float

FOL_STRUCT(site) {
  ints x, y, z;      // lattice steps from the cell's base
  floats nx, ny, nz; // of any length
  bools solid;
};

RULE floats saturated(floats value) {
  return min_floats(max_floats(value, all_floats(0.0f)), all_floats(1.0f));
}

// By bits, because a GPU need not keep NaN through arithmetic.
RULE ints largest_bits(float_pair north, float_pair south) {
  return max_ints(max_ints(magnitude_bits(north.first), magnitude_bits(north.second)),
                  max_ints(magnitude_bits(south.first), magnitude_bits(south.second)));
}

RULE bools is_solid(float_pair north, float_pair south) {
  return less_ints(largest_bits(north, south), all_ints(FOL_HOLE_BITS + 1));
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
  ints column, row;
};

RULE spot spot_in_patch(fol_cell cell, ints x, ints z) {
  EXACT spot result;
  result.u = to_floats(x) * cell.u_step + cell.u;
  result.v = to_floats(z) * cell.v_step + cell.v;
  result.index = all_uints(0u);
  result.column = result.row = all_ints(0);
  return result;
}

RULE spot spot_on_heightfield(fol_ground ground, fol_cell cell, spot in_patch) {
  ints column = sample_before(in_patch.u, cell.column, ground.columns);
  ints row = sample_before(in_patch.v, cell.row, ground.rows);
  EXACT spot result;
  result.u = in_patch.u - to_floats(column - cell.column);
  result.v = in_patch.v - to_floats(row - cell.row);
  result.index = as_uints(row) * ground.columns + as_uints(column);
  result.column = column;
  result.row = row;
  return result;
}

RULE site site_on_heightfield(uint32_t kind, fol_ground ground, fol_cell cell, ints x, ints z,
                              spot at) {
  float_pair north, south;
  if (kind != FOL_ON_HEIGHTFIELD) {
    words corners = gather_words(ground.vertices, 0u, at.index);
    north.first = floats_of_bits(corners.x);
    north.second = floats_of_bits(corners.y);
    south.first = floats_of_bits(corners.z);
    south.second = floats_of_bits(corners.w);
  } else {
    north = gather_pair(ground.heights, 0u, at.index);
    south = gather_pair(ground.heights, ground.columns, at.index);
  }
  relief shape = interpolate(ground.interpolation, at.column + at.row, north, south, at.u, at.v);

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

// Something that varies across a triangle: its value at the first corner, and the way to the
// others.
FOL_STRUCT(gradient) { triple first, to_second, to_third; };

RULE triple triple_of(float x, float y, float z) {
  triple result;
  result.x = all_floats(x);
  result.y = all_floats(y);
  result.z = all_floats(z);
  return result;
}

// Row 0 of a vertex is its position, and row 1 its normal.
RULE triple vertex_row(fol_ground ground, uints vertex, uint32_t row) {
  words bits = gather_words(ground.vertices, row, vertex << 1);
  triple result;
  result.x = floats_of_bits(bits.x);
  result.y = floats_of_bits(bits.y);
  result.z = floats_of_bits(bits.z);
  return result;
}

RULE triple difference(triple a, triple b) {
  EXACT triple result;
  result.x = a.x - b.x;
  result.y = a.y - b.y;
  result.z = a.z - b.z;
  return result;
}

RULE gradient gradient_of(fol_ground ground, words corners, uint32_t row) {
  gradient result;
  result.first = vertex_row(ground, corners.x, row);
  result.to_second = difference(vertex_row(ground, corners.y, row), result.first);
  result.to_third = difference(vertex_row(ground, corners.z, row), result.first);
  return result;
}

// Twice the triangle's area long, times `sign`.
RULE triple face_normal(gradient position, float sign) {
  triple a = position.to_second, b = position.to_third;
  EXACT triple result;
  result.x = (a.y * b.z - a.z * b.y) * sign;
  result.y = (a.z * b.x - a.x * b.z) * sign;
  result.z = (a.x * b.y - a.y * b.x) * sign;
  return result;
}

FOL_STRUCT(facet) { gradient position, normal; };

RULE facet facet_of(fol_ground ground, words corners) {
  facet result;
  result.position = gradient_of(ground, corners, 0u);
  if (ground.flat_sign == 0.0f) {
    result.normal = gradient_of(ground, corners, 1u);
  } else {
    result.normal.first = face_normal(result.position, ground.flat_sign);
    result.normal.to_second = result.normal.to_third = triple_of(0.0f, 0.0f, 0.0f);
  }
  return result;
}

RULE triple blend(gradient value, spot at) {
  EXACT triple result;
  result.x = value.first.x + (value.to_second.x * at.u + value.to_third.x * at.v);
  result.y = value.first.y + (value.to_second.y * at.u + value.to_third.y * at.v);
  result.z = value.first.z + (value.to_second.z * at.u + value.to_third.z * at.v);
  return result;
}

RULE site site_on_triangle(fol_cell cell, facet face, spot at) {
  triple position = blend(face.position, at), normal = blend(face.normal, at);
  EXACT site result;
  result.solid = all_true();
  result.x = nearest(position.x) - cell.base_x;
  result.y = nearest(position.y) - cell.base_y;
  result.z = nearest(position.z) - cell.base_z;
  result.nx = normal.x;
  // Normals that cancel point up, and no square of a length is small enough to be a denormal.
  result.ny = normal.y + 1e-12f;
  result.nz = normal.z;
  return result;
}

#endif
