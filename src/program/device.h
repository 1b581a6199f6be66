// The GPU, through a Vulkan loader that is looked for only when a command needs it.
#ifndef FOLIAGE_PROGRAM_DEVICE_H
#define FOLIAGE_PROGRAM_DEVICE_H

#include "foliage/vulkan.h"

#include <stdatomic.h>

typedef struct device {
  fol_gpu *gpu;
  atomic_uint complaints; // from the validation layer, which FOLIAGE_VALIDATE=1 turns on
} device;

// Explains a failure on standard error. The device must not move until it is closed.
bool open_device(device *opened, fol_world *world);

// False if the validation layer complained.
bool close_device(device *opened);

#endif
