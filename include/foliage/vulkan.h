// Placement, culling and rendering on a Vulkan 1.3 device.
//
// A call that fails returns false or null and fills `error`, which must not be null.
// Use a GPU, its renderers and its world from one thread at a time.
#ifndef FOLIAGE_VULKAN_H
#define FOLIAGE_VULKAN_H

#include "foliage/foliage.h"

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MAX_PICTURE_SIZE 8192u // pixels each way
#define FOL_MAX_SAMPLES_PER_PIXEL 256u

// ---- The device --------------------------------------------------------------------------------

typedef struct fol_gpu fol_gpu;

typedef struct fol_gpu_def {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr; // the library links no Vulkan loader
  // If set, the Khronos validation layer is turned on and its warnings and errors come here.
  void (*on_validation)(void *context, const char *message);
  void *context;
} fol_gpu_def;

// Opens the most capable device. The world must outlive the GPU.
fol_gpu *fol_gpu_create(fol_world *world, const fol_gpu_def *def, fol_error *error);
void fol_gpu_destroy(fol_gpu *gpu);

const char *fol_gpu_name(const fol_gpu *gpu);

// ---- Placement ---------------------------------------------------------------------------------

// As fol_scatter(), with the same plants in the same order, but placed by the GPU.
bool fol_gpu_scatter(fol_gpu *gpu, const fol_scatter_def *def, fol_report *report,
                     fol_error *error);

// As fol_load_region(), into the GPU's memory. Returns when the plants are there, and
// fol_gpu_scatter() then reads them.
bool fol_gpu_load_region(fol_gpu *gpu, fol_region region, fol_error *error);

typedef struct fol_gpu_stats {
  uint64_t resident_cells;
  uint64_t resident_slots;  // 16 bytes each: one for each candidate, placed or rejected
  uint64_t generated_cells; // by the latest load or picture
  double device_ms;         // that the GPU spent on the latest load or picture, by its own clock
} fol_gpu_stats;

fol_gpu_stats fol_gpu_get_stats(const fol_gpu *gpu);

// ---- Rendering ---------------------------------------------------------------------------------

typedef struct fol_renderer fol_renderer;

// Species that point to one model share its draws.
typedef struct fol_look {
  fol_species_id species;
  const fol_model *model;
} fol_look;

// Copies the models to the GPU. A species without a look is not drawn. Destroy it before the GPU.
fol_renderer *fol_renderer_create(fol_gpu *gpu, const fol_look *looks, size_t look_count,
                                  fol_error *error);
void fol_renderer_destroy(fol_renderer *renderer);

typedef struct fol_picture_def {
  fol_camera camera;
  fol_sun sun;
  uint32_t width, height;
  uint32_t samples; // per pixel, for smooth edges; each draws the scene once more
} fol_picture_def;

// 1280×720 at 4 samples, from eye height near the origin, under a south-east sun.
fol_picture_def fol_default_picture(void);

typedef struct fol_picture {
  fol_image image;         // the renderer owns it until the next fol_render()
  uint64_t visible_plants; // that passed culling
  uint32_t draws;          // indirect draws of plants for each sample: one per mesh and material
} fol_picture;

// Draws the world as it now is, generating the cells near the camera that are new or changed.
bool fol_render(fol_renderer *renderer, const fol_picture_def *def, fol_picture *picture,
                fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
