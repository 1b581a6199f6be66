// What culling reads and writes.
#ifndef FOLIAGE_CULL_LISTS_H
#define FOLIAGE_CULL_LISTS_H

#include "place/job.h"
#include "rules/sight.h"

#define FOL_CULL_GROUP 256u

FOL_STRUCT(fol_listed_cell) {
  fol_slot_buffer slots;
  uint32_t slot_count;
  fol_placing placing;
  uint32_t padding;
};

// A VkDrawIndexedIndirectCommand. In the list that the host gives, the instance count is the batch.
FOL_STRUCT(fol_draw) {
  uint32_t index_count, instance_count, first_index;
  int32_t vertex_offset;
  uint32_t first_instance;
};

#define FOL_NO_BATCH 0xffffffffu

// A fol_instance.
FOL_STRUCT(fol_instance_words) {
  fol_float4 place;
  uint32_t lean, turn;
};

FOL_BUFFER(fol_instance_buffer, fol_instance_words, 8);
FOL_BUFFER(fol_word_buffer, uint32_t, 4);
FOL_BUFFER(fol_draw_buffer, fol_draw, 4);
FOL_CONST_BUFFER(fol_listed_cell_buffer, fol_listed_cell, 8);
FOL_CONST_BUFFER(fol_showing_buffer, fol_showing, 4);
FOL_CONST_BUFFER(fol_viewpoint_buffer, fol_viewpoint, 4);

// The words of the counters: a VkDispatchIndirectCommand, the visible cells, and then for each
// batch the plants that were counted and those that were written.
#define FOL_VISIBLE_CELLS 3u
#define FOL_COUNTED(batch) (4u + 2u * (batch))
#define FOL_WRITTEN(batch) (5u + 2u * (batch))

// Batches come in families of FOL_LEVELS, which share a run of the instances.
FOL_STRUCT(fol_cull_pass) {
  fol_viewpoint_buffer view;
  fol_listed_cell_buffer cells;
  fol_showing_buffer showings;
  fol_word_buffer first_instances; // of each family
  fol_draw_buffer draws;
  fol_word_buffer counters;
  fol_word_buffer visible_cells;
  fol_instance_buffer instances;
  fol_draw_buffer commands;
  uint32_t cell_count, draw_count;
};

#define FOL_CULL_CELLS 0u
#define FOL_COUNT_PLANTS 1u // only if some species has several levels
#define FOL_WRITE_PLANTS 2u
#define FOL_FILL_DRAWS 3u

#endif
