// What culling reads and writes. Positions are metres from the view's origin.
#ifndef FOLIAGE_CULL_LISTS_H
#define FOLIAGE_CULL_LISTS_H

#include "place/job.h"

#define FOL_CULL_GROUP 256u

// A plant that passed, with all that it takes to draw it.
FOL_STRUCT(fol_instance) {
  fol_float3 position;
  float scale;
  uint32_t lean; // the ground's normal as in a record, and FOL_UPRIGHT
  uint32_t yaw;  // in the top 16 bits
};

#define FOL_UPRIGHT (1u << 22)

FOL_STRUCT(fol_view_cell) {
  fol_slot_buffer slots;
  uint32_t slot_count;
  uint32_t species;      // an index into the pass's
  fol_int3 origin_steps; // the view's origin in the cell's lattice, as near as that can say
  fol_float3 remainder;  // and the rest of the way back
  fol_float3 min, max;   // of the plants' feet
};

FOL_STRUCT(fol_view_species) {
  fol_habit habit;
  float center_height, radius; // of a sphere around the mesh, at scale 1
  float cull_distance;
  uint32_t batch;          // species with one model share one
  uint32_t first_instance; // of the batch
};

// A VkDrawIndexedIndirectCommand, and the batch whose instances it draws.
FOL_STRUCT(fol_draw) {
  uint32_t index_count, instance_count, first_index, vertex_offset, first_instance;
  uint32_t batch;
};

FOL_BUFFER(fol_instance_buffer, fol_instance, 8);
FOL_BUFFER(fol_word_buffer, uint32_t, 4);
FOL_BUFFER(fol_draw_buffer, fol_draw, 4);
FOL_CONST_BUFFER(fol_view_cell_buffer, fol_view_cell, 16);
FOL_CONST_BUFFER(fol_view_species_buffer, fol_view_species, 4);

// The words of the counters: a VkDispatchIndirectCommand, then these.
#define FOL_VISIBLE_CELLS 3u
#define FOL_FIRST_BATCH_COUNT 4u

FOL_STRUCT(fol_cull_pass) {
  fol_float4 planes[4]; // unit normals that point inwards, and distances
  fol_view_cell_buffer cells;
  fol_view_species_buffer species;
  fol_word_buffer counters;
  fol_word_buffer visible_cells;
  fol_instance_buffer instances;
  fol_draw_buffer draws;
  uint32_t cell_count, draw_count;
};

#define FOL_CULL_CELLS 0u
#define FOL_CULL_PLANTS 1u
#define FOL_FILL_DRAWS 2u

#endif
