// The cells that a world keeps in host memory.
#ifndef FOLIAGE_CELLS_RESIDENT_H
#define FOLIAGE_CELLS_RESIDENT_H

#include "cells/residency.h"

typedef struct fol_resident {
  fol_residency cells;
  FOL_ARRAY(uint32_t *) blocks; // a huge page each; null where one was given back
  size_t block_count;           // of those that are not null
  uint64_t generated;
} fol_resident;

// Generates the planned cells that are not there, as far as the budget allows.
bool fol_fill_resident(fol_world *world);

// False if the cell is not resident.
bool fol_find_resident(const fol_resident *resident, uint64_t signature, fol_records *records,
                       fol_cell_tally *tally);

void fol_free_resident(fol_resident *resident);

#endif
