// A GPU for a test.
#include "vulkan/gpus.h"

static void stop_on_message(void *context, const char *message) {
  (void)context;
  print_error("%s\n", message);
  abort();
}

fol_gpu *open_gpu(fol_world *world) {
  const char *validate = getenv("FOLIAGE_VALIDATE");
  fol_gpu_def def = {.get_instance_proc_addr = vkGetInstanceProcAddr};
  if (!validate || strcmp(validate, "0") != 0) def.on_validation = stop_on_message;
  fol_gpu *gpu = NULL;
  assert_done(gpu = fol_gpu_create(world, &def, &error));
  return gpu;
}

void close_gpu(fol_gpu *gpu, fol_world *world) {
  fol_gpu_destroy(gpu);
  fol_world_destroy(world);
}
