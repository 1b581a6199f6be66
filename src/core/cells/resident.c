// Generating cells into the world's pool, on all threads.
#include "cells/resident.h"

#include "world/world.h"

#include <pthread.h>
#include <string.h>

#define RULED_COST 8 // roughly, of a candidate under a program
#define BLOCK_BYTES (FOL_HUGE_PAGE - FOL_ALLOCATION_HEADER)
// The end of a block stays unused, because kernels read whole vectors.
#define BLOCK_SLOTS ((uint32_t)(BLOCK_BYTES / 16 - FOL_PADDING))

static uint32_t *words_of_range(uint32_t *block, fol_range range) {
  return block + 4 * (size_t)range.first;
}

bool fol_find_resident(const fol_resident *resident, uint64_t signature, fol_records *records,
                       fol_cell_tally *tally) {
  const fol_stored_cell *cell = fol_find_cell(&resident->cells.store, signature);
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
  fol_memory *memory = resident->cells.store.memory;
  if (resident->block_count >= resident->cells.budget.memory / FOL_HUGE_PAGE) return false;
  size_t index = 0;
  while (index < resident->blocks.count && resident->blocks.items[index]) index++;
  if (index == resident->blocks.count && !fol_push_in(memory, &resident->blocks, NULL))
    return false;
  if (!fol_expect_vacancies(&resident->cells.store, FOL_MAX_THREADS)) return false;
  resident->blocks.items[index] = fol_allocate_large(memory, BLOCK_BYTES);
  if (!resident->blocks.items[index]) return false;
  resident->block_count++;
  *room = (fol_range){(uint32_t)index, 0, BLOCK_SLOTS};
  return true;
}

// Each worker fills a range of its own, so that no two wait for the same page to be cleared.
static bool make_room(loading *load, fol_worker *worker, uint32_t count) {
  if (worker->room.count >= count) return true;
  fol_resident *resident = &load->world->resident;
  pthread_mutex_lock(&load->mutex);
  fol_vacate(&resident->cells.store, worker->room);
  worker->room = (fol_range){0};
  bool made = fol_take_vacancy(&resident->cells.store, count, &worker->room) ||
              add_block(resident, &worker->room);
  if (made) worker->block = resident->blocks.items[worker->room.block];
  pthread_mutex_unlock(&load->mutex);
  return made;
}

static void generate_missing(void *context, size_t index, uint32_t worker_index) {
  loading *load = context;
  fol_resident *resident = &load->world->resident;
  fol_worker *worker = &load->world->workers[worker_index];
  const fol_planned_cell *planned =
      &resident->cells.plan.cells.items[resident->cells.wanted.items[index]];
  fol_stored_cell *cell = fol_find_cell(&resident->cells.store, planned->signature);
  if (cell->filled || !fol_equip_worker(load->world, worker)) return;
  fol_cell_tally tally;
  if (!fol_generate(worker->generator, &resident->cells.plan, planned, &tally) ||
      !make_room(load, worker, tally.placed))
    return;
  cell->range = fol_cut_range(&worker->room, tally.placed);
  cell->count = tally.placed;
  memcpy(cell->rejected, tally.rejected, sizeof cell->rejected);
  cell->filled = true;
  for (size_t word = 0; word < 4 && tally.placed; word++)
    memcpy(words_of_range(worker->block, cell->range) + word * tally.placed,
           worker->generator->bench.words[word], tally.placed * sizeof(uint32_t));
}

static const fol_planned_cell *wanted_cell(const fol_residency *cells, size_t index) {
  return &cells->plan.cells.items[cells->wanted.items[index]];
}

