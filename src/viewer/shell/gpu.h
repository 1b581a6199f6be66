// A Vulkan device that can draw to the window, and the little of its ceremony that we need.
#ifndef FOLIAGE_VIEWER_GPU_H
#define FOLIAGE_VIEWER_GPU_H

#include "foliage/vulkan.h"
#include "shell/window.h"

#include <stdatomic.h>

typedef struct gpu {
  fol_host_device host; // with one frame in flight: we wait for all that we submit
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  VkSurfaceKHR surface;
  uint32_t family;
  VkQueue queue;
  VkFence fence;
  VkDebugUtilsMessengerEXT messenger;
  atomic_uint complaints; // from the validation layer, which FOLIAGE_VALIDATE=1 turns on
} gpu;

// The device must not move. Close it even if opening fails.
bool open_gpu(gpu *it, GLFWwindow *glfw, fol_error *error);
void close_gpu(gpu *it);

// `what` completes "Vulkan could not".
bool check(VkResult result, const char *what, fol_error *error);

// A command buffer with a pool of its own, so that any one thread may record it. Starts zeroed.
typedef struct recorder {
  VkCommandPool pool;
  VkCommandBuffer commands;
} recorder;

bool begin_commands(const gpu *it, recorder *own, fol_error *error);
void free_recorder(const gpu *it, recorder *own);

// Submits them and waits, gathering the window's events meanwhile. For the main thread.
bool run_commands(const gpu *it, const recorder *own, fol_error *error);
bool await_fence(const gpu *it, fol_error *error);

// Each starts zeroed. Fitting one loses its contents if it must be made anew.
typedef struct buffer {
  VkBuffer buffer;
  VkDeviceMemory memory;
  VkDeviceSize size;
  void *mapped; // if the host reads it
} buffer;

typedef struct image {
  VkImage image;
  VkDeviceMemory memory;
  uint32_t width, height;
} image;

// It holds sRGB values, which are copied and blended as they are.
#define IMAGE_FORMAT VK_FORMAT_R8G8B8A8_UNORM

bool fit_buffer(const gpu *it, buffer *own, VkDeviceSize size, bool for_host, fol_error *error);
bool fit_image(const gpu *it, image *own, uint32_t width, uint32_t height, fol_error *error);
void free_buffer(const gpu *it, buffer *own);
void free_image(const gpu *it, image *own);

// Orders all that came before against all that follows, and changes the layout of any image.
void barrier(VkCommandBuffer commands, VkImage of, VkImageLayout from, VkImageLayout to);

#endif
