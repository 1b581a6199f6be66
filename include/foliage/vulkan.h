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
// scalarBlockLayout, synchronization2 and drawIndirectFirstInstance. Our renderer also needs
// dynamicRendering, fragmentStoresAndAtomics, geometryShader, shaderInt64 and
// shaderBufferInt64Atomics.
typedef struct fol_host_device {
  VkInstance instance;
  VkPhysicalDevice physical_device;
  VkDevice device;
  uint32_t frames_in_flight; // when a frame is recorded, the one this many before it has finished
} fol_host_device;

typedef struct fol_gpu_def {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr; // the library links no Vulkan loader
  // If set, we use this device and never touch a queue, so only the calls that record do work.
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
  uint64_t allocated_bytes; // all the Vulkan memory of this GPU and its renderers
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

typedef struct fol_renderer_def {
  const fol_look *looks; // a species without one is not drawn
  size_t look_count;
  const fol_ground_image *ground_images;
  size_t ground_image_count;
  // On a host's device, where the uploads are recorded. That counts as one of its frames.
  VkCommandBuffer commands;
} fol_renderer_def;

// Copies the models and images to the GPU. Destroy it before the GPU, once its frames are done.
fol_renderer *fol_renderer_create(fol_gpu *gpu, const fol_renderer_def *def, fol_error *error);
void fol_renderer_destroy(fol_renderer *renderer);

typedef enum fol_picture_output {
  FOL_OUTPUT_COLOR = 1,
  FOL_OUTPUT_DEPTH = 2,
  FOL_OUTPUT_IDS = 4, // of species and plants
  FOL_OUTPUT_MOTION = 8,
} fol_picture_output;

typedef enum fol_overlay {
  FOL_OVERLAY_NONE,
  FOL_OVERLAY_DENSITY, // of one species: blue for none, through green and yellow, to red for its
                       // own
  FOL_OVERLAY_SLOPE,   // the same colours from 0° to 60°, with a line every 10°
  FOL_OVERLAY_LEVELS,  // red, yellow, green and blue from the finest, and violet for the last
  FOL_OVERLAY_CELLS,   // a colour for the plants of each
} fol_overlay;

// Aids for an editor. All zeros is none.
typedef struct fol_guides {
  fol_overlay overlay;
  fol_species_id species;   // whose density
  const fol_camera *frozen; // if set, plants are culled and given their levels for this camera
  double ring_center[3];    // a ring over the ground and its plants
  float ring_radius, ring_color[3]; // metres, and linear
} fol_guides;

#define FOL_MEASURED (-1.0f)

typedef struct fol_picture_def {
  fol_camera camera;
  fol_sun sun;
  const fol_air *air; // null is still
  float exposure;     // multiplies the light; 1 suits a view in the open
  uint32_t width, height;
  uint32_t samples; // per pixel; each draws the scene once more, though not its shadows
  uint32_t outputs; // of fol_picture_output
  // Follows on from the renderer's last picture and is blended with it, so that 1 sample is smooth.
  bool moving;

  bool occlusion;        // ambient
  bool culling;          // to the view, and of what is hidden. It changes only the speed
  float detail;          // multiplies sizes on screen in the choice of level
  float shadow_distance; // 0 for none. Plants cast within their cull_distance too
  uint32_t shadow_size;  // texels each way, in each of four cascades
  // Triangles of up to about this many pixels are drawn in compute. 0 leaves all to the hardware,
  // and FOL_MEASURED has moving pictures find what is fastest on this device.
  float largest_compute_triangle;
  fol_guides guides;
} fol_picture_def;

// A still of 1280×720 at 8 samples, from eye height near the origin, under a south-east sun.
fol_picture_def fol_default_picture(void);

typedef enum fol_pass {
  FOL_PASS_PLACE,
  FOL_PASS_CULL,
  FOL_PASS_TERRAIN,
  FOL_PASS_SMALL_TRIANGLES,
  FOL_PASS_LARGE_TRIANGLES, // middling ones in compute, and the hardware's
  FOL_PASS_LATE_TRIANGLES,  // the depth pyramid, and those that the last picture hid
  FOL_PASS_TERRAIN_SHADOWS,
  FOL_PASS_SHADOWS,
  FOL_PASS_SHADE,
  FOL_PASS_BLEND,
  FOL_PASS_COUNT
} fol_pass;

// "place", "cull" and so on.
const char *fol_pass_name(fol_pass pass);

// Of the camera's view. A plant that is changing level counts in both.
typedef struct fol_picture_stats {
  uint64_t visible_plants; // that passed culling, each once
  uint64_t meshes, impostors, tufts;
  uint64_t blades; // at least
  uint64_t triangles;
  uint32_t draws; // one for each level of each model, when the hardware draws them all
  bool complete;  // false if a budget, or a recorded picture's lists, left plants out
  double pass_ms[FOL_PASS_COUNT]; // on the GPU
  double host_ms;                 // to record the commands
} fol_picture_stats;

// The renderer owns all of it until its next picture. What `outputs` leaves out is null. All but
// the colour is of one sample, which in a still is at the pixel's centre.
typedef struct fol_picture {
  fol_image image;
  const float *depths;     // metres along the camera's axis; the sky's is INFINITY
  const uint32_t *species; // the values of their ids; 0 where there is no plant
  const uint64_t *plants;
  const float *motions; // x and y: the pixels that what is seen has moved since the last picture
  fol_picture_stats stats;
} fol_picture;

// Draws the world as it now is, generating the cells near the camera that are new or changed.
bool fol_render(fol_renderer *renderer, const fol_picture_def *def, fol_picture *picture,
                fol_error *error);

// Valid for the frame that it was recorded in, and ready to copy from. Rows run from the top.
typedef struct fol_recorded_picture {
  VkBuffer colors;         // sRGB red, green, blue and alpha: a byte each
  VkBuffer depths;         // floats, if `outputs` has them
  fol_picture_stats stats; // of the picture frames_in_flight ago, since nothing waits for this one
} fol_recorded_picture;

// The same on a host's device, as one of its frames: see fol_gpu_record_frame(). It gives colour
// and depth only. If the plants in view more than double at once, some may be missing until the
// frames in flight have come round.
bool fol_record_picture(fol_renderer *renderer, VkCommandBuffer commands,
                        const fol_picture_def *def, fol_recorded_picture *picture,
                        fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
