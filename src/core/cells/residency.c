// Deciding which cells a pool should hold.
#include "cells/residency.h"

#include "base/check.h"
#include "cells/by_hand.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

// How a cell is cut depends on the claims on its whole patch, which may lie this far off.
#define PATCH_REACH 512.0
#define LAYERS_SLACK 256.0     // the eyes may go this far before the layers are built again
#define SPARE_SLOTS (1u << 18) // kept, with no budget, beyond a quarter more than are in use

fol_residency fol_new_residency(fol_memory *memory, bool on_host) {
  return (fol_residency){.store.memory = memory,
                         .plan.memory = memory,
                         .earlier_plan.memory = memory,
                         .on_host = on_host,
                         .budget = {FOL_UNLIMITED, FOL_UNLIMITED}};
}

void fol_free_residency(fol_residency *cells) {
  fol_free_store(&cells->store);
  fol_free_layers(&cells->layers);
  fol_free_plan(&cells->plan);
  fol_free_plan(&cells->earlier_plan);
  fol_release(cells->species.items);
  fol_release(cells->queue.items);
  fol_release(cells->wanted.items);
}

bool fol_check_budget(fol_budget budget, fol_error *error) {
  return fol_check_range(error, "memory", (double)budget.memory, FOL_HUGE_PAGE, INFINITY) &&
         fol_check_positive(error, "work", (double)budget.work, INFINITY);
}

bool fol_add_eye(fol_eyes *eyes, const double eye[3], const char *field, fol_error *error) {
  if (!fol_check_vector(error, field, eye, -2 * FOL_MAX_COORDINATE, 2 * FOL_MAX_COORDINATE))
    return false;
  for (size_t i = 0; i < eyes->count; i++)
    if (eyes->at[i][0] == eye[0] && eyes->at[i][1] == eye[1] && eyes->at[i][2] == eye[2])
      return true;
  memcpy(eyes->at[eyes->count++], eye, sizeof *eyes->at);
  return true;
}

bool fol_plan_serves(const fol_residency *cells, const fol_world *world, const double eye[3]) {
  for (size_t i = 0; cells->revision == world->revision && i < cells->eyes.count; i++) {
    fol_vec3 moved = fol_sub(fol_vec3_of(eye), fol_vec3_of(cells->eyes.at[i]));
    if (fol_dot(moved, moved) <= cells->margin * cells->margin) return true;
  }
  return false;
}

// Also sets the margin: enough that most frames plan nothing, and little beside any species' range.
static fol_region region_in_range(fol_residency *cells, const fol_world *world) {
  double shortest = INFINITY, longest = 0;
  for (size_t i = 0; i < world->species.entries.count; i++) {
    const fol_species_def *species = world->species.entries.items[i].thing;
    shortest = FOL_MIN(shortest, species->cull_distance);
    longest = FOL_MAX(longest, species->cull_distance);
  }
  cells->margin = FOL_CLAMP(shortest / 8, 0.25, 16);
  longest += cells->margin;
  fol_region region = FOL_NOWHERE;
  for (size_t i = 0; i < cells->eyes.count; i++)
    region = fol_join_regions(region, fol_region_around(cells->eyes.at[i], longest, longest));
  return region;
}

static bool build_layers(fol_residency *cells, const fol_world *world, fol_region needed,
                         fol_error *error) {
  fol_selection selection = {fol_grow_region(needed, LAYERS_SLACK),
                             {0},
                             cells->choosy ? cells->species.items : NULL,
                             cells->species.count,
                             false,
                             PATCH_REACH - FOL_HAND_CELL};
  return fol_build_layers(world, &selection, &cells->layers, error);
}

bool fol_plan_residency(fol_residency *cells, const fol_world *world, const fol_eyes *eyes,
                        fol_region region, fol_error *error) {
  const fol_eyes earlier_eyes = cells->eyes;
  bool only_moved = cells->revision == world->revision && eyes->count && earlier_eyes.count &&
                    fol_region_holds(region, cells->region) &&
                    fol_region_holds(cells->region, region);
  cells->revision = cells->missing = 0;
  cells->edition++;
  cells->eyes = *eyes;
  cells->region = region;
  fol_region needed =
      fol_grow_region(eyes->count ? region_in_range(cells, world) : region, PATCH_REACH);
  bool same_layers =
      cells->layers.revision == world->revision && fol_region_holds(cells->layers.region, needed);
  const fol_precedent precedent = {&cells->earlier_plan, earlier_eyes.at, earlier_eyes.count};
  if (only_moved && same_layers) {
    fol_plan spare = cells->earlier_plan;
    cells->earlier_plan = cells->plan;
    cells->plan = spare;
  }
  cells->plan.cells.count = 0;
  if (!fol_check_region(error, region) ||
      (!same_layers && !build_layers(cells, world, needed, error)))
    return false;
  for (size_t i = 0; eyes->count && i < cells->layers.layers.count; i++) {
    const fol_layer *layer = &cells->layers.layers.items[i];
    if (layer->kind == FOL_ON_HEIGHTFIELD && !fol_build_pyramid(layer->name.surface, world->crew))
      return fol_fail_memory(error);
  }
  fol_query query = {.region = region,
                     .eyes = eyes->at,
                     .eye_count = eyes->count,
                     .margin = cells->margin,
                     .fine = cells->on_host && eyes->count,
                     .room = cells->budget.memory == FOL_UNLIMITED ? cells->room : 0,
                     .precedent = only_moved && same_layers ? &precedent : NULL};
  if (!fol_plan_cells(&cells->plan, &cells->layers, &query, world->crew.kernel, error)) {
    cells->plan.cells.count = 0;
    return false;
  }
  cells->revision = world->revision;
  return true;
}

