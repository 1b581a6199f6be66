// Turning views, species and cells into what the rules of a view read, on the CPU or the GPU.
#ifndef FOLIAGE_FRAMES_SHOWING_H
#define FOLIAGE_FRAMES_SHOWING_H

#include "cells/plan.h"
#include "rules/sight.h"

bool fol_viewpoint_of(const fol_view *view, fol_viewpoint *viewpoint, fol_error *error);

// Its batches are `first_batch` + each level's lod, so the next batch is FOL_LEVELS further on.
fol_showing fol_showing_of(const fol_species_def *species, uint32_t first_batch);

// Where the oldest species that shares this one's batches is, in the world's registry.
uint32_t fol_batch_leader(const fol_world *world, uint32_t place);

// With the plan's bounds, and no `showing`.
fol_placing fol_placing_of(const fol_planned_cell *planned);

// The box that rays meet, at scale 1, and how far from its foot any plant's box reaches.
void fol_solid_bounds(const fol_species_def *species, float min[3], float max[3]);
double fol_solid_reach(const fol_species_def *species);

#endif
