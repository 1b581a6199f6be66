// Making and ending a fol_gpu.
#include "gpu.h"

#include <stdlib.h>

fol_gpu *fol_gpu_create(fol_world *world, const fol_gpu_def *def, fol_error *error) {
  fol_gpu *gpu = calloc(1, sizeof *gpu);
  if (!gpu) {
    (void)fol_fail_memory(error);
    return NULL;
  }
  gpu->world = world;
  if (fol_open_device(fol_enter(gpu, error), def)) return gpu;
  fol_gpu_destroy(gpu);
  return NULL;
}

void fol_gpu_destroy(fol_gpu *gpu) {
  if (!gpu) return;
  fol_device *device = &gpu->device;
  for (size_t i = 0; i < gpu->surfaces.count; i++) {
    fol_destroy_buffer(device, &gpu->surfaces.items[i].data);
    fol_destroy_buffer(device, &gpu->surfaces.items[i].pyramid);
  }
  for (size_t i = 0; i < gpu->blocks.count; i++) fol_destroy_buffer(device, &gpu->blocks.items[i]);
  for (size_t kind = 0; kind < FOL_COUNT_OF(gpu->place); kind++)
    if (gpu->place[kind]) device->vk.DestroyPipeline(device->device, gpu->place[kind], NULL);
  fol_close_device(device);
  free(gpu->surfaces.items);
  free(gpu->orders.items);
  free(gpu->blocks.items);
  fol_free_store(&gpu->store);
  fol_free_plan(&gpu->plan);
  free(gpu);
}

const char *fol_gpu_name(const fol_gpu *gpu) { return gpu->device.properties.deviceName; }

fol_gpu_stats fol_gpu_get_stats(const fol_gpu *gpu) {
  return (fol_gpu_stats){.resident_cells = gpu->store.cells.count,
                         .resident_slots = gpu->store.used_slots,
                         .generated_cells = gpu->generated_cells,
                         .device_ms = gpu->device.busy_ms};
}
