// Which cells to plan: how far a query reaches, and whether it asks too much.
#ifndef FOLIAGE_CELLS_QUERY_H
#define FOLIAGE_CELLS_QUERY_H

#include "cells/layers.h"

enum { FOL_CELL_COST = 256 }; // of planning one, in candidates

typedef struct fol_query {
  fol_region region;
  bool trim; // cut cells to the region; otherwise every cell that touches it is whole
  // If any, only cells within their species' cull distance, and `margin`, of one of these.
  const double (*eyes)[3];
  size_t eye_count;
  double margin;
  // If not null, the least and greatest y: cells that are known to lie outside are left out.
  const double *heights;
  bool fine;      // cut cells a quarter of the usual size, which the CPU culls and edits faster
  bool to_bounds; // grow the region and the heights by the size of each species' plants
  uint64_t room;  // if not 0, the bytes of memory that the cells must fit in
  const struct fol_precedent *precedent; // may be null
} fol_query;

// In the layer's lattice.
fol_box fol_reach_of(const fol_layer *layer, const fol_query *query);

// Fails if the work or the memory would be past a limit.
bool fol_check_query(const fol_layers *layers, const fol_query *query, fol_error *error);
bool fol_fail_for_room(fol_error *error, double candidates, uint64_t room);

// Squared, in metres, to the nearest of some points.
double fol_square_distance_to_box(const fol_layer *layer, const fol_box *box,
                                  const double (*points)[3], size_t count);

// Whether all of a box is within `range` metres of one of some points.
bool fol_box_is_within(const fol_layer *layer, const fol_box *box, double range,
                       const double (*points)[3], size_t count);

#endif
