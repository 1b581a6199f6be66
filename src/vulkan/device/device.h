// A Vulkan device, and the few helpers that hold Vulkan's ceremony: memory, commands, pipelines.
// Each that can fail returns false or a null handle, and fills device->error.
#ifndef FOLIAGE_DEVICE_DEVICE_H
#define FOLIAGE_DEVICE_DEVICE_H

#include "base/array.h"
#include "base/error.h"
#include "base/memory.h"
#include "device/functions.h"
#include "foliage/vulkan.h"

#define FOL_MAX_GROUPS 65535u                  // along one axis of a dispatch
#define FOL_MAX_BUFFER ((VkDeviceSize)1 << 31) // drivers may index a buffer with 32-bit offsets

typedef enum fol_memory_use {
  FOL_ON_DEVICE,
  FOL_FOR_STAGING,  // the host writes it, and a copy reads it once
  FOL_FOR_SHADERS,  // the host writes it, and shaders read it
  FOL_FOR_READBACK, // the device writes it, and the host reads it
} fol_memory_use;

typedef struct fol_buffer {
  VkBuffer buffer;
  VkDeviceMemory memory;
  VkDeviceAddress address;
  VkDeviceSize size;
  void *mapped; // null on the device
} fol_buffer;

typedef struct fol_texture {
  VkImage image;
  VkImageView view;
  VkDeviceMemory memory;
  VkDeviceSize size;
  VkImageAspectFlags aspect;
} fol_texture;

// Memory that the commands being recorded may read, and that is free again when they are done.
typedef struct fol_scratch {
  void *mapped;
  VkDeviceAddress address;
  VkBuffer buffer;
  VkDeviceSize offset;
} fol_scratch;

// What one submission of commands holds on to.
typedef struct fol_submission {
  fol_buffer arena;
  VkDeviceSize arena_used;
  FOL_ARRAY(fol_buffer) retired;
} fol_submission;

typedef struct fol_device {
  fol_vulkan_functions vk;
  fol_gpu_def def;
  fol_error *error; // of the public call in progress
  fol_memory *host_memory;
  uint32_t frames_in_flight; // 0 unless the device is an engine's
  VkInstance instance;
  VkDebugUtilsMessengerEXT messenger;
  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  VkDevice device;
  uint32_t queue_family;
  VkQueue queue;
  VkCommandPool command_pool;
  VkCommandBuffer commands;
  VkQueryPool clock;
  VkPipelineLayout plain_layout; // push constants alone
  fol_submission submissions[FOL_MAX_FRAMES_IN_FLIGHT];
  uint32_t submission; // the one being recorded
  uint64_t held_bytes; // of buffers and textures
  double busy_ms;      // adds up over submissions
} fol_device;

// On failure, fol_close_device() still frees what was made.
bool fol_open_device(fol_device *device, const fol_gpu_def *def);
void fol_close_device(fol_device *device);

// `what` finishes the sentence "Vulkan could not …".
bool fol_check(const fol_device *device, VkResult result, const char *what);

// ---- Memory. Destroying takes one that is zeroed, and leaves it so.

bool fol_create_buffer(fol_device *device, VkDeviceSize size, fol_memory_use use,
                       fol_buffer *buffer);
void fol_destroy_buffer(fol_device *device, fol_buffer *buffer);

// Destroys the buffer once the commands being recorded are done.
bool fol_retire_buffer(fol_device *device, fol_buffer *buffer);

// Replaces a buffer that is too small, without its contents.
bool fol_fit_buffer(fol_device *device, VkDeviceSize size, fol_memory_use use, fol_buffer *buffer);

// Aligned to 16 bytes. `data` may be null, to be written through scratch->mapped instead.
bool fol_take_scratch(fol_device *device, const void *data, size_t size, fol_scratch *scratch);
bool fol_take_staging(fol_device *device, size_t size, fol_scratch *staging);

// Once its commands are done: frees what was retired, and takes back its scratch.
void fol_recycle_submission(fol_device *device, fol_submission *submission);
void fol_free_submission(fol_device *device, fol_submission *submission);

// Records a copy into a new buffer on the device.
bool fol_upload_buffer(fol_device *device, const void *data, size_t size, fol_buffer *buffer);

bool fol_create_texture(fol_device *device, VkFormat format, VkExtent2D size, uint32_t layers,
                        uint32_t levels, VkImageUsageFlags usage, fol_texture *texture);
void fol_destroy_texture(fol_device *device, fol_texture *texture);

// ---- Commands

// Records into an engine's command buffer from here on.
bool fol_join_commands(fol_device *device, VkCommandBuffer commands);

// Starts our own.
bool fol_begin_commands(fol_device *device);

// Runs what was recorded and waits for it. If not `recorded`, only cleans up, and returns false.
bool fol_finish_commands(fol_device *device, bool recorded);

// Everything after it sees what everything before it wrote.
void fol_barrier(const fol_device *device);
void fol_change_layout(const fol_device *device, const fol_texture *texture, VkImageLayout from,
                       VkImageLayout to);

void fol_push_constants(const fol_device *device, VkPipelineLayout layout, const void *data,
                        uint32_t size);

// ---- Pipelines

typedef struct fol_shader {
  const uint32_t *code;
  size_t size; // bytes
} fol_shader;

#define FOL_SHADER(array) ((fol_shader){array, sizeof(array)})

// Both sides of its triangles are drawn.
typedef struct fol_drawing_def {
  fol_shader vertex, fragment;
  uint32_t variant;
  // Either may be undefined. Depth is reversed: nearer is greater.
  VkFormat color, depth;
} fol_drawing_def;

// `set` may be null. `variant` is the value of specialisation constant 0.
VkPipelineLayout fol_create_layout(fol_device *device, VkDescriptorSetLayout set);
VkPipeline fol_create_compute(fol_device *device, VkPipelineLayout layout, fol_shader shader,
                              uint32_t variant);
VkPipeline fol_create_drawing(fol_device *device, VkPipelineLayout layout,
                              const fol_drawing_def *def);

static inline uint32_t fol_groups_for(uint64_t count, uint32_t size) {
  return (uint32_t)((count + size - 1) / size);
}

#endif
