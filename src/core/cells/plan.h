// Planning: cutting the layers that a query touches into cells, each of which can be generated
// alone.
#ifndef FOLIAGE_CELLS_PLAN_H
#define FOLIAGE_CELLS_PLAN_H

#include "cells/layers.h"

typedef struct fol_query {
  fol_region region;
  bool trim; // cut cells to the region; otherwise every cell that touches it is whole
  // If any, only cells within their species' cull distance of one of these.
  const double (*eyes)[3];
  size_t eye_count;
  uint64_t room; // if not 0, the bytes of memory that the cells must fit in
} fol_query;

typedef struct fol_planned_cell {
  fol_cell cell; // a run's slot_count is only an upper bound
  const fol_layer *layer;
  uint64_t signature; // cells with the same signature have the same records
  fol_address address;
  int64_t base[3]; // where the cell's positions count from, in its layer's lattice
  fol_box box;     // holds the plants. On a heightfield its height is bounded only for eyes
} fol_planned_cell;

// Starts zeroed, and keeps its memory from one use to the next.
typedef struct fol_plan {
  FOL_ARRAY(fol_planned_cell) cells;
  FOL_ARRAY(fol_filter) filters;
  uint64_t slot_count; // of all the cells
  // If set, is given the plan whenever it grows to `spill_slots`; the plan then starts afresh.
  bool (*spill)(void *context, struct fol_plan *plan);
  void *spill_context;
  uint64_t spill_slots;
  FOL_ARRAY(const fol_claim *) claims; // a stack: those that touch each enclosing part
} fol_plan;

// Lists cells layer by layer, in an order that only the rules and the query decide.
bool fol_plan_cells(fol_plan *plan, const fol_layers *layers, const fol_query *query, fol_crew crew,
                    fol_error *error);

// Plans a cell of the one candidate at an address, or none if the layer has no such candidate.
bool fol_plan_candidate(fol_plan *plan, const fol_layer *layer, uint64_t address, fol_error *error);

bool fol_fail_for_room(fol_error *error, double candidates, uint64_t room);

void fol_free_plan(fol_plan *plan);

// The world position that the cell's records count from.
void fol_cell_origin(const fol_planned_cell *planned, double origin[3]);

// Runs the rules, leaving the records in the bench's words.
static inline fol_cell_tally fol_generate(const fol_kernel *kernel, const fol_plan *plan,
                                          const fol_planned_cell *planned, fol_workbench *bench) {
  return kernel->place(planned->layer->kind, &planned->layer->ground, &planned->cell,
                       plan->filters.items, bench);
}

static inline fol_records fol_records_on(const fol_workbench *bench, uint32_t count) {
  return (fol_records){{bench->words[0], bench->words[1], bench->words[2], bench->words[3]}, count};
}

void fol_decode(const fol_kernel *kernel, const fol_planned_cell *planned, fol_records records,
                fol_workbench *bench, fol_plant *plants);

#endif
