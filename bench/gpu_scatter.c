// gpu-scatter: placing plants on a mesh that is already on the GPU, against the append baseline.
// Both are timed by the GPU's own clock, around everything that they record.
#include "append.h"

#include "bench.h"

#include <stdio.h>
#include <string.h>

enum { MOST_REPEATS = 31 };

// Resetting and reading the counter are left out of its time.
static double time_append(fol_device *device, const append *it) {
  const fol_vulkan_functions *vk = &device->vk;
  require(fol_begin_commands(device));
  vk->CmdFillBuffer(device->commands, it->counter.buffer, 0, 4, 0);
  require(fol_finish_commands(device, true) && fol_begin_commands(device));
  device->busy_ms = 0;
  record_append(device, it);
  require(fol_finish_commands(device, true));
  double milliseconds = device->busy_ms;
  require(fol_begin_commands(device));
  vk->CmdCopyBuffer(device->commands, it->counter.buffer, it->count.buffer, 1,
                    &(VkBufferCopy){.size = 4});
  require(fol_finish_commands(device, true) &&
          *(uint32_t *)it->count.mapped == it->pass.plant_count);
  return milliseconds;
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
  size_t repeats = is_software(gpu) ? 3 : MOST_REPEATS;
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
  result.limit_ms = time_device_filling(gpu, 16 * (uint64_t)plants);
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
  for (size_t i = 0; i < FOL_COUNT_OF(cases); i++) {
    fol_mesh_def mesh = sample_mesh("hills", hills, cases[i].quads, 200);
    fol_world *world = build_mesh_world(&mesh, density_for(&mesh, cases[i].plants), NULL);
    fol_gpu *gpu = open_gpu(world);
    if (cases[i].plants > APPEND_HALF && is_software(gpu))
      fprintf(stderr, "gpu-scatter: the largest case does not fit a software device\n");
    else
      compare(run, gpu, &mesh, cases[i].plants, cases[i].target);
    fol_gpu_destroy(gpu);
    fol_world_destroy(world);
    free_mesh(&mesh);
  }
}
