// Generating cells into the world's pool, on all threads.
#include "cells/resident.h"

#include "base/memory.h"
#include "world/world.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// The end of a block stays unused, because kernels read whole vectors.
#define BLOCK_SLOTS ((uint32_t)(FOL_HUGE_PAGE / 16 - FOL_PADDING))

static uint32_t *words_of_range(uint32_t *block, fol_range range) {
  return block + 4 * (size_t)range.first;
}

bool fol_find_resident(const fol_resident *resident, uint64_t signature, fol_records *records,
                       fol_cell_tally *tally) {
  const fol_stored_cell *cell = fol_find_cell(&resident->store, signature);
  if (!cell || !cell->filled) return false;
  tally->placed = cell->count;
  memcpy(tally->rejected, cell->rejected, sizeof cell->rejected);
  *records = (fol_records){.count = cell->range.count};
  for (size_t word = 0; word < 4 && records->count; word++)
    records->words[word] = words_of_range(resident->blocks.items[cell->range.block], cell->range) +
                           word * records->count;
  return true;
}

typedef struct loading {
  fol_world *world;
  pthread_mutex_t mutex; // guards the blocks and the vacant ranges
} loading;

static bool add_block(fol_resident *resident, fol_range *room) {
  size_t index = 0;
  while (index < resident->blocks.count && resident->blocks.items[index]) index++;
  if (index == resident->blocks.count && !fol_push(&resident->blocks, NULL)) return false;
  if (!fol_expect_vacancies(&resident->store, FOL_MAX_THREADS)) return false;
  resident->blocks.items[index] = fol_allocate_large(FOL_HUGE_PAGE);
  if (!resident->blocks.items[index]) return false;
  *room = (fol_range){(uint32_t)index, 0, BLOCK_SLOTS};
  return true;
}

// Each worker fills a range of its own, so that no two wait for the same page to be cleared.
static bool make_room(loading *load, fol_worker *worker, uint32_t count) {
  if (worker->room.count >= count) return true;
  fol_resident *resident = &load->world->resident;
  pthread_mutex_lock(&load->mutex);
  fol_vacate(&resident->store, worker->room);
  worker->room = (fol_range){0};
  bool made = fol_take_vacancy(&resident->store, count, &worker->room) ||
              add_block(resident, &worker->room);
  if (made) worker->block = resident->blocks.items[worker->room.block];
  pthread_mutex_unlock(&load->mutex);
  return made;
}

static void generate_missing(void *context, size_t index, uint32_t worker_index) {
  loading *load = context;
  fol_resident *resident = &load->world->resident;
  fol_worker *worker = &load->world->workers[worker_index];
  const fol_planned_cell *planned = &resident->plan.cells.items[resident->missing.items[index]];
  if (!fol_equip_worker(worker)) return;
  fol_cell_tally tally =
      fol_generate(load->world->crew.kernel, &resident->plan, planned, worker->bench);
  if (!make_room(load, worker, tally.placed)) return;
  fol_stored_cell *cell = fol_find_cell(&resident->store, planned->signature);
  cell->range = fol_cut_range(&worker->room, tally.placed);
  cell->count = tally.placed;
  memcpy(cell->rejected, tally.rejected, sizeof cell->rejected);
  cell->filled = true;
  for (size_t word = 0; word < 4 && tally.placed; word++)
    memcpy(words_of_range(worker->block, cell->range) + word * tally.placed,
           worker->bench->words[word], tally.placed * sizeof(uint32_t));
}

static bool list_missing(fol_resident *resident, uint64_t *candidates) {
  resident->store.clock++;
  resident->missing.count = 0;
  for (uint32_t i = 0; i < resident->plan.cells.count; i++) {
    const fol_planned_cell *planned = &resident->plan.cells.items[i];
    const fol_stored_cell *cell = fol_use_cell(&resident->store, planned->signature);
    if (!cell || (!cell->filled && !fol_push(&resident->missing, i))) return false;
    if (!cell->filled) *candidates += planned->cell.slot_count;
  }
  return fol_expect_vacancies(&resident->store, FOL_MAX_THREADS);
}

static void free_empty_blocks(fol_resident *resident) {
  for (uint32_t i = 0; i < resident->blocks.count; i++)
    if (fol_take_block(&resident->store, (fol_range){i, 0, BLOCK_SLOTS})) {
      free(resident->blocks.items[i]);
      resident->blocks.items[i] = NULL;
    }
}

bool fol_load_region(fol_world *world, fol_region region) {
  fol_resident *resident = &world->resident;
  fol_query query = {.region = region};
  uint64_t candidates = 0;
  if (!fol_refresh_layers(world, &world->error) ||
      !fol_plan_cells(&resident->plan, &world->layers, &query, world->crew, &world->error))
    return false;
  if (!list_missing(resident, &candidates)) return fol_fail_memory(&world->error);
  fol_drop_cells(&resident->store, resident->store.clock);

  loading load = {world, PTHREAD_MUTEX_INITIALIZER};
  fol_run_tasks(world->crew.threads, resident->missing.count, fol_workers_for(candidates),
                generate_missing, &load);
  pthread_mutex_destroy(&load.mutex);
  for (uint32_t i = 0; i < world->crew.thread_count; i++) {
    fol_vacate(&resident->store, world->workers[i].room);
    world->workers[i].room = (fol_range){0};
  }
  free_empty_blocks(resident);

  bool complete = true;
  for (size_t i = 0; i < resident->missing.count; i++) {
    uint64_t signature = resident->plan.cells.items[resident->missing.items[i]].signature;
    const fol_stored_cell *cell = fol_find_cell(&resident->store, signature);
    resident->store.used_slots += cell->range.count;
    complete = complete && cell->filled;
  }
  return complete || fol_fail_memory(&world->error);
}

fol_stats fol_get_stats(const fol_world *world) {
  const fol_resident *resident = &world->resident;
  fol_stats stats = {.resident_plants = resident->store.used_slots,
                     .resident_cells = resident->store.cells.count,
                     .plant_bytes = resident->store.used_slots * sizeof(uint32_t[4]),
                     .generated_cells = resident->missing.count,
                     .lanes = world->crew.kernel->lanes};
  for (size_t i = 0; i < resident->blocks.count; i++)
    if (resident->blocks.items[i]) stats.pool_bytes += FOL_HUGE_PAGE;
  return stats;
}

void fol_free_resident(fol_resident *resident) {
  for (size_t i = 0; i < resident->blocks.count; i++) free(resident->blocks.items[i]);
  free(resident->blocks.items);
  free(resident->missing.items);
  fol_free_plan(&resident->plan);
  fol_free_store(&resident->store);
}
