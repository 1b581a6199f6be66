// The book-keeping of a pool of cells, for host and GPU memory alike: which cells it holds, by
// signature, and which of its slots are free. A slot is 16 bytes.
#ifndef FOLIAGE_CELLS_STORE_H
#define FOLIAGE_CELLS_STORE_H

#include "base/array.h"
#include "base/map.h"
#include "place/kernel.h"

// Slots in one of the pool's blocks.
typedef struct fol_range {
  uint32_t block, first, count;
} fol_range;

typedef struct fol_stored_cell {
  uint64_t signature;
  uint64_t last_used; // the store's clock
  fol_range range;
  uint32_t count;                    // of the range's slots that hold records
  uint32_t rejected[FOL_RULE_COUNT]; // on the host only
  int32_t min[3], max[3];            // of the records, on the host, once `bounded`
  bool filled, bounded;
} fol_stored_cell;

// Starts zeroed but for `memory`.
typedef struct fol_store {
  fol_memory *memory;
  FOL_ARRAY(fol_stored_cell) cells;
  fol_map places;              // by signature
  FOL_ARRAY(fol_range) vacant; // in order, and no two adjacent
  uint64_t clock;
  uint64_t oldest; // no cell was last used before this
  uint64_t used_slots;
} fol_store;

// Null if the store does not hold it. Valid until the store changes.
fol_stored_cell *fol_find_cell(const fol_store *store, uint64_t signature);

// Finds the cell or adds it, unfilled, and marks it as used now. Null when memory runs out.
fol_stored_cell *fol_use_cell(fol_store *store, uint64_t signature);

// Drops the cells that were last used before `time`, and unfilled ones that are not in use now.
void fol_drop_cells(fol_store *store, uint64_t time);

// Makes sure that `count` more calls of fol_vacate() need no memory.
bool fol_expect_vacancies(fol_store *store, size_t count);
void fol_vacate(fol_store *store, fol_range range);

// Takes the whole of the first vacant range of at least `count` slots. False if there is none.
bool fol_take_vacancy(fol_store *store, uint32_t count, fol_range *range);

// Takes exactly this range if it is vacant, so that its block can be freed.
bool fol_take_block(fol_store *store, fol_range block);

// Cuts `count` slots from the start of a range that has them.
static inline fol_range fol_cut_range(fol_range *room, uint32_t count) {
  fol_range part = {room->block, room->first, count};
  room->first += count;
  room->count -= count;
  return part;
}

void fol_free_store(fol_store *store);

#endif
