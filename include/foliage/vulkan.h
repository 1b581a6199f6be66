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

#define FOL_MAX_FRAMES_IN_FLIGHT 8u

// An engine's own Vulkan 1.3 device, created with the features bufferDeviceAddress,
// scalarBlockLayout, synchronization2 and drawIndirectFirstInstance.
typedef struct fol_host_device {
  VkInstance instance;
  VkPhysicalDevice physical_device;
  VkDevice device;
  uint32_t frames_in_flight; // when a frame is recorded, the one this many before it has finished
} fol_host_device;

typedef struct fol_gpu_def {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr; // the library links no Vulkan loader
  // If set, we use this device and never touch a queue, so only fol_gpu_record_frame() does work.
  const fol_host_device *host;
  // On a device of our own: if set, the Khronos validation layer is turned on and its warnings and
  // errors come here.
  void (*on_validation)(void *context, const char *message);
  void *context;
} fol_gpu_def;

// Without a host, opens the most capable device. The world must outlive the GPU. Destroy it only
// when its frames have finished.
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

// As fol_set_budget(), for the GPU's cells. Its lists of instances are not counted.
bool fol_gpu_set_budget(fol_gpu *gpu, fol_budget budget, fol_error *error);

typedef struct fol_gpu_stats {
  uint64_t resident_cells;
  uint64_t resident_slots;  // 16 bytes each: one for each candidate, placed or rejected
  uint64_t pool_bytes;      // set aside for slots, used or not
  uint64_t generated_cells; // by the latest load, frame or picture
  uint64_t missing_cells;   // in range, but over a budget
  double device_ms;         // that the GPU spent on the latest load or picture, by its own clock
} fol_gpu_stats;

fol_gpu_stats fol_gpu_get_stats(const fol_gpu *gpu);

// ---- An engine's own frame ----------------------------------------------------------------------

// Something that the engine draws for each plant of a species at one level, from its own buffers.
typedef struct fol_gpu_draw {
  fol_species_id species;
  uint32_t lod; // from 0, or FOL_IMPOSTOR
  uint32_t index_count, first_index;
  int32_t vertex_offset;
  uint32_t variant;
} fol_gpu_draw;

typedef struct fol_gpu_frame {
  VkCommandBuffer commands; // recording, outside a render pass, for the same queue every frame
  const fol_view *views;
  size_t view_count;
  // Only species that have a draw are placed. Of species that share a batch, as in fol_cull(), the
  // first draw of each index range takes all their plants, and the same range again takes none.
  const fol_gpu_draw *draws;
  size_t draw_count;
} fol_gpu_frame;

// Valid for the frame that it was recorded in: the buffers may be others in the next. Both may also
// be copied from.
typedef struct fol_gpu_draw_list {
  // Of fol_instance, indexed by the instance's number. Bind it at offset 0, as a vertex buffer at
  // the instance rate or as a storage buffer, or read it by its address.
  VkBuffer instances;
  VkDeviceAddress instance_address;
  VkBuffer commands; // a VkDrawIndexedIndirectCommand for each of the frame's draws, from offset 0
  bool complete;     // false if a budget left out cells
} fol_gpu_draw_list;

// Records placement of the cells that are new or changed, and culling, with the barriers that make
// the lists ready to draw. It changes the compute pipeline and the push constants, and waits for
// nothing. Submit the commands, in order, even if it fails. `lists` has one for each view.
bool fol_gpu_record_frame(fol_gpu *gpu, const fol_gpu_frame *frame, fol_gpu_draw_list *lists,
                          fol_error *error);

// ---- Rendering ---------------------------------------------------------------------------------

typedef struct fol_renderer fol_renderer;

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
