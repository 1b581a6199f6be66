// The cells that the device keeps. The host gives each its slots before it is generated, one for
// every candidate, so nothing can overflow and nothing needs reading back.
#include "gpu.h"

enum { SMALLEST_BLOCK = 1 << 20, LARGEST_BLOCK = 1 << 25 }; // slots: 16 MiB to 512 MiB

static fol_stored_cell *stored_cell_of(const fol_gpu *gpu, uint32_t cell) {
  return fol_find_cell(&gpu->cells.store, gpu->cells.plan.cells.items[cell].signature);
}

// Leaves `room` empty if the budget has nothing left for `least` slots.
static bool add_block(fol_gpu *gpu, uint32_t least, uint64_t wanted, fol_range *room) {
  uint64_t left =
      gpu->cells.budget.memory / 16 - FOL_MIN(gpu->pool_slots, gpu->cells.budget.memory / 16);
  uint32_t slots = (uint32_t)FOL_MIN(FOL_CLAMP(wanted, SMALLEST_BLOCK, LARGEST_BLOCK), left);
  if (slots < least) return true;
  size_t index = 0;
  while (index < gpu->blocks.count && gpu->blocks.items[index].buffer) index++;
  if ((index == gpu->blocks.count &&
       !fol_push_in(gpu->device.host_memory, &gpu->blocks, (fol_buffer){0})) ||
      !fol_expect_vacancies(&gpu->cells.store, 1))
    return fol_fail_memory(gpu->device.error);
  if (!fol_create_buffer(&gpu->device, 16 * (VkDeviceSize)slots, FOL_ON_DEVICE,
                         &gpu->blocks.items[index]))
    return false;
  gpu->pool_slots += slots;
  *room = (fol_range){(uint32_t)index, 0, slots};
  return true;
}

// Cells start on a multiple of 128 bytes, so that a subgroup's writes fill whole cache lines.
static uint32_t padded(uint32_t slots) { return (slots + 7) / 8 * 8; }

static bool find_room(fol_gpu *gpu, uint32_t count, uint64_t wanted, fol_range *room) {
  fol_store *store = &gpu->cells.store;
  if (room->count >= count) return true;
  fol_vacate(store, *room);
  *room = (fol_range){0};
  if (fol_take_vacancy(store, count, room)) return true;
  if (!add_block(gpu, count, wanted, room)) return false;
  if (room->count) return true;
  fol_drop_cells(store, store->clock);
  fol_take_vacancy(store, count, room);
  return true;
}

// Strikes out the orders that the budget has no room for.
static bool assign_slots(fol_gpu *gpu) {
  fol_residency *cells = &gpu->cells;
  uint64_t wanted = 0;
  for (size_t i = 0; i < gpu->orders.count; i++)
    wanted += padded(cells->plan.cells.items[gpu->orders.items[i].cell].cell.slot_count);
  if (16 * (cells->store.used_slots + wanted) > cells->room)
    return fol_fail_for_room(gpu->device.error, (double)(cells->store.used_slots + wanted),
                             cells->room);
  fol_range room = {0};
  size_t kept = 0;
  for (size_t i = 0; i < gpu->orders.count; i++) {
    uint32_t index = gpu->orders.items[i].cell,
             count = cells->plan.cells.items[index].cell.slot_count;
    if (!find_room(gpu, padded(count), wanted, &room)) return false;
    if (room.count < padded(count)) continue;
    fol_stored_cell *cell = stored_cell_of(gpu, index);
    cell->range = fol_cut_range(&room, padded(count));
    cell->count = count;
    gpu->orders.items[kept++] = count ? fol_order_into(index, &gpu->blocks.items[cell->range.block],
                                                       16 * (VkDeviceSize)cell->range.first)
                                      : (fol_order){.cell = index};
    cells->store.used_slots += cell->range.count;
    wanted -= cell->range.count;
  }
  fol_vacate(&cells->store, room);
  cells->missing += gpu->orders.count - kept;
  gpu->orders.count = kept;
  return true;
}

// Allocating is slow, so as many slots as are in use may stay spare.
static bool free_spare_blocks(fol_gpu *gpu) {
  fol_store *store = &gpu->cells.store;
  uint64_t allowed = FOL_MIN(2 * store->used_slots + SMALLEST_BLOCK, gpu->cells.budget.memory / 16);
  for (uint32_t i = 0; i < gpu->blocks.count && gpu->pool_slots > allowed; i++) {
    fol_range all = {i, 0, (uint32_t)(gpu->blocks.items[i].size / 16)};
    if (!fol_take_block(store, all)) continue;
    if (!fol_retire_buffer(&gpu->device, &gpu->blocks.items[i])) {
      fol_vacate(store, all);
      return false;
    }
    gpu->pool_slots -= all.count;
  }
  return true;
}

static bool generate_wanted(fol_gpu *gpu) {
  fol_residency *cells = &gpu->cells;
  if (gpu->pool_slots > cells->budget.memory / 16) { // the budget was lowered
    fol_drop_cells(&cells->store, ++cells->store.clock);
    if (!free_spare_blocks(gpu)) return false;
  }
  // An eighth of the budget is left for the gaps between cells.
  if (!fol_admit_cells(cells, cells->budget.memory / 16 / 8 * 7, cells->budget.work) ||
      !fol_reserve_in(gpu->device.host_memory, &gpu->orders, cells->wanted.count) ||
      !fol_expect_vacancies(&cells->store, 1))
    return fol_fail_memory(gpu->device.error);
  gpu->orders.count = cells->wanted.count;
  for (size_t i = 0; i < cells->wanted.count; i++)
    gpu->orders.items[i].cell = cells->wanted.items[i];
  fol_count_slots(gpu, &cells->plan);
  if (!assign_slots(gpu) || !fol_record_placement(gpu, &cells->plan)) return false;
  for (size_t i = 0; i < gpu->orders.count; i++)
    stored_cell_of(gpu, gpu->orders.items[i].cell)->filled = true;
  gpu->generated_cells += gpu->orders.count;
  return free_spare_blocks(gpu);
}

bool fol_record_fill(fol_gpu *gpu) {
  if (generate_wanted(gpu)) return true;
  gpu->cells.revision = 0;
  gpu->cells.store.clock++; // so that the unfilled cells count as out of use
  fol_drop_cells(&gpu->cells.store, 0);
  return false;
}

bool fol_record_load(fol_gpu *gpu, const fol_eyes *eyes, fol_region region) {
  return fol_forget_removed_surfaces(gpu) &&
         fol_plan_residency(&gpu->cells, gpu->world, eyes, region, gpu->device.error) &&
         fol_record_fill(gpu);
}

bool fol_gpu_load_region(fol_gpu *gpu, fol_region region, fol_error *error) {
  static const fol_eyes none;
  fol_device *device = fol_enter(gpu, error);
  if (gpu->cells.choosy) gpu->cells.layers.revision = 0;
  gpu->cells.choosy = false;
  return fol_begin_commands(device) &&
         fol_finish_commands(device, fol_record_load(gpu, &none, region));
}

bool fol_gpu_set_budget(fol_gpu *gpu, fol_budget budget, fol_error *error) {
  if (!fol_check_budget(budget, error)) return false;
  gpu->cells.budget = budget;
  gpu->cells.revision = 0;
  return true;
}
