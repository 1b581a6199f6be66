// The GPU, through a Vulkan loader that is looked for only when a command needs it.
#include "device.h"

#include "commands.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_validation(void *context, const char *message) {
  device *opened = context;
  opened->complaints++;
  fprintf(stderr, "foliage: validation: %s\n", message);
}

bool open_device(device *opened, fol_world *world) {
  *opened = (device){0};
  // Never closed: drivers leave threads and exit handlers behind them.
  void *loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  void *entry = loader ? dlsym(loader, "vkGetInstanceProcAddr") : NULL;
  if (!entry) {
    fprintf(stderr,
            "foliage: this needs Vulkan, which is not installed (%s).\n"
            "On Debian, install libvulkan1 and a driver: mesa-vulkan-drivers needs no GPU.\n",
            dlerror());
    return false;
  }
  fol_gpu_def def = {.context = opened};
  // ISO C has no cast from an object's pointer to a function's.
  memcpy(&def.get_instance_proc_addr, &entry, sizeof entry);
  const char *validate = getenv("FOLIAGE_VALIDATE");
  if (validate && strcmp(validate, "1") == 0) def.on_validation = print_validation;
  fol_error error;
  opened->gpu = fol_gpu_create(world, &def, &error);
  return opened->gpu || complain(&error);
}

bool close_device(device *opened) {
  fol_gpu_destroy(opened->gpu);
  opened->gpu = NULL;
  return opened->complaints == 0;
}
