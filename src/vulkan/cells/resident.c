// The cells that the device keeps. The host gives each its slots before it is generated, one for
// every candidate, so nothing can overflow and nothing needs reading back.
#include "gpu.h"

#include "base/maths.h"

enum { SMALLEST_BLOCK = 1 << 20, LARGEST_BLOCK = 1 << 25 }; // slots: 16 MiB to 512 MiB

static fol_stored_cell *stored_cell_of(const fol_gpu *gpu, fol_order order) {
  return fol_find_cell(&gpu->store, gpu->plan.cells.items[order.cell].signature);
}

static bool order_missing(fol_gpu *gpu) {
  gpu->store.clock++;
  gpu->orders.count = 0;
  for (uint32_t i = 0; i < gpu->plan.cells.count; i++) {
    const fol_stored_cell *cell = fol_use_cell(&gpu->store, gpu->plan.cells.items[i].signature);
    if (!cell || (!cell->filled && !fol_push(&gpu->orders, (fol_order){.cell = i}))) return false;
  }
  return fol_expect_vacancies(&gpu->store, 1);
}

static VkDeviceSize device_memory(const fol_device *device) {
  VkDeviceSize largest = 0;
  for (uint32_t i = 0; i < device->memory.memoryHeapCount; i++)
    if (device->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      largest = FOL_MAX(largest, device->memory.memoryHeaps[i].size);
  return largest;
}

static bool add_block(fol_gpu *gpu, uint64_t wanted, fol_range *room) {
  size_t index = 0;
  while (index < gpu->blocks.count && gpu->blocks.items[index].buffer) index++;
  if ((index == gpu->blocks.count && !fol_push(&gpu->blocks, (fol_buffer){0})) ||
      !fol_expect_vacancies(&gpu->store, 1))
    return fol_fail_memory(gpu->device.error);
  uint32_t slots = (uint32_t)FOL_CLAMP(wanted, SMALLEST_BLOCK, LARGEST_BLOCK);
  if (!fol_create_buffer(&gpu->device, 16 * (VkDeviceSize)slots, FOL_ON_DEVICE,
                         &gpu->blocks.items[index]))
    return false;
  *room = (fol_range){(uint32_t)index, 0, slots};
  return true;
}

// Cells start on a multiple of 128 bytes, so that a subgroup's writes fill whole cache lines.
static uint32_t padded(uint32_t slots) { return (slots + 7) / 8 * 8; }

static bool assign_slots(fol_gpu *gpu) {
  fol_store *store = &gpu->store;
  uint64_t wanted = 0;
  for (size_t i = 0; i < gpu->orders.count; i++)
    wanted += padded(gpu->plan.cells.items[gpu->orders.items[i].cell].cell.slot_count);
  if (16 * (store->used_slots + wanted) > device_memory(&gpu->device))
    return fol_fail_for_room(gpu->device.error, (double)(store->used_slots + wanted),
                             device_memory(&gpu->device));
  fol_range room = {0};
  for (size_t i = 0; i < gpu->orders.count; i++) {
    fol_order *order = &gpu->orders.items[i];
    uint32_t count = gpu->plan.cells.items[order->cell].cell.slot_count;
    if (room.count < padded(count)) {
      fol_vacate(store, room);
      if (!fol_take_vacancy(store, padded(count), &room) && !add_block(gpu, wanted, &room))
        return false;
    }
    fol_stored_cell *cell = stored_cell_of(gpu, *order);
    cell->range = fol_cut_range(&room, padded(count));
    cell->count = count;
    order->slots = fol_address_of_slots(gpu, cell->range);
    store->used_slots += cell->range.count;
    wanted -= cell->range.count;
  }
  fol_vacate(store, room);
  return true;
}

// Allocating is slow, so as many slots as are in use may stay spare.
static bool free_spare_blocks(fol_gpu *gpu) {
  uint64_t spare = 0, allowed = FOL_MAX(gpu->store.used_slots, SMALLEST_BLOCK);
  for (uint32_t i = 0; i < gpu->blocks.count; i++) {
    fol_range all = {i, 0, (uint32_t)(gpu->blocks.items[i].size / 16)};
    if (!fol_take_block(&gpu->store, all)) continue;
    spare += all.count;
    if (spare <= allowed)
      fol_vacate(&gpu->store, all);
    else if (!fol_retire_buffer(&gpu->device, &gpu->blocks.items[i]))
      return false;
  }
  return true;
}

bool fol_record_load(fol_gpu *gpu, fol_query query) {
  fol_world *world = gpu->world;
  fol_error *error = gpu->device.error;
  gpu->generated_cells = 0;
  query.room = device_memory(&gpu->device);
  if (!fol_forget_removed_surfaces(gpu) || !fol_refresh_layers(world, error) ||
      !fol_plan_cells(&gpu->plan, &world->layers, &query, world->crew, error))
    return false;
  if (!order_missing(gpu)) return fol_fail_memory(error);
  fol_drop_cells(&gpu->store, gpu->store.clock);
  fol_count_slots(gpu, &gpu->plan);
  if (!assign_slots(gpu) || !fol_record_placement(gpu, &gpu->plan)) {
    gpu->store.clock++; // so that the unfilled cells count as out of use
    fol_drop_cells(&gpu->store, 0);
    return false;
  }
  for (size_t i = 0; i < gpu->orders.count; i++)
    stored_cell_of(gpu, gpu->orders.items[i])->filled = true;
  gpu->generated_cells = gpu->orders.count;
  return free_spare_blocks(gpu);
}

bool fol_gpu_load_region(fol_gpu *gpu, fol_region region, fol_error *error) {
  fol_device *device = fol_enter(gpu, error);
  return fol_begin_commands(device) &&
         fol_finish_commands(device, fol_record_load(gpu, (fol_query){.region = region}));
}
