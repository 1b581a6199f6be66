// What a world keeps from frame to frame: its cameras, the cells in range, and the latest cull.
#ifndef FOLIAGE_FRAMES_FRAME_H
#define FOLIAGE_FRAMES_FRAME_H

#include "cells/residency.h"
#include "place/sight_kernel.h"

// A resident cell that is in range and holds plants.
typedef struct fol_shown_cell {
  fol_placing placing; // its `showing` is that of its first variant
  uint32_t variants;
  fol_records records;
  uint64_t id;
  const fol_planned_cell *planned;
} fol_shown_cell;

// A cell that a view may see, at some run of levels.
typedef struct fol_sighting {
  uint32_t cell, view, showing;
  uint32_t planes; // that it crosses
  uint32_t first_level, levels;
  bool solid;
  uint16_t *masks; // null if it is seen whole
  uint32_t counts[FOL_LEVELS];
} fol_sighting;

// What goes with a fol_span.
typedef struct fol_span_source {
  uint32_t cell, showing, level;
  bool solid;
  size_t first; // in the view's instances
} fol_span_source;

typedef struct fol_culled_view {
  fol_viewpoint viewpoint;
  size_t first_span, span_count, instance_count;
} fol_culled_view;

typedef FOL_ARRAY(fol_cell_info) fol_cell_infos;

typedef struct fol_frame_state {
  double seconds;
  fol_eyes cameras; // of the latest update

  uint64_t revision, edition;         // of the world and of its resident cells, that these are of
  FOL_ARRAY(fol_showing) showings;    // for each family, and then again for plants by hand
  FOL_ARRAY(fol_draw_batch) families; // their species and variants
  FOL_ARRAY(fol_shown_cell) cells;
  fol_map places;                // of the cells, by id
  size_t mask_words, most_spans; // that one view could need

  fol_culled_view views[FOL_MAX_VIEWS];
  size_t view_count; // 0 once the lists are stale
  FOL_ARRAY(fol_sighting) sightings;
  FOL_ARRAY(uint32_t) to_sift; // the sightings that have masks
  FOL_ARRAY(uint16_t) masks;
  FOL_ARRAY(fol_span) spans;
  FOL_ARRAY(fol_span_source) sources;
  FOL_ARRAY(fol_draw_batch) batches;

  fol_cell_infos known, added, removed; // for fol_get_cell_changes()
  uint64_t known_edition;
} fol_frame_state;

void fol_free_frame_state(fol_frame_state *frame);

// Brings the shown cells up to date with the rules, for the latest update's cameras and these eyes.
bool fol_refresh_frame(fol_world *world, const fol_eyes *eyes);

static inline fol_glimpse fol_glimpse_of(const fol_frame_state *frame, const fol_viewpoint *view,
                                         uint32_t cell, uint32_t showing) {
  const fol_shown_cell *shown = &frame->cells.items[cell];
  return (fol_glimpse){view, &frame->showings.items[showing], &shown->placing, shown->records,
                       false};
}

#endif
