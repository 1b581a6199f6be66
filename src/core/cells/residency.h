// Deciding which cells a pool should hold, for host and GPU memory alike: those in range of some
// eyes, nearest first, within a budget. The pool's owner then generates the ones that are wanted.
#ifndef FOLIAGE_CELLS_RESIDENCY_H
#define FOLIAGE_CELLS_RESIDENCY_H

#include "cells/plan.h"
#include "cells/store.h"

#define FOL_MAX_EYES (2 * FOL_MAX_VIEWS) // an update's cameras, and a cull's

typedef struct fol_eyes {
  double at[FOL_MAX_EYES][3];
  size_t count;
} fol_eyes;

typedef struct fol_queued_cell {
  double square_distance;
  uint32_t cell;
  uint32_t stored; // its place in the store, or FOL_ABSENT
} fol_queued_cell;

typedef struct fol_residency {
  fol_store store;
  bool on_host;
  fol_budget budget;
  uint64_t room; // if not 0, the bytes that the device has
  bool choosy;   // holds only these species
  FOL_ARRAY(fol_species_id) species;

  fol_layers layers;
  fol_plan plan, earlier_plan;
  uint64_t revision; // of the world that the plan is of; 0 if there is none
  fol_eyes eyes;     // that the plan is around; none if it is of `region`
  fol_region region;
  double margin; // how far an eye may stray before the plan no longer does

  FOL_ARRAY(fol_queued_cell) queue;
  FOL_ARRAY(uint32_t) wanted; // the plan's cells to generate now, in the plan's order
  uint64_t missing;           // the plan's cells that a budget leaves out
  uint64_t edition;           // counts changes to the plan and to which of it is held
} fol_residency;

fol_residency fol_new_residency(fol_memory *memory, bool on_host);
void fol_free_residency(fol_residency *cells);

bool fol_check_budget(fol_budget budget, fol_error *error);

// There must be room for it. False if it is no number, or outside the world.
bool fol_add_eye(fol_eyes *eyes, const double eye[3], const char *field, fol_error *error);

// Whether the plan is of the rules as they are, and has all that the eye can see.
bool fol_plan_serves(const fol_residency *cells, const fol_world *world, const double eye[3]);

// Plans around the eyes or, with none, the region.
bool fol_plan_residency(fol_residency *cells, const fol_world *world, const fol_eyes *eyes,
                        fol_region region, fol_error *error);

// Marks the planned cells that fit in `slots` as in use, drops others as needed, and lists those
// that need generating, up to `work` candidates. False when memory runs out.
bool fol_admit_cells(fol_residency *cells, uint64_t slots, uint64_t work);

#endif
