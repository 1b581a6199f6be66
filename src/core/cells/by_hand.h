// Plants that are placed by hand, as layers and cells like any others.
#ifndef FOLIAGE_CELLS_BY_HAND_H
#define FOLIAGE_CELLS_BY_HAND_H

#include "cells/plan.h"

#define FOL_HAND_CELL 64 // metres: cells are cubes of this side

struct fol_hand_edit;

// Spans the scales of all the species' plants by hand.
fol_habit fol_hand_habit(const fol_world *world, const fol_species_def *species);

// False if the edit puts no plant anywhere now.
bool fol_resolve_hand_edit(const fol_world *world, const struct fol_hand_edit *edit,
                           fol_plant *plant);

// One layer for each species that has any in the selection. False when memory runs out.
bool fol_add_hand_layers(const fol_world *world, const fol_selection *selection,
                         fol_layers *layers);

// The cell that starts at one of the layer's plants. All in it are of one variant.
fol_planned_cell fol_hand_cell(const fol_layer *layer, size_t first);

void fol_record_hand_cell(const fol_planned_cell *planned, fol_workbench *bench);

#endif
