// Choosing among a file's nodes by name, and sorting them into the levels that their names give.
#ifndef FOLIAGE_MODEL_CHOICE_H
#define FOLIAGE_MODEL_CHOICE_H

#include "model/import.h"

// Keeps only the instances at or below the nodes called `name`, with or without a level after it.
// A null name keeps all. Either way, drops shapes that are only for collision.
bool fol_choose_node(fol_import *import, const char *name, fol_error *error);

// The numbers of a file's levels, most detailed first.
typedef struct fol_level_numbers {
  int numbers[FOL_MAX_LODS];
  uint32_t count;
  bool shared; // nodes with no number belong to every level, and not just to the first
} fol_level_numbers;

// There is always one.
fol_level_numbers fol_find_levels(const fol_mesh_uses *uses);

bool fol_is_in_level(const fol_mesh_use *use, const fol_level_numbers *levels, uint32_t level);

#endif
