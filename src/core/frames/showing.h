// Turning views, species and cells into what the rules of a view read, on the CPU or the GPU.
#ifndef FOLIAGE_FRAMES_SHOWING_H
#define FOLIAGE_FRAMES_SHOWING_H

#include "cells/plan.h"
#include "rules/sight.h"

bool fol_viewpoint_of(const fol_view *view, fol_viewpoint *viewpoint, fol_error *error);

// Its batches are `first_batch` + each level's lod, so the next batch is FOL_LEVELS further on.
// Plants that are placed by hand have a showing of their own, in the same batches.
fol_showing fol_showing_of(const fol_world *world, const fol_species_def *species, uint32_t variant,
                           bool by_hand, uint32_t first_batch);

// The variants that a cell may hold.
void fol_variants_in(const fol_planned_cell *planned, uint32_t *first, uint32_t *count);

// Each variant of each species has a family of batches, numbered in the registry's order. This is
// the first of a species' own or, with `shared`, that of the oldest species that it shares them
// with.
uint32_t fol_first_family(const fol_world *world, size_t place, bool shared);

// With the plan's bounds, and no `showing`.
fol_placing fol_placing_of(const fol_planned_cell *planned);

// The box that rays meet, at scale 1, and how far from its foot it reaches at a scale.
void fol_solid_bounds(const fol_species_def *species, float min[3], float max[3]);
double fol_solid_reach(const fol_species_def *species, float scale);

#endif
