// The cells that a world keeps in host memory.
#ifndef FOLIAGE_CELLS_RESIDENT_H
#define FOLIAGE_CELLS_RESIDENT_H

#include "cells/plan.h"
#include "cells/store.h"

typedef struct fol_resident {
  fol_store store;
  FOL_ARRAY(uint32_t *) blocks; // a huge page each; null where one was given back
  fol_plan plan;                // of the latest load
  FOL_ARRAY(uint32_t) missing;  // the plan's cells that it had to generate
} fol_resident;

// False if the cell is not resident.
bool fol_find_resident(const fol_resident *resident, uint64_t signature, fol_records *records,
                       fol_cell_tally *tally);

void fol_free_resident(fol_resident *resident);

#endif
