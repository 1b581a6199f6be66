// Making and ending a fol_gpu.
#include "gpu.h"

static VkDeviceSize device_memory(const fol_device *device) {
  VkDeviceSize largest = 0;
  for (uint32_t i = 0; i < device->memory.memoryHeapCount; i++)
    if (device->memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
      largest = FOL_MAX(largest, device->memory.memoryHeaps[i].size);
  return largest;
}

fol_gpu *fol_gpu_create(fol_world *world, const fol_gpu_def *def, fol_error *error) {
  fol_gpu *gpu = fol_allocate_zeroed(world->crew.memory, sizeof *gpu);
  if (!gpu) {
    (void)fol_fail_memory(error);
    return NULL;
  }
  gpu->world = world;
  gpu->device.host_memory = world->crew.memory;
  gpu->cells = fol_new_residency(world->crew.memory, false);
  if (!fol_open_device(fol_enter(gpu, error), def)) {
    fol_gpu_destroy(gpu);
    return NULL;
  }
  gpu->cells.room = device_memory(&gpu->device);
  return gpu;
}

void fol_gpu_destroy(fol_gpu *gpu) {
  if (!gpu) return;
  fol_device *device = &gpu->device;
  for (size_t i = 0; i < gpu->surfaces.count; i++) {
    fol_destroy_buffer(device, &gpu->surfaces.items[i].data);
    fol_destroy_buffer(device, &gpu->surfaces.items[i].pyramid);
  }
  for (size_t i = 0; i < gpu->copies.count; i++)
    fol_destroy_buffer(device, &gpu->copies.items[i].data);
  for (size_t i = 0; i < gpu->blocks.count; i++) fol_destroy_buffer(device, &gpu->blocks.items[i]);
  for (size_t kind = 0; kind < FOL_COUNT_OF(gpu->place); kind++)
    if (gpu->place[kind]) device->vk.DestroyPipeline(device->device, gpu->place[kind], NULL);
  if (device->device) fol_free_culler(device, &gpu->culler);
  fol_close_device(device);
  fol_release(gpu->draws.items);
  fol_release(gpu->surfaces.items);
  fol_release(gpu->copies.items);
  fol_release(gpu->orders.items);
  fol_release(gpu->blocks.items);
  fol_free_residency(&gpu->cells);
  fol_release(gpu);
}

const char *fol_gpu_name(const fol_gpu *gpu) { return gpu->device.properties.deviceName; }

fol_gpu_stats fol_gpu_get_stats(const fol_gpu *gpu) {
  return (fol_gpu_stats){.resident_cells = gpu->cells.store.cells.count,
                         .resident_slots = gpu->cells.store.used_slots,
                         .pool_bytes = 16 * gpu->pool_slots,
                         .allocated_bytes = gpu->device.held_bytes,
                         .missing_cells = gpu->cells.missing,
                         .generated_cells = gpu->generated_cells,
                         .device_ms = gpu->device.busy_ms};
}
