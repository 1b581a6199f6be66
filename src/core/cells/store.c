// The book-keeping of a pool of cells.
#include "cells/store.h"

#include "base/maths.h"

#include <string.h>

fol_stored_cell *fol_find_cell(const fol_store *store, uint64_t signature) {
  uint32_t place = fol_map_get(&store->places, signature);
  return place == FOL_ABSENT ? NULL : &store->cells.items[place];
}

fol_stored_cell *fol_use_cell(fol_store *store, uint64_t signature) {
  fol_stored_cell *cell = fol_find_cell(store, signature);
  if (!cell) {
    if (!fol_expect_vacancies(store, 1) ||
        !fol_fit_map(store->memory, &store->places, store->cells.count + 1) ||
        !fol_push_in(store->memory, &store->cells, (fol_stored_cell){.signature = signature}))
      return NULL;
    fol_map_put(&store->places, signature, (uint32_t)store->cells.count - 1);
    cell = &store->cells.items[store->cells.count - 1];
  }
  cell->last_used = store->clock;
  return cell;
}

bool fol_expect_vacancies(fol_store *store, size_t count) {
  // Every cell may yet leave a range of its own, and dropping them must not fail.
  return fol_reserve_in(store->memory, &store->vacant,
                        store->vacant.count + store->cells.count + count);
}

static bool precedes(fol_range a, fol_range b) {
  return a.block != b.block ? a.block < b.block : a.first < b.first;
}

static bool runs_into(fol_range a, fol_range b) {
  return a.block == b.block && a.first + a.count == b.first;
}

// The index of the first vacant range that does not precede this one.
static size_t vacancy_at(const fol_store *store, fol_range range) {
  size_t low = 0, high = store->vacant.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (precedes(store->vacant.items[middle], range))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static fol_range remove_vacancy(fol_store *store, size_t index) {
  fol_range *at = &store->vacant.items[index], range = *at;
  memmove(at, at + 1, (--store->vacant.count - index) * sizeof *at);
  return range;
}

void fol_vacate(fol_store *store, fol_range range) {
  if (range.count == 0) return;
  fol_range *vacant = store->vacant.items;
  size_t index = vacancy_at(store, range);
  if (index < store->vacant.count && runs_into(range, vacant[index]))
    range.count += remove_vacancy(store, index).count;
  if (index > 0 && runs_into(vacant[index - 1], range)) {
    vacant[index - 1].count += range.count;
    return;
  }
  memmove(&vacant[index + 1], &vacant[index], (store->vacant.count++ - index) * sizeof *vacant);
  vacant[index] = range;
}

bool fol_take_vacancy(fol_store *store, uint32_t count, fol_range *range) {
  for (size_t i = 0; i < store->vacant.count; i++)
    if (store->vacant.items[i].count >= count) {
      *range = remove_vacancy(store, i);
      return true;
    }
  return false;
}

bool fol_take_block(fol_store *store, fol_range block) {
  size_t index = vacancy_at(store, block);
  if (index == store->vacant.count ||
      memcmp(&store->vacant.items[index], &block, sizeof block) != 0)
    return false;
  remove_vacancy(store, index);
  return true;
}

void fol_drop_cells(fol_store *store, uint64_t time) {
  store->oldest = store->clock;
  for (uint32_t i = (uint32_t)store->cells.count; i-- > 0;) {
    fol_stored_cell *cell = &store->cells.items[i];
    if (cell->last_used >= (cell->filled ? time : store->clock)) {
      store->oldest = FOL_MIN(store->oldest, cell->last_used);
      continue;
    }
    store->used_slots -= cell->range.count;
    fol_vacate(store, cell->range);
    fol_map_remove(&store->places, cell->signature);
    if (i == --store->cells.count) continue;
    *cell = store->cells.items[store->cells.count];
    fol_map_put(&store->places, cell->signature, i);
  }
}

void fol_free_store(fol_store *store) {
  fol_release(store->cells.items);
  fol_release(store->places.entries);
  fol_release(store->vacant.items);
}
