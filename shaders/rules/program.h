// A cell's rules beyond slope and altitude, as a short program that the host writes for it. A cell
// that no such rule reaches has no program, and pays nothing.
#ifndef FOLIAGE_RULES_PROGRAM_H
#define FOLIAGE_RULES_PROGRAM_H

#include "rules/layout.h"

// Each operation reads a signal at the candidate, and its ramp makes a weight of that.
#define FOL_OP_END 0u
#define FOL_OP_ANY 1u // the greatest weight of the operations that joined it, or 0
#define FOL_OP_ALTITUDE 2u
#define FOL_OP_SLOPE 3u
#define FOL_OP_ASPECT 4u
#define FOL_OP_HOLLOW 5u // curvature on a heightfield
#define FOL_OP_BEND 6u   // and on a mesh
#define FOL_OP_IMAGE 7u
#define FOL_OP_VERTICES 8u
#define FOL_OP_NOISE 9u
#define FOL_OP_LINES 10u   // the distance to some segments
#define FOL_OP_POLYGON 11u // likewise, but 0 inside them
#define FOL_OP_PLANTS 12u  // the distance to the nearest of some other plants
#define FOL_OP_PAINT 13u

#define FOL_BRICK_BITS 4 // paint is kept in bricks of 16 samples each way
#define FOL_VOID_SAMPLE 1e15f
#define FOL_DEEPEST_SINK 512000.0f // lattice steps

#define FOL_TILE_POINTS 128u
#define FOL_TILE_COLORS 3u
#define FOL_TILE_SPACING 4749 // of a tile's 65,536 units: no two of its points are closer

// From lattice steps to an image's samples: first + floor((steps + offset) × step + start).
FOL_STRUCT(fol_grid) {
  int32_t offset[3];
  float step[3], start[3];
  int32_t first[3];
  uint32_t size[3];
};

// 1 from `low` to `high`, and falling at these rates outside.
FOL_STRUCT(fol_ramp) { float low, per_low, high, per_high; };

FOL_STRUCT(fol_op) {
  float_buffer data;
  uint32_t kind;
  int32_t verdict; // of the candidates that it rejects
  uint32_t invert, joins;
  uint32_t first, count; // its segments, or its rows
  fol_ramp ramp;
  fol_grid grid;
  float values[9];
};

// In lattice steps, each end whole and fraction.
FOL_STRUCT(fol_segment) {
  int32_t from_x, from_z, to_x, to_z;
  float from_part_x, from_part_z, to_part_x, to_part_z;
  float along_x, along_z, per_square;
};

// The tiles of spaced points that a cell overlaps. Its slots go through them for each rank in turn.
FOL_STRUCT(fol_tiling) {
  int32_t first_x, first_z;   // the north-west tile's numbers
  int32_t corner_x, corner_z; // and its corner, from the cell's base
  int32_t side;               // lattice steps; 0 if the pattern is not tiled
  int32_t across, count;
  float per_across, per_count;
  uint32_t key;
};

// How a plant stands on its site.
FOL_STRUCT(fol_stance) {
  uint32_t leans, sinks; // whether the record's normal and height differ from the ground's
  float alignment, tilt; // the tilt is a tangent
  float base_radius, least_sink, sink_spread; // lattice steps
  float noise_scale;
  fol_habit habit;
};

FOL_CONST_BUFFER(fol_op_buffer, fol_op, 8);
FOL_CONST_BUFFER(fol_segment_buffer, fol_segment, 4);

// The operations are paint's if `painted`, the noise for scale if the stance has any, and then a
// list for each filter, each closed by FOL_OP_END.
FOL_STRUCT(fol_program) {
  fol_op_buffer ops;
  fol_segment_buffer segments;
  row_buffer rows;
  float_buffer tiles;
  fol_tiling tiling;
  fol_stance stance;
  float measure, threshold; // of the patch: what a density multiplies, and where its count rounds
  float disc;               // m²; on a mesh, what spacing keeps for each plant
  uint32_t by_order;        // whether a filter's rank_limit gives way to its density
  uint32_t painted;
  float paint_scale; // 0 for seeds that paint adds nothing to
};

#endif
