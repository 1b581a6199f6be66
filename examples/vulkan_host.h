// What an engine with Vulkan already has: a device, frames in flight, buffers and pipelines. It has
// no window, so each frame's picture is copied back to memory.
//
// It runs under the validation layer, with synchronization checked, unless FOLIAGE_VALIDATE is 0.
// Any message from the layer, and any call that fails, ends the program.
#ifndef EXAMPLES_VULKAN_HOST_H
#define EXAMPLES_VULKAN_HOST_H

#include <foliage/vulkan.h>

enum { HOST_FRAMES_IN_FLIGHT = 3 };

typedef struct vulkan_host vulkan_host;

typedef struct host_def {
  uint32_t width, height;
  bool float_pixels; // four floats to a pixel, in place of four bytes of sRGB
  // Holds each frame back until it is waited for: the slowest GPU that there could be.
  bool late;
} host_def;

vulkan_host *host_open(host_def def);

// Waits for every frame, and destroys every buffer and pipeline that the host made.
void host_close(vulkan_host *host);

// For fol_gpu_def.
const fol_host_device *host_device(const vulkan_host *host);

// ---- Buffers and pipelines ----------------------------------------------------------------------

// Mapped and coherent; for vertices, indices, storage and copies.
typedef struct host_buffer {
  VkBuffer buffer;
  void *data;
} host_buffer;

// `contents` may be null.
host_buffer host_create_buffer(vulkan_host *host, size_t size, const void *contents);

// The vertex shader has a 4×4 matrix of push constants, and these inputs:
//   binding 0, fol_vertex:    position, normal and colour at locations 0, 1 and 2
//   binding 1, fol_instance:  four floats at location 3, two unsigned integers at location 4
typedef struct host_pipeline_def {
  const uint32_t *vertex_code, *fragment_code;
  size_t vertex_size, fragment_size; // bytes
  VkPrimitiveTopology topology;
} host_pipeline_def;

VkPipeline host_create_pipeline(vulkan_host *host, host_pipeline_def def);

// ---- Frames -------------------------------------------------------------------------------------

// Waits for the frame HOST_FRAMES_IN_FLIGHT before this one. The commands are outside any pass.
VkCommandBuffer host_begin_frame(vulkan_host *host);

// Clears the picture to zeros, and binds the pipeline. Y is up in clip space, and near is depth 0.
void host_begin_pass(vulkan_host *host, VkPipeline pipeline, const float view_projection[16]);
void host_end_pass(vulkan_host *host);

// Outside a pass. Copies what the commands so far have written, to be read once the frame is over.
void host_copy(vulkan_host *host, VkBuffer from, host_buffer to, size_t size);

// Returns the frame's number, from 0.
uint64_t host_end_frame(vulkan_host *host);

// Waits for a frame and those before it. Returns its pixels, top row first, which last until the
// frame HOST_FRAMES_IN_FLIGHT after it begins.
void *host_wait(vulkan_host *host, uint64_t frame);

void host_wait_all(vulkan_host *host);

#endif