static int compare_distances(const void *first, const void *second) {
  const fol_queued_cell *a = first, *b = second;
  if (a->square_distance != b->square_distance)
    return a->square_distance < b->square_distance ? -1 : 1;
  return a->cell < b->cell ? -1 : 1;
}

static int compare_places(const void *a, const void *b) {
  return *(const uint32_t *)a < *(const uint32_t *)b ? -1 : 1;
}

// The slots that a planned cell takes, or may take. `held` is whether it is there already.
static uint32_t size_of_cell(const fol_residency *cells, fol_queued_cell queued, bool *held) {
  const fol_stored_cell *stored = cells->store.cells.items;
  *held = queued.stored != FOL_ABSENT && stored[queued.stored].filled;
  return *held ? stored[queued.stored].range.count
               : cells->plan.cells.items[queued.cell].cell.slot_count;
}

// Returns whether a budget binds, in which case the queue is nearest first.
static bool queue_cells(fol_residency *cells, uint64_t slots, uint64_t work) {
  uint64_t all = 0, fresh = 0;
  for (uint32_t i = 0; i < cells->plan.cells.count; i++)
    cells->queue.items[i] = (fol_queued_cell){
        .cell = i, fol_map_get(&cells->store.places, cells->plan.cells.items[i].signature)};
  for (uint32_t i = 0; i < cells->plan.cells.count; i++) {
    bool held = false;
    uint32_t size = size_of_cell(cells, cells->queue.items[i], &held);
    all += size;
    fresh += held ? 0 : size;
  }
  if (all <= slots && fresh <= work) return false;
  const fol_eyes *eyes = &cells->eyes;
  for (uint32_t i = 0; i < cells->plan.cells.count; i++) {
    const fol_planned_cell *planned = &cells->plan.cells.items[i];
    cells->queue.items[i].square_distance =
        fol_square_distance_to_box(planned->layer, &planned->box, eyes->at, eyes->count);
  }
  qsort(cells->queue.items, cells->plan.cells.count, sizeof(fol_queued_cell), compare_distances);
  return true;
}

// Drops the cells that have been out of use the longest, until `slots` hold the rest.
static void evict(fol_store *store, uint64_t slots) {
  fol_drop_cells(store, 0);
  for (uint64_t age = 1u << 10; store->used_slots > slots; age /= 2) {
    uint64_t time = store->clock - FOL_MIN(age, store->clock);
    if (time > store->oldest) fol_drop_cells(store, time);
    if (age == 0) break;
  }
}

bool fol_admit_cells(fol_residency *cells, uint64_t slots, uint64_t work) {
  fol_store *store = &cells->store;
  size_t count = cells->plan.cells.count;
  cells->wanted.count = 0;
  cells->missing = count;
  cells->edition++;
  if (!fol_reserve_in(store->memory, &cells->queue, count) ||
      !fol_reserve_in(store->memory, &cells->wanted, count))
    return false;
  bool sorted = queue_cells(cells, slots, work), working = true;
  uint64_t in_use = 0, fresh = 0;
  store->clock++;
  for (size_t i = 0; i < count; i++) {
    fol_queued_cell queued = cells->queue.items[i];
    bool held = false;
    uint32_t size = size_of_cell(cells, queued, &held);
    if (in_use + size > slots) break;
    working = working && (held || !fresh || fresh + size <= work);
    if (!held && !working) continue;
    if (held)
      store->cells.items[queued.stored].last_used = store->clock;
    else if (fol_use_cell(store, cells->plan.cells.items[queued.cell].signature))
      cells->wanted.items[cells->wanted.count++] = queued.cell;
    else
      return false;
    in_use += size;
    fresh += held ? 0 : size;
    cells->missing--;
  }
  if (sorted) qsort(cells->wanted.items, cells->wanted.count, sizeof(uint32_t), compare_places);
  if (cells->budget.memory == FOL_UNLIMITED) slots = in_use + in_use / 4 + SPARE_SLOTS;
  evict(store, cells->eyes.count ? slots - fresh : 0);
  return true;
}
