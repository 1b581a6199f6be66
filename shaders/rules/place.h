// The placement rule: from a candidate's slot in a cell to a verdict and a record.
//
// It uses only integer operations and float + - ×, which every processor and GPU rounds alike.
#ifndef FOLIAGE_RULES_PLACE_H
#define FOLIAGE_RULES_PLACE_H

#include "rules/ground.h"
#include "rules/pattern.h"
#include "rules/record.h"

// The rule is five steps: draw_lot, find_spot, a site_on_… function, record_of and judge.
FOL_STRUCT(lot) {
  uints rank;
  ints x, z; // in the patch
  uints random;
};

// `key` is the cell's, or on a mesh the triangle's. `index` counts within the triangle in a run,
// and is the slot in any other cell.
RULE lot draw_lot(fol_cell cell, uints key, uints index) {
  lot result;
  result.rank = rank_in_cell(cell, index);
  result.x = pattern_coordinate(result.rank, key);
  key = second_key(key);
  result.z = pattern_coordinate(pascal_bits(result.rank), key);
  result.random = mix_bits(result.rank + key);
  return result;
}

RULE spot find_spot(uint32_t kind, fol_ground ground, fol_cell cell, lot it) {
  spot in_patch = spot_in_patch(cell, it.x, it.z);
  if (kind == FOL_ON_MESH) return spot_on_triangle(in_patch);
  if (kind != FOL_ON_PLANE) return spot_on_heightfield(ground, cell, in_patch);
  return in_patch;
}

RULE site site_on_field(uint32_t kind, fol_ground ground, fol_cell cell, lot it, spot at) {
  if (kind == FOL_ON_PLANE) return site_on_plane(cell, it.x, it.z);
  return site_on_heightfield(kind, ground, cell, it.x, it.z, at);
}

RULE words record_of(lot it, site at, uints slot) {
  return pack_record(at.x, at.y, at.z, pack_normal(at.nx, at.ny, at.nz), slot, it.random);
}

RULE bools within(ints value, int32_t low, int32_t high) {
  return less_uints(as_uints(value) - unsigned_of(low), all_uints(unsigned_of(high - low)));
}

// Whether the filter's density reaches the candidate's rank.
RULE bools in_prefix(uint32_t kind, fol_ground ground, fol_cell cell, fol_filter rules,
                     uints triangle, lot it) {
  uints limit = all_uints(rules.rank_limit);
  if (kind == FOL_ON_MESH && rules.density < cell.density)
    limit =
        triangle_candidates(ground, rules.density, gather_pair(ground.areas, 0u, triangle).first,
                            gather_words(ground.triangles, 0u, triangle).w);
  return less_uints(it.rank, limit);
}

RULE ints judge_site(fol_filter rules, bools there, site at) {
  bools claimed = both(
      there, both(within(at.x, rules.min_x, rules.max_x), within(at.z, rules.min_z, rules.max_z)));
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

// Where volumes overlap, a candidate's verdict is the greatest that any of them gives.
RULE ints judge(uint32_t kind, fol_ground ground, fol_cell cell, fol_filter rules, uints triangle,
                lot it, site at) {
  return judge_site(rules, in_prefix(kind, ground, cell, rules, triangle, it), at);
}

#endif
