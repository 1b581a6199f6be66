// Streaming cells around some views and culling them into indirect draws, with nothing read back.
#ifndef FOLIAGE_CULL_CULL_H
#define FOLIAGE_CULL_CULL_H

#include "cull/lists.h"
#include "device/device.h"

// One variant of a species to place and cull: its plants of the rules, or those by hand.
typedef struct fol_subject {
  fol_species_id species;
  uint32_t variant;
  bool by_hand;
  fol_showing showing;
  uint64_t slots; // of its cells in the table
} fol_subject;

typedef struct fol_view_lists {
  // These four may be set before each frame.
  const fol_showing *showings; // if not null, one in place of each subject's
  uint64_t room;               // if not 0, plants past this many are counted but left out
  bool resting;                // is left as it is
  bool traced;                 // fills `sources`

  fol_buffer counters, visible_cells;
  fol_buffer instances, sources, commands; // the result: fol_instance, fol_source and fol_draw
} fol_view_lists;

// Fill the first three fields, and set `edition` to 0 when they change. The rest start zeroed.
typedef struct fol_culler {
  FOL_ARRAY(fol_subject) subjects;
  FOL_ARRAY(fol_draw) draws;
  uint32_t family_count;

  uint64_t edition; // of the resident cells that the table lists
  fol_buffer table;
  FOL_ARRAY(uint32_t) listed; // the cell of the plan that each of the table's is
  size_t part_count;          // of those cells
  VkPipeline pipeline;
  fol_view_lists views[FOL_MAX_VIEWS];
} fol_culler;

// Adds both of a variant's subjects, unless they are there.
bool fol_add_subjects(fol_gpu *gpu, fol_culler *culler, fol_species_id species,
                      const fol_species_def *def, uint32_t variant, uint32_t family);

// Generates the cells that the views lack.
bool fol_record_streaming(fol_gpu *gpu, fol_culler *culler, const fol_view *views,
                          size_t view_count);

// After that. Unless its `room` is set, a list has room for every slot, and cannot overflow.
bool fol_record_views(fol_gpu *gpu, fol_culler *culler, const fol_view *views, size_t view_count);

void fol_free_culler(fol_device *device, fol_culler *culler);

#endif
