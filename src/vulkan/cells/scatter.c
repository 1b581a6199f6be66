// Streaming plants that the GPU places: each wave of cells is written into host memory.
#include "read/scatter.h"
#include "gpu.h"

typedef struct readback {
  fol_gpu *gpu;
  fol_buffer buffer;
  FOL_ARRAY(VkDeviceSize) offsets; // of each cell's slots
} readback;

static bool record_wave(readback *back, fol_plan *plan) {
  fol_gpu *gpu = back->gpu;
  fol_device *device = &gpu->device;
  if (!fol_reserve_in(device->host_memory, &gpu->orders, plan->cells.count) ||
      !fol_reserve_in(device->host_memory, &back->offsets, plan->cells.count))
    return fol_fail_memory(device->error);
  if (!fol_fit_buffer(device, 16 * plan->slot_count, FOL_FOR_READBACK, &back->buffer)) return false;
  gpu->orders.count = 0;
  VkDeviceSize next = 0;
  for (uint32_t i = 0; i < plan->cells.count; i++) {
    fol_cell *cell = &plan->cells.items[i].cell;
    const fol_stored_cell *resident =
        fol_find_cell(&gpu->cells.store, plan->cells.items[i].signature);
    if (resident && !resident->filled) resident = NULL;
    back->offsets.items[i] = next;
    if (resident) cell->slot_count = resident->count;
    VkDeviceSize size = 16 * (VkDeviceSize)cell->slot_count;
    if (!resident)
      gpu->orders.items[gpu->orders.count++] = fol_order_into(i, &back->buffer, next);
    else if (size)
      device->vk.CmdCopyBuffer(
          device->commands, gpu->blocks.items[resident->range.block].buffer, back->buffer.buffer, 1,
          &(VkBufferCopy){16 * (VkDeviceSize)resident->range.first, next, size});
    next += size;
  }
  fol_count_slots(gpu, plan);
  return fol_forget_removed_surfaces(gpu) && fol_record_placement(gpu, plan);
}

static bool place_wave(void *context, fol_plan *plan) {
  readback *back = context;
  fol_device *device = &back->gpu->device;
  return fol_begin_commands(device) && fol_finish_commands(device, record_wave(back, plan));
}

static const uint32_t *slots_of(void *context, size_t cell) {
  const readback *back = context;

  return (const uint32_t *)back->buffer.mapped + back->offsets.items[cell] / sizeof(uint32_t);
}

bool fol_gpu_scatter(fol_gpu *gpu, const fol_scatter_def *def, fol_report *report,
                     fol_error *error) {
  fol_device *device = fol_enter(gpu, error);
  readback back = {.gpu = gpu};
  fol_placer placer = {place_wave, slots_of, &back};
  bool done = fol_scatter_with(gpu->world, def, &placer, report, error);
  fol_destroy_buffer(device, &back.buffer);
  fol_release(back.offsets.items);
  return done;
}
