// gpu-scatter: placing plants on a mesh that is already on the GPU, against the append baseline.
// Both are timed by the GPU's own clock, around everything that they record.
#include "append.h"

#include "bench.h"
#include "gpu.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const uint32_t append_code[] =
#include "append.comp.inc"
    ;

enum { MOST_REPEATS = 31 };

typedef struct append {
  VkPipeline pipeline;
  fol_buffer positions, normals, indices, counter, halves[2], count;
  append_pass pass;
} append;

static append open_append(fol_device *device, const fol_mesh_def *mesh, uint32_t plants) {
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

// Resetting and reading the counter are left out of its time.
static double time_append(fol_device *device, const append *it) {
  const fol_vulkan_functions *vk = &device->vk;
  require(fol_begin_commands(device));
  vk->CmdFillBuffer(device->commands, it->counter.buffer, 0, 4, 0);
  require(fol_finish_commands(device, true) && fol_begin_commands(device));
  device->busy_ms = 0;
  uint32_t groups = fol_groups_for(it->pass.plant_count, APPEND_GROUP);
  uint32_t rows = fol_groups_for(groups, FOL_MAX_GROUPS);
  vk->CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, it->pipeline);
  fol_push_constants(device, device->plain_layout, &it->pass, sizeof it->pass);
  vk->CmdDispatch(device->commands, fol_groups_for(groups, rows), rows, 1);
  require(fol_finish_commands(device, true));
  double milliseconds = device->busy_ms;
  require(fol_begin_commands(device));
  vk->CmdCopyBuffer(device->commands, it->counter.buffer, it->count.buffer, 1,
                    &(VkBufferCopy){.size = 4});
  require(fol_finish_commands(device, true) &&
          *(uint32_t *)it->count.mapped == it->pass.plant_count);
  return milliseconds;
}

static void close_append(fol_device *device, append *it) {
  fol_buffer *buffers[] = {&it->positions, &it->normals,   &it->indices,  &it->counter,
                           &it->count,     &it->halves[0], &it->halves[1]};
  for (size_t i = 0; i < FOL_COUNT_OF(buffers); i++) fol_destroy_buffer(device, buffers[i]);
  device->vk.DestroyPipeline(device->device, it->pipeline, NULL);
}

// A new seed makes every cell new.
static void reseed(fol_world *world) {
  fol_volume_id old;
  fol_list_volumes(world, &old, 1);
  fol_volume_def volume = *fol_get_volume(world, old);
  volume.seed++;
  require(fol_add_volume(world, &volume).value && fol_remove_volume(world, old));
}

static void compare(const bench_run *run, fol_gpu *gpu, const fol_mesh_def *mesh, uint32_t plants,
                    double target) {
  fol_error error;
  append baseline = open_append(fol_enter(gpu, &error), mesh, plants);
  size_t repeats =
      gpu->device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 3 : MOST_REPEATS;
  double ours[MOST_REPEATS], whole[MOST_REPEATS], theirs[MOST_REPEATS];
  require(fol_gpu_load_region(gpu, fol_everywhere(), &error));
  for (size_t i = 0; i < repeats; i++) {
    theirs[i] = time_append(&gpu->device, &baseline);
    reseed(gpu->world);
    double start = now_ms();
    require(fol_gpu_load_region(gpu, fol_everywhere(), &error));
    whole[i] = now_ms() - start;
    fol_gpu_stats stats = fol_gpu_get_stats(gpu);
    require(stats.generated_cells == stats.resident_cells);
    ours[i] = stats.device_ms;
  }
  close_append(&gpu->device, &baseline);

  digest resident = {0}, expected = digest_of(gpu->world);
  fol_scatter_def read = digesting_into(&resident);
  require(fol_gpu_scatter(gpu, &read, NULL, &error) && resident.hash == expected.hash &&
          fabs((double)resident.count / plants - 1) < 0.001);
  bench_result result = {.ours_ms = median(ours, repeats),
                         .baseline_ms = median(theirs, repeats),
                         .target = target,
                         .device = fol_gpu_name(gpu)};
  snprintf(result.name, sizeof result.name, "%gM plants, %.0fk triangles", plants / 1e6,
           mesh->triangle_count / 1e3);
  snprintf(result.note, sizeof result.note, "the whole call, with the host's planning, is %.2f ms",
           median(whole, repeats));
  report(run, &result);
}

void bench_gpu_scatter(const bench_run *run) {
  static const struct {
    uint32_t plants, quads;
    double target;
  } cases[] = {{1000000, 71, 4}, {16000000, 283, 5}, {100000000, 707, 7}};
  void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
  void *entry = loader ? dlsym(loader, "vkGetInstanceProcAddr") : NULL;
  fol_gpu_def def = {0};
  memcpy(&def.get_instance_proc_addr, &entry, sizeof entry);
  for (size_t i = 0; i < FOL_COUNT_OF(cases); i++) {
    fol_mesh_def mesh = sample_mesh("hills", hills, cases[i].quads, 200);
    fol_world *world = build_mesh_world(&mesh, density_for(&mesh, cases[i].plants), NULL);
    fol_error error;
    fol_gpu *gpu = fol_gpu_create(world, &def, &error);
    if (!gpu) give_up(error.message);
    if (cases[i].plants > APPEND_HALF &&
        gpu->device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
      fprintf(stderr, "gpu-scatter: the largest case does not fit a software device\n");
    else
      compare(run, gpu, &mesh, cases[i].plants, cases[i].target);
    fol_gpu_destroy(gpu);
    fol_world_destroy(world);
    free_mesh(&mesh);
  }
}
