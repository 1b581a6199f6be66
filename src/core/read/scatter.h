// Streaming plants to the caller, whichever device places them.
#ifndef FOLIAGE_READ_SCATTER_H
#define FOLIAGE_READ_SCATTER_H

#include "cells/plan.h"

// Places cells somewhere other than on the world's threads.
typedef struct fol_placer {
  // Generates every cell of a plan. It may make each cell's slot_count exact.
  // On failure it fills the error that fol_scatter_with() was given.
  bool (*place)(void *context, fol_plan *plan);
  // The slots of one of those cells, in the GPU's form: four words each, rejected ones included.
  const uint32_t *(*slots)(void *context, size_t cell);
  void *context;
} fol_placer;

// fol_scatter(), with a placer if it is not null.
bool fol_scatter_with(fol_world *world, const fol_scatter_def *def, const fol_placer *placer,
                      fol_report *report, fol_error *error);

// Roughly what one claim asks for, before any rule.
typedef struct fol_prospect {
  fol_region region;
  double density; // candidates per m² in plan
} fol_prospect;

fol_prospect fol_prospect_of(const fol_layer *layer, const fol_claim *claim);

static inline double fol_candidates_in(fol_prospect prospect, fol_region region) {
  fol_region part = fol_clip_region(prospect.region, region);
  return FOL_MAX(part.max_x - part.min_x, 0) * FOL_MAX(part.max_z - part.min_z, 0) *
         prospect.density;
}

#endif
