// Planning: cutting the layers that a query touches into cells, each of which can be generated
// alone.
#ifndef FOLIAGE_CELLS_PLAN_H
#define FOLIAGE_CELLS_PLAN_H

#include "cells/query.h"
#include "cells/terms.h"

typedef struct fol_planned_cell {
  fol_cell cell; // a run's slot_count is only an upper bound
  const fol_layer *layer;
  uint64_t signature; // cells with the same signature have the same records
  uint64_t place;     // never falls from one cell of a layer to the next
  fol_address address;
  int64_t base[3]; // where the cell's positions count from, in its layer's lattice
  fol_box box; // holds the plants. On a heightfield its height is bounded only for eyes or heights
  bool ruled, painted, struck; // whether it has a program; paint; plants that are taken by hand
  uint32_t first_claim;        // if ruled, in the plan's cell_claims; if by hand, its first plant
  float measure, threshold;    // as in its program
  fol_tiling tiling;
  float density; // of candidates
  float excess;  // the plants that spacing has no room for, for each that it has

} fol_planned_cell;

// Starts zeroed but for `memory`, and keeps its memory from one use to the next.
typedef struct fol_plan {
  fol_memory *memory;
  FOL_ARRAY(fol_planned_cell) cells;
  FOL_ARRAY(fol_filter) filters;
  FOL_ARRAY(const fol_claim *) cell_claims; // one for each filter of each ruled cell
  uint64_t slot_count;                      // of all the cells
  // If set, is given the plan whenever it grows to `spill_slots`; the plan then starts afresh.
  bool (*spill)(void *context, struct fol_plan *plan);
  void *spill_context;
  uint64_t spill_slots;
  FOL_ARRAY(const fol_claim *) claims; // a stack: those that touch each enclosing part
  fol_needs needs;
} fol_plan;

// A plan of the very same layers, whose query differed only in its eyes and was not trimmed. The
// eyes only choose among cells, so those that are still wanted are copied from it.
typedef struct fol_precedent {
  const fol_plan *plan;
  const double (*eyes)[3];
  size_t eye_count;
} fol_precedent;

// Lists cells layer by layer, in an order that only the rules and the query decide.
bool fol_plan_cells(fol_plan *plan, const fol_layers *layers, const fol_query *query,
                    const fol_kernel *kernel, fol_error *error);

// The same for one layer, with no check on the work.
bool fol_plan_layer(fol_plan *plan, const fol_layer *layer, const fol_query *query,
                    const fol_kernel *kernel, fol_error *error);

// For the part of a claim that lies in a box, with no limit on rank.
fol_filter fol_filter_of(const fol_claim *claim, const fol_box *box, const int64_t base[3]);

// Holds the part of a cell that its filters claim.
fol_box fol_claimed_box(const fol_plan *plan, const fol_planned_cell *planned);

void fol_free_plan(fol_plan *plan);

static inline fol_records fol_records_on(const fol_workbench *bench, uint32_t count) {
  return (fol_records){{bench->words[0], bench->words[1], bench->words[2], bench->words[3]}, count};
}

#endif