// Returns how many of the wanted cells are then still unfilled.
static size_t generate_wanted(fol_world *world, size_t workers) {
  fol_residency *cells = &world->resident.cells;
  if (!fol_expect_vacancies(&cells->store, FOL_MAX_THREADS)) return cells->wanted.count;
  loading load = {world, PTHREAD_MUTEX_INITIALIZER};
  fol_run_tasks(world->crew.threads, cells->wanted.count, workers, generate_missing, &load);
  pthread_mutex_destroy(&load.mutex);
  for (uint32_t i = 0; i < world->crew.thread_count; i++) {
    fol_vacate(&cells->store, world->workers[i].room);
    world->workers[i].room = (fol_range){0};
  }
  size_t unfilled = 0;
  for (size_t i = 0; i < cells->wanted.count; i++) {
    const fol_stored_cell *cell = fol_find_cell(&cells->store, wanted_cell(cells, i)->signature);
    cells->store.used_slots += cell->range.count;
    world->resident.generated += cell->filled;
    if (!cell->filled) cells->wanted.items[unfilled++] = cells->wanted.items[i];
  }
  return cells->wanted.count = unfilled;
}

// While streaming, a few stay spare, so that flying about allocates nothing.
static void free_empty_blocks(fol_resident *resident) {
  const fol_residency *cells = &resident->cells;
  uint64_t allowed = cells->eyes.count ? 2 * cells->store.used_slots / BLOCK_SLOTS + 4 : 0;
  allowed = FOL_MIN(allowed, cells->budget.memory / FOL_HUGE_PAGE);
  for (uint32_t i = 0; i < resident->blocks.count && resident->block_count > allowed; i++)
    if (fol_take_block(&resident->cells.store, (fol_range){i, 0, BLOCK_SLOTS})) {
      fol_release(resident->blocks.items[i]);
      resident->blocks.items[i] = NULL;
      resident->block_count--;
    }
}

bool fol_fill_resident(fol_world *world) {
  fol_resident *resident = &world->resident;
  fol_residency *cells = &resident->cells;
  // An eighth of the budget is left for the gaps between cells.
  uint64_t blocks = cells->budget.memory / FOL_HUGE_PAGE, slots = blocks * (BLOCK_SLOTS / 8) * 7;
  uint64_t work = cells->budget.work;
  bool enough_memory = true;
  // Cells are admitted at the most that they might take, so more may fit once they are generated.
  for (bool again = true; again && enough_memory;) {
    if (!fol_admit_cells(cells, slots, work)) return fol_fail_memory(&world->error);
    uint64_t candidates = 0;
    for (size_t i = 0; i < cells->wanted.count; i++)
      candidates += (uint64_t)wanted_cell(cells, i)->cell.slot_count *
                    (wanted_cell(cells, i)->ruled ? RULED_COST : 1);
    if (generate_wanted(world, fol_workers_for(candidates))) {
      fol_drop_cells(&cells->store, cells->store.clock);
      cells->missing += generate_wanted(world, 1);
      enough_memory = !cells->wanted.count || resident->block_count >= blocks;
    }
    again = candidates && cells->missing && !cells->wanted.count && work == FOL_UNLIMITED;
  }
  free_empty_blocks(resident);
  return enough_memory || fol_fail_memory(&world->error);
}

bool fol_set_budget(fol_world *world, fol_budget budget) {
  fol_resident *resident = &world->resident;
  if (!fol_check_budget(budget, &world->error)) return false;
  resident->cells.budget = budget;
  resident->cells.revision = 0;
  if (resident->block_count > budget.memory / FOL_HUGE_PAGE) {
    fol_drop_cells(&resident->cells.store, ++resident->cells.store.clock);
    free_empty_blocks(resident);
  }
  return true;
}

fol_stats fol_get_stats(const fol_world *world) {
  const fol_resident *resident = &world->resident;
  const fol_store *store = &resident->cells.store;
  return (fol_stats){.resident_plants = store->used_slots,
                     .resident_cells = store->cells.count - resident->cells.wanted.count,
                     .plant_bytes = store->used_slots * sizeof(uint32_t[4]),
                     .pool_bytes = resident->block_count * FOL_HUGE_PAGE,
                     .allocated_bytes = world->memory.used,
                     .generated_cells = resident->generated,
                     .missing_cells = resident->cells.missing,
                     .seconds = world->frame.seconds,
                     .lanes = world->crew.kernel->lanes};
}

void fol_free_resident(fol_resident *resident) {
  for (size_t i = 0; i < resident->blocks.count; i++) fol_release(resident->blocks.items[i]);
  fol_release(resident->blocks.items);
  fol_free_residency(&resident->cells);
}
