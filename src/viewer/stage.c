// A loaded scene with all that draws it, and loading one on a thread of its own.
#include "stage.h"

#include "editor/failure.h"
#include "editor/watch.h"

#include <math.h>
#include <string.h>

void free_stage(const gpu *device, stage *it) {
  fol_renderer_destroy(it->renderer);
  fol_gpu_destroy(it->gpu);
  free_recorder(device, &it->uploads);
  free_palette(&it->palette);
  fol_scene_destroy(it->scene);
  *it = (stage){0};
}

// The limits on memory keep a slip of a slider from taking all that the machine has, or from giving
// a processor more plants than it can cull in a second or so.
bool budget_stage(const gpu *device, const stage *it, bool whole, fol_error *error) {
  bool slow = device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  uint64_t largest = 0, most = slow && !whole ? 96ull << 20 : 4ull << 30;
  for (uint32_t i = 0; i < device->memory.memoryHeapCount; i++) {
    VkMemoryHeap heap = device->memory.memoryHeaps[i];
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && heap.size > largest) largest = heap.size;
  }
  fol_budget budget = {largest / 3 < most ? largest / 3 : most, slow ? 2u << 20 : 64u << 20};
  if (whole) budget.work = FOL_UNLIMITED;
  return fol_gpu_set_budget(it->gpu, budget, error);
}

bool find_home(const view_call *call, fol_scene *scene, fol_camera *camera, fol_error *error) {
  const double *eye = isnan(call->eye[0]) ? NULL : call->eye;
  const double *look_at = isnan(call->look_at[0]) ? NULL : call->look_at;
  return (!eye && !look_at && fol_scene_path(scene, 0, camera)) ||
         fol_scene_camera(scene, eye, look_at, camera, error);
}

static bool read_scene(loader *it, fol_renderer_def *models, fol_error *error) {
  fol_world_def def = fol_default_world();
  if (it->call->all.threads) def.max_threads = it->call->all.threads;
  if (!fol_scene_try_load(it->call->all.input, &def, &it->made.scene, error)) return false;
  fol_scene *scene = it->made.scene;
  fol_world *world = fol_scene_world(scene);
  if (!fol_scene_load_models(scene, error) ||
      !fol_scene_ground_images(scene, &models->ground_images, &models->ground_image_count, error))
    return false;
  if (it->older) fol_scene_take_levels(scene, it->older);
  return (it->older || find_home(it->call, scene, &it->home, error)) &&
         fol_scene_looks(scene, &models->looks, &models->look_count, error) &&
         (fol_set_density_scale(world, it->call->all.density_scale) ||
          fail_as_world(world, error)) &&
         (make_palette(&it->made.palette, scene) || fail(error, "out of memory"));
}

static bool set_stage(loader *it, fol_error *error) {
  stage *made = &it->made;
  fol_renderer_def models = {0};
  if (!read_scene(it, &models, error)) return false;
  fol_gpu_def def = {vkGetInstanceProcAddr, .host = &it->device->host};
  made->gpu = fol_gpu_create(made->palette.world, &def, error);
  if (!made->gpu || !budget_stage(it->device, made, false, error) ||
      !begin_commands(it->device, &made->uploads, error))
    return false;
  models.commands = made->uploads.commands;
  made->renderer = fol_renderer_create(made->gpu, &models, error);
  return made->renderer != NULL;
}

static void *load(void *context) {
  loader *it = context;
  it->ok = set_stage(it, &it->error);
  it->done = true;
  glfwPostEmptyEvent();
  return NULL;
}

bool start_loading(loader *it, const view_call *call, const gpu *device, fol_scene *older,
                   fol_error *error) {
  *it = (loader){call, device, older, .began = get_file_time()};
  int cause = pthread_create(&it->thread, NULL, load, it);
  it->busy = cause == 0;
  return it->busy || fail(error, "cannot start a thread to load the scene: %s", strerror(cause));
}

void finish_loading(loader *it) {
  if (it->busy) pthread_join(it->thread, NULL);
  it->busy = false;
}
