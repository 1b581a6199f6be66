// The "append" baseline's scatter, on the Vulkan library's own device.
#include "append.h"

#include "bench.h"

#include <dlfcn.h>
#include <stdio.h>

static const uint32_t append_code[] =
#include "append.comp.inc"
    ;

fol_gpu *open_gpu(fol_world *world) {
  void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
  void *entry = loader ? dlsym(loader, "vkGetInstanceProcAddr") : NULL;
  fol_gpu_def def = {0};
  memcpy(&def.get_instance_proc_addr, &entry, sizeof entry);
  fol_error error;
  fol_gpu *gpu = fol_gpu_create(world, &def, &error);
  if (!gpu) give_up(error.message);
  return gpu;
}

append open_append(fol_device *device, const fol_mesh_def *mesh, uint32_t plants) {
  append it = {.pipeline =
                   fol_create_compute(device, device->plain_layout, FOL_SHADER(append_code), 0)};
  size_t vectors = mesh->vertex_count * sizeof(float[3]), first = FOL_MIN(plants, APPEND_HALF);
  require(it.pipeline && fol_begin_commands(device) &&
          fol_upload_buffer(device, mesh->positions, vectors, &it.positions) &&
          fol_upload_buffer(device, mesh->normals, vectors, &it.normals) &&
          fol_upload_buffer(device, mesh->indices, mesh->triangle_count * sizeof(uint32_t[3]),
                            &it.indices) &&
          fol_finish_commands(device, true) &&
          fol_create_buffer(device, 4, FOL_ON_DEVICE, &it.counter) &&
          fol_create_buffer(device, 4, FOL_FOR_READBACK, &it.count) &&
          fol_create_buffer(device, first * sizeof(append_plant), FOL_ON_DEVICE, &it.halves[0]) &&
          fol_create_buffer(device, (plants - first) * sizeof(append_plant), FOL_ON_DEVICE,
                            &it.halves[1]));
  it.pass = (append_pass){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
                          {.address = it.positions.address},
                          {.address = it.normals.address},
                          {.address = it.indices.address},
                          {.address = it.counter.address},
                          {.address = it.halves[0].address},
                          {.address = it.halves[1].address},
                          mesh->triangle_count,
                          plants};
  return it;
}

void record_append(const fol_device *device, const append *it) {
  const fol_vulkan_functions *vk = &device->vk;
  uint32_t groups = fol_groups_for(it->pass.plant_count, APPEND_GROUP);
  uint32_t rows = fol_groups_for(groups, FOL_MAX_GROUPS);
  vk->CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, it->pipeline);
  fol_push_constants(device, device->plain_layout, &it->pass, sizeof it->pass);
  vk->CmdDispatch(device->commands, fol_groups_for(groups, rows), rows, 1);
}

void close_append(fol_device *device, append *it) {
  fol_buffer *buffers[] = {&it->positions, &it->normals,   &it->indices,  &it->counter,
                           &it->count,     &it->halves[0], &it->halves[1]};
  for (size_t i = 0; i < FOL_COUNT_OF(buffers); i++) fol_destroy_buffer(device, buffers[i]);
  device->vk.DestroyPipeline(device->device, it->pipeline, NULL);
}

void describe_passes(const double pass_ms[FOL_PASS_COUNT], char *text, size_t size) {
  for (size_t pass = 0, used = 0; pass < FOL_PASS_COUNT && used < size; pass++)
    used += (size_t)snprintf(text + used, size - used, "%s%s %.3f", pass ? ", " : "",
                             fol_pass_name((fol_pass)pass), pass_ms[pass]);
}

double time_device_filling(fol_gpu *gpu, uint64_t size) {
  fol_error error;
  fol_buffer buffer;
  double least = INFINITY;
  fol_device *device = fol_enter(gpu, &error);
  require(fol_create_buffer(device, size, FOL_ON_DEVICE, &buffer));
  for (int i = 0; i < 5; i++) {
    require(fol_begin_commands(device));
    device->busy_ms = 0;
    device->vk.CmdFillBuffer(device->commands, buffer.buffer, 0, VK_WHOLE_SIZE, 1);
    require(fol_finish_commands(device, true));
    least = fmin(least, device->busy_ms);
  }
  fol_destroy_buffer(device, &buffer);
  return least;
}
