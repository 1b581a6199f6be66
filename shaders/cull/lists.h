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

// The words of the counters: a VkDispatchIndirectCommand, the visible cells and plants, and then
// for each batch the plants that it has, where they start, and how many of them there is room for.
#define FOL_VISIBLE_CELLS 3u
#define FOL_VISIBLE_PLANTS 4u
#define FOL_COUNTED(batch) (5u + 3u * (batch))
#define FOL_FIRST(batch) (6u + 3u * (batch))
#define FOL_KEPT(batch) (7u + 3u * (batch))

// A group culls a part of a cell, so that a few cells still fill a GPU.
#define FOL_CULL_PART 1024u // slots

FOL_STRUCT(fol_visible_cell) {
  uint32_t cell, first_slot, crossed;
  uint32_t firsts[FOL_LEVELS]; // of its plants, within each level's batch
};

// Where an instance came from: a cell of the table, and the slot that its record names.
FOL_STRUCT(fol_source) { uint32_t cell, slot; };

FOL_BUFFER(fol_visible_cell_buffer, fol_visible_cell, 4);
FOL_BUFFER(fol_source_buffer, fol_source, 8);

FOL_STRUCT(fol_cull_pass) {
  fol_viewpoint_buffer view;
  fol_listed_cell_buffer cells;
  fol_showing_buffer showings;
  fol_draw_buffer draws;
  fol_word_buffer counters;
  fol_visible_cell_buffer visible_cells;
  fol_instance_buffer instances;
  fol_source_buffer sources;
  fol_draw_buffer commands;
  uint32_t cell_count, draw_count, batch_count;
  uint32_t room;   // for instances
  uint32_t traced; // whether to write sources
  uint32_t step;
};

#define FOL_CULL_CELLS 0u
#define FOL_COUNT_PLANTS 1u
#define FOL_LAY_OUT 2u
#define FOL_WRITE_PLANTS 3u

#endif
