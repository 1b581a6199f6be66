// Streaming plants that the GPU places: each wave of cells is written into host memory.
#include "read/scatter.h"
#include "gpu.h"

typedef struct readback {
  fol_gpu *gpu;
  fol_buffer buffer;
} readback;

static bool record_wave(readback *back, fol_plan *plan) {
  fol_gpu *gpu = back->gpu;
  if (!fol_reserve(&gpu->orders, plan->cells.count)) return fol_fail_memory(gpu->device.error);
  gpu->orders.count = plan->cells.count;
  for (uint32_t i = 0; i < plan->cells.count; i++) gpu->orders.items[i].cell = i;
  fol_count_slots(gpu, plan);
  if (!fol_fit_buffer(&gpu->device, 16 * plan->slot_count, FOL_FOR_READBACK, &back->buffer))
    return false;
  VkDeviceAddress next = back->buffer.address;
  for (size_t i = 0; i < plan->cells.count; i++) {
    gpu->orders.items[i].slots = next;
    next += 16 * (VkDeviceSize)plan->cells.items[i].cell.slot_count;
  }
  return fol_forget_removed_surfaces(gpu) && fol_record_placement(gpu, plan);
}

static bool place_wave(void *context, fol_plan *plan) {
  readback *back = context;
  fol_device *device = &back->gpu->device;
  return fol_begin_commands(device) && fol_finish_commands(device, record_wave(back, plan));
}

static const uint32_t *slots_of(void *context, size_t cell) {
  const readback *back = context;
  VkDeviceSize offset = back->gpu->orders.items[cell].slots - back->buffer.address;
  return (const uint32_t *)back->buffer.mapped + offset / sizeof(uint32_t);
}

bool fol_gpu_scatter(fol_gpu *gpu, const fol_scatter_def *def, fol_report *report,
                     fol_error *error) {
  fol_device *device = fol_enter(gpu, error);
  readback back = {.gpu = gpu};
  fol_placer placer = {place_wave, slots_of, &back};
  bool done = fol_scatter_with(gpu->world, def, &placer, report, error);
  fol_destroy_buffer(device, &back.buffer);
  return done;
}
