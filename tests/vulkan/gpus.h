// A GPU for a test, under the validation layer unless FOLIAGE_VALIDATE is 0.
#ifndef TESTS_VULKAN_GPUS_H
#define TESTS_VULKAN_GPUS_H

#include "foliage/vulkan.h"
#include "support/random_rules.h"

// Any message from the layer ends the program.
fol_gpu *open_gpu(fol_world *world);

// Ends the GPU and its world.
void close_gpu(fol_gpu *gpu, fol_world *world);

#define assert_done(call)                                                                          \
  do {                                                                                             \
    fol_error error;                                                                               \
    if (!(call)) fail_msg("%s", error.message);                                                    \
  } while (0)

#endif
