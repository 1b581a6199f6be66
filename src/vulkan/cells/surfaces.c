// Copies of a world's surfaces on the device.
#include "gpu.h"

static const char *start_of(const fol_ground *ground) {
  return ground->heights.at ? ground->heights.at : ground->vertices.at;
}

static size_t size_of(const fol_surface *surface) {
  const fol_ground *ground = &surface->ground;
  if (surface->kind == FOL_ON_HEIGHTFIELD)
    return (size_t)ground->columns * ground->rows * sizeof(float);
  return (size_t)((const char *)surface->mesh.nodes - start_of(ground));
}

fol_gpu_surface *fol_surface_on_device(fol_gpu *gpu, const fol_surface *surface) {
  for (size_t i = 0; i < gpu->surfaces.count; i++)
    if (gpu->surfaces.items[i].id == surface->id) return &gpu->surfaces.items[i];
  if (!fol_reserve(&gpu->surfaces, gpu->surfaces.count + 1)) {
    (void)fol_fail_memory(gpu->device.error);
    return NULL;
  }
  fol_gpu_surface *copy = &gpu->surfaces.items[gpu->surfaces.count];
  *copy = (fol_gpu_surface){.id = surface->id};
  if (!fol_upload_buffer(&gpu->device, start_of(&surface->ground), size_of(surface), &copy->data))
    return NULL;
  fol_barrier(&gpu->device);
  gpu->surfaces.count++;
  return copy;
}

fol_ground fol_ground_on_device(fol_ground ground, const fol_gpu_surface *surface) {
  const char *start = start_of(&ground);
  VkDeviceAddress address = surface->data.address;
  if (ground.heights.at) {
    ground.heights.address = address;
  } else {
    ground.vertices.address = address;
    ground.triangles.address = address + (size_t)((const char *)ground.triangles.at - start);
    ground.areas.address = address + (size_t)((const char *)ground.areas.at - start);
  }
  return ground;
}

bool fol_forget_removed_surfaces(fol_gpu *gpu) {
  for (size_t i = gpu->surfaces.count; i-- > 0;) {
    fol_gpu_surface *copy = &gpu->surfaces.items[i];
    if (fol_look_up(&gpu->world->surfaces, copy->id)) continue;
    if (!fol_retire_buffer(&gpu->device, &copy->data) ||
        !fol_retire_buffer(&gpu->device, &copy->pyramid))
      return false;
    *copy = gpu->surfaces.items[--gpu->surfaces.count];
  }
  return true;
}
