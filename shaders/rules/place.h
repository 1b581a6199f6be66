// The placement rule: from a candidate's slot in a cell to a verdict and a record.
//
// It uses only integer operations and float + - ×, which every processor and GPU rounds alike.
#ifndef FOLIAGE_RULES_PLACE_H
#define FOLIAGE_RULES_PLACE_H

#include "rules/ground.h"
#include "rules/pattern.h"
#include "rules/record.h"

FOL_STRUCT(candidate) {
  site where;
  uints rank;
  uints triangle, number; // on a mesh: where we keep the triangle, and where the caller did
  words record;
};

// `index` counts within the triangle in a run, and is the slot in any other cell.
RULE candidate propose(uint32_t kind, fol_ground ground, fol_cell cell, uints slot, uints triangle,
                       uints index) {
  candidate result;
  result.rank = rank_in_cell(cell, index);
  result.triangle = triangle;
  result.number = triangle;
  words corners = words_of(triangle, triangle, triangle, triangle);
  uints key = all_uints(cell.key);
  if (kind == FOL_ON_MESH) {
    corners = gather_words(ground.triangles, 0u, triangle);
    result.number = corners.w;
    key = triangle_key(cell.key, corners.w);
  }
  ints x = pattern_coordinate(result.rank, key);
  key = second_key(key);
  ints z = pattern_coordinate(pascal_bits(result.rank), key);
  if (kind == FOL_ON_MESH)
    result.where = site_on_triangle(ground, cell, corners, x, z);
  else if (kind == FOL_ON_HEIGHTFIELD)
    result.where = site_on_heightfield(ground, cell, x, z);
  else
    result.where = site_on_plane(cell, x, z);
  result.record = pack_record(result.where.x, result.where.y, result.where.z,
                              pack_normal(result.where.nx, result.where.ny, result.where.nz), slot,
                              mix_bits(result.rank + key));
  return result;
}

RULE bools within(ints value, int32_t low, int32_t high) {
  return less_uints(as_uints(value) - unsigned_of(low), all_uints(unsigned_of(high - low)));
}

// Where volumes overlap, a candidate's verdict is the greatest that any of them gives.
RULE ints judge(uint32_t kind, fol_ground ground, fol_cell cell, fol_filter rules, candidate it) {
  site at = it.where;
  uints limit = all_uints(rules.rank_limit);
  if (kind == FOL_ON_MESH && rules.density < cell.density)
    limit = triangle_candidates(ground, rules.density,
                                gather_pair(ground.areas, 0u, it.triangle).first, it.number);
  bools claimed = both(less_uints(it.rank, limit), both(within(at.x, rules.min_x, rules.max_x),
                                                        within(at.z, rules.min_z, rules.max_z)));
  EXACT floats level = at.ny * magnitude(at.ny);
  EXACT floats square = at.nx * at.nx + at.ny * at.ny + at.nz * at.nz;
  EXACT floats least = square * rules.min_level;
  EXACT floats most = square * rules.max_level;

  ints verdict = all_ints(signed_of(FOL_PLACED));
  verdict = choose_ints(both(less_floats(least, level), less_floats(level, most)), verdict,
                        all_ints(signed_of(FOL_BAD_SLOPE)));
  verdict = choose_ints(within(at.y, rules.min_y, rules.max_y), verdict,
                        all_ints(signed_of(FOL_BAD_ALTITUDE)));
  verdict = choose_ints(at.solid, verdict, all_ints(signed_of(FOL_IN_HOLE)));
  return choose_ints(claimed, verdict, all_ints(signed_of(FOL_UNCLAIMED)));
}

#endif
