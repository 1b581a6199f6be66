// Finding one plant by its id.
#ifndef FOLIAGE_READ_FIND_H
#define FOLIAGE_READ_FIND_H

#include "cells/layers.h"

typedef struct fol_found_plant {
  fol_plant plant;
  fol_layer_name layer; // for a plant by hand, only its species
  double ground_y;      // of a plant of the rules, before it sank
} fol_found_plant;

bool fol_locate_plant(fol_world *world, uint64_t id, fol_found_plant *found);

#endif
