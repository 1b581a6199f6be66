// The data that placement reads and writes, laid out alike in C and GLSL.
#ifndef FOLIAGE_RULES_LAYOUT_H
#define FOLIAGE_RULES_LAYOUT_H

#include "rules/language.h"

// Plants stand on a lattice of 1/1024 m, so that every test of a position is one of integers.
#define FOL_STEPS_PER_METRE 1024
#define FOL_STEP (1.0f / 1024.0f)
#define FOL_PLAN_BITS 19   // of x and z in a record: 512 m, the side of a pattern square
#define FOL_HEIGHT_BITS 26 // of y in a record: 65 km
#define FOL_SLOT_BITS 14
#define FOL_PLAN_MASK ((1u << FOL_PLAN_BITS) - 1u)
#define FOL_SLOT_MASK ((1u << FOL_SLOT_BITS) - 1u)

#define FOL_VARIANT_LOTS 65536u // that a species' variants share out by weight

#define FOL_CELL_CANDIDATES 8192 // a cell expects no more than this
#define FOL_CELL_TRIANGLES 1024  // each of which may round its count up by one

#define FOL_ON_PLANE 0u
#define FOL_ON_HEIGHTFIELD 1u
#define FOL_ON_MESH 2u
#define FOL_ON_WINDOW 3u // a part of a heightfield, copied to `vertices` as a row for each cell

#define FOL_ON_READER 4u // a heightfield that is read through a callback, on the host
#define FOL_BY_HAND 5u   // no ground at all: a list of plants

// How far a candidate got. From FOL_IN_HOLE on, these follow fol_rule.
#define FOL_UNCLAIMED 0u // outside every volume, or of too high a rank
#define FOL_IN_HOLE 1u
#define FOL_BAD_ALTITUDE 2u
#define FOL_BAD_SLOPE 3u
#define FOL_ERASED 4u
#define FOL_BAD_ASPECT 5u
#define FOL_BAD_CURVATURE 6u
#define FOL_MASKED 7u
#define FOL_IN_GLADE 8u
#define FOL_TOO_FAR 9u
#define FOL_SHAPED_OUT 10u
#define FOL_NOT_CLEAR 11u
#define FOL_CROWDED 12u
#define FOL_STRUCK 13u
#define FOL_PLACED 14u

// A plant's record is four words, lowest bits first:
//   x:19  y:13 (low)   |   z:19  y:13 (high)   |   normal:11+11  scale:10   |   slot:14  2  yaw:16
// On the GPU a rejected candidate keeps its slot, with this bit and its verdict in the last word.
#define FOL_REJECTED 0x8000u

// What one volume asks of one cell. Positions are lattice steps from the cell's base.
FOL_STRUCT(fol_filter) {
  int32_t min_x, max_x; // half-open, like the next two
  int32_t min_y, max_y;
  int32_t min_z, max_z;
  float min_level, max_level; // cos × |cos| of the steepest and the gentlest slope
  uint32_t rank_limit;
  float density; // in a run of triangles, where less than the cell's, it replaces rank_limit
};

FOL_CONST_BUFFER(fol_filter_buffer, fol_filter, 4);

// All that decides a cell's plants, but for the ground. A cell is either a square part of one
// patch (a pattern square, or a tile of a triangle), or a run of whole triangles.
FOL_STRUCT(fol_cell) {
  uint32_t key;        // scrambles the pattern
  uint32_t level;      // the cell is one of 4^level parts of its patch
  uint32_t first_rank; // of the patch's candidates that fall in this part
  uint32_t slot_count; // candidates
  int32_t base_x, base_y, base_z;
  uint32_t first_triangle, triangle_count;
  float density;        // of a run
  int32_t column, row;  // the height sample that u and v count from
  float u, v;           // the patch's corner, in samples or in the triangle's unit square
  float u_step, v_step; // per step of the pattern
  uint32_t filter_count;
  uint32_t second_filter; // where the others start in the list that goes with the cells
  fol_filter first_filter;
};

// A surface, as one species reads it.
FOL_STRUCT(fol_ground) {
  float_buffer heights;
  row_buffer vertices;  // two rows each: the position in lattice steps, and the normal
  row_buffer triangles; // three vertices, and the triangle's number in the caller's mesh
  float_buffer areas;
  uint32_t columns, rows;
  float samples_per_x, samples_per_z; // per metre
  uint32_t interpolation;             // a fol_interpolation
  float flat_sign;                    // 0 with vertex normals; else 1, or -1 if mirrored
  uint32_t per_triangle;              // 1 if density counts plants a triangle
  uint32_t rounding_key;
};

// How a species turns a record into a pose.
FOL_STRUCT(fol_habit) {
  float min_scale, max_scale;
  uint32_t align_to_surface, random_yaw;
};

#endif
