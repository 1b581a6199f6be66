// A Vulkan device that can draw to the window, and the little of its ceremony that we need.
#include "shell/gpu.h"

#include "editor/failure.h"

#include <stdlib.h>
#include <string.h>

enum { MOST = 32 }; // devices, queue families or extensions

bool check(VkResult result, const char *what, fol_error *error) {
  if (result >= 0) return true;
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
    return fail(error, "Vulkan could not %s: out of memory", what);
  return fail(error, "Vulkan could not %s (VkResult %d)", what, result);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT type,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                   void *context) {
  (void)severity, (void)type;
  ((gpu *)context)->complaints++;
  fprintf(stderr, "foliage: validation: %s\n", data->pMessage);
  return VK_FALSE;
}

#define LOOK_UP(it, name) ((PFN_##name)vkGetInstanceProcAddr((it)->host.instance, #name))

static bool open_instance(gpu *it, fol_error *error) {
  uint32_t count = 0;
  const char **needed = glfwGetRequiredInstanceExtensions(&count);
  if (!needed)
    return fail(error, "there is no Vulkan driver that can draw to a window: install your GPU's, "
                       "or Mesa's software one (mesa-vulkan-drivers on Debian)");
  const char *extensions[MOST], *setting = getenv("FOLIAGE_VALIDATE");
  memcpy(extensions, needed, count * sizeof *needed);
  extensions[count] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  uint32_t validate = setting && strcmp(setting, "1") == 0;
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .pApplicationName = "Foliage", .apiVersion = VK_API_VERSION_1_3};
  VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                               .pApplicationInfo = &application,
                               .enabledExtensionCount = count + validate,
                               .ppEnabledExtensionNames = extensions,
                               .enabledLayerCount = validate,
                               .ppEnabledLayerNames =
                                   (const char *[]){"VK_LAYER_KHRONOS_validation"}};
  if (!check(vkCreateInstance(&info, NULL, &it->host.instance), "start", error)) return false;
  VkDebugUtilsMessengerCreateInfoEXT listener = {
      VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT, .pUserData = it,
      .pfnUserCallback = on_complaint,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT};
  return !validate || check(LOOK_UP(it, vkCreateDebugUtilsMessengerEXT)(
                                it->host.instance, &listener, NULL, &it->messenger),
                            "listen to validation", error);
}

typedef struct features {
  VkPhysicalDeviceVulkan13Features v13;
  VkPhysicalDeviceVulkan12Features v12;
  VkPhysicalDeviceFeatures2 all;
} features;

// Leaves on just those that fol_host_device asks for. False if the device lacks any.
static bool find_features(VkPhysicalDevice device, features *on) {
  const features none = {{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = NULL},
                         {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &on->v13},
                         {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &on->v12}};
  VkPhysicalDeviceFeatures *core = &on->all.features;
  VkBool32 *needed[] = {&on->v12.bufferDeviceAddress,
                        &on->v12.scalarBlockLayout,
                        &on->v13.synchronization2,
                        &core->drawIndirectFirstInstance,
                        &on->v13.dynamicRendering,
                        &core->fragmentStoresAndAtomics,
                        &core->geometryShader,
                        &core->shaderInt64,
                        &on->v12.shaderBufferInt64Atomics,
                        NULL};
  *on = none;
  vkGetPhysicalDeviceFeatures2(device, &on->all);
  for (VkBool32 **each = needed; *each; each++)
    if (!**each) return false;
  *on = none;
  for (VkBool32 **each = needed; *each; each++) **each = VK_TRUE;
  return true;
}

// UINT32_MAX if no queue can draw, compute and present.
static uint32_t find_family(const gpu *it, VkPhysicalDevice device) {
  VkQueueFamilyProperties families[MOST];
  uint32_t count = MOST;
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
  for (uint32_t i = 0; i < count; i++) {
    VkBool32 presents = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(device, i, it->surface, &presents);
    if (presents && families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT &&
        families[i].queueFlags & VK_QUEUE_COMPUTE_BIT && families[i].timestampValidBits)
      return i;
  }
  return UINT32_MAX;
}

static int rank_of(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_CPU) return 0;
  return type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 2 : 1;
}

static bool pick_device(gpu *it, fol_error *error) {
  VkPhysicalDevice devices[MOST];
  uint32_t count = MOST;
  if (vkEnumeratePhysicalDevices(it->host.instance, &count, devices) < 0) count = 0;
  for (const VkPhysicalDevice *device = devices; device < devices + count; device++) {
    VkPhysicalDeviceProperties own;
    vkGetPhysicalDeviceProperties(*device, &own);
    uint32_t family = find_family(it, *device);
    if (own.apiVersion < VK_API_VERSION_1_3 || family == UINT32_MAX ||
        !find_features(*device, &(features){0}) ||
        (it->host.physical_device && rank_of(own.deviceType) <= rank_of(it->properties.deviceType)))
      continue;
    it->host.physical_device = *device;
    it->properties = own;
    it->family = family;
  }
  return it->host.physical_device ||
         fail(error,
              "none of the %u Vulkan devices can draw to this window with Vulkan 1.3: update the "
              "GPU's driver, or install Mesa's software one",
              count);
}

bool open_gpu(gpu *it, GLFWwindow *glfw, fol_error *error) {
  if (!open_instance(it, error) ||
      !check(glfwCreateWindowSurface(it->host.instance, glfw, NULL, &it->surface), "use the window",
             error) ||
      !pick_device(it, error))
    return false;
  features on;
  find_features(it->host.physical_device, &on);
  VkDeviceQueueCreateInfo queue = {
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, it->family, 1, &(float){1}};
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             &on.all,
                             0,
                             1,
                             &queue,
                             .enabledExtensionCount = 1,
                             .ppEnabledExtensionNames =
                                 (const char *[]){VK_KHR_SWAPCHAIN_EXTENSION_NAME}};
  if (!check(vkCreateDevice(it->host.physical_device, &info, NULL, &it->host.device),
             "open the device", error))
    return false;
  it->host.frames_in_flight = 1;
  vkGetDeviceQueue(it->host.device, it->family, 0, &it->queue);
  vkGetPhysicalDeviceMemoryProperties(it->host.physical_device, &it->memory);
  VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  return check(vkCreateFence(it->host.device, &fence, NULL, &it->fence), "create a fence", error);
}

void close_gpu(gpu *it) {
  if (it->host.device) {
    vkDestroyFence(it->host.device, it->fence, NULL);
    vkDestroyDevice(it->host.device, NULL);
  }
  if (it->surface) vkDestroySurfaceKHR(it->host.instance, it->surface, NULL);
  if (it->messenger)
    LOOK_UP(it, vkDestroyDebugUtilsMessengerEXT)(it->host.instance, it->messenger, NULL);
  if (it->host.instance) vkDestroyInstance(it->host.instance, NULL);
}

bool begin_commands(const gpu *it, recorder *own, fol_error *error) {
  VkDevice device = it->host.device;
  VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  .queueFamilyIndex = it->family};
  VkResult result = own->pool ? vkResetCommandPool(device, own->pool, 0)
                              : vkCreateCommandPool(device, &pool, NULL, &own->pool);
  VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                     own->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  if (!result && !own->commands) result = vkAllocateCommandBuffers(device, &one, &own->commands);
  VkCommandBufferBeginInfo once = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                   .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  if (!result) result = vkBeginCommandBuffer(own->commands, &once);
  return check(result, "begin commands", error);
}

void free_recorder(const gpu *it, recorder *own) {
  if (own->pool) vkDestroyCommandPool(it->host.device, own->pool, NULL);
  *own = (recorder){0};
}

bool await_fence(const gpu *it, fol_error *error) {
  const uint64_t nanoseconds = 10000000;
  VkResult result;
  while ((result = vkWaitForFences(it->host.device, 1, &it->fence, VK_TRUE, nanoseconds)) ==
         VK_TIMEOUT)
    glfwPollEvents();
  if (!result) result = vkResetFences(it->host.device, 1, &it->fence);
  return check(result, "finish drawing", error);
}

bool run_commands(const gpu *it, const recorder *own, fol_error *error) {
  barrier(own->commands, VK_NULL_HANDLE, 0, 0);
  VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                       .pCommandBuffers = &own->commands};
  VkResult result = vkEndCommandBuffer(own->commands);
  if (!result) result = vkQueueSubmit(it->queue, 1, &info, it->fence);
  return check(result, "submit commands", error) && await_fence(it, error);
}

// Of the types that will do, the host reads a cached one fastest.
static VkResult allocate(const gpu *it, VkMemoryRequirements needs, bool for_host,
                         VkDeviceMemory *memory) {
  VkMemoryPropertyFlags wanted =
      for_host ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                               UINT32_MAX};
  for (uint32_t type = 0; type < it->memory.memoryTypeCount; type++) {
    VkMemoryPropertyFlags has = it->memory.memoryTypes[type].propertyFlags;
    if (needs.memoryTypeBits >> type & 1 && (has & wanted) == wanted &&
        (info.memoryTypeIndex == UINT32_MAX ||
         (for_host && has & VK_MEMORY_PROPERTY_HOST_CACHED_BIT)))
      info.memoryTypeIndex = type;
  }
  return vkAllocateMemory(it->host.device, &info, NULL, memory);
}

bool fit_buffer(const gpu *it, buffer *own, VkDeviceSize size, bool for_host, fol_error *error) {
  if (own->size >= size) return true;
  free_buffer(it, own);
  VkDevice device = it->host.device;
  VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                             .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  VkMemoryRequirements needs;
  VkResult result = vkCreateBuffer(device, &info, NULL, &own->buffer);
  if (!result) {
    vkGetBufferMemoryRequirements(device, own->buffer, &needs);
    result = allocate(it, needs, for_host, &own->memory);
  }
  if (!result) result = vkBindBufferMemory(device, own->buffer, own->memory, 0);
  if (!result && for_host) result = vkMapMemory(device, own->memory, 0, size, 0, &own->mapped);
  if (!result) own->size = size;
  return check(result, "create a buffer", error);
}

bool fit_image(const gpu *it, image *own, uint32_t width, uint32_t height, fol_error *error) {
  if (own->width == width && own->height == height) return true;
  free_image(it, own);
  VkDevice device = it->host.device;
  VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = IMAGE_FORMAT,
                            .extent = {width, height, 1},
                            .mipLevels = 1,
                            .arrayLayers = 1,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT};
  VkMemoryRequirements needs;
  VkResult result = vkCreateImage(device, &info, NULL, &own->image);
  if (!result) {
    vkGetImageMemoryRequirements(device, own->image, &needs);
    result = allocate(it, needs, false, &own->memory);
  }
  if (!result) result = vkBindImageMemory(device, own->image, own->memory, 0);
  if (!result) *own = (image){own->image, own->memory, width, height};
  return check(result, "create an image", error);
}

void free_buffer(const gpu *it, buffer *own) {
  vkDestroyBuffer(it->host.device, own->buffer, NULL);
  vkFreeMemory(it->host.device, own->memory, NULL);
  *own = (buffer){0};
}

void free_image(const gpu *it, image *own) {
  vkDestroyImage(it->host.device, own->image, NULL);
  vkFreeMemory(it->host.device, own->memory, NULL);
  *own = (image){0};
}

void barrier(VkCommandBuffer commands, VkImage of, VkImageLayout from, VkImageLayout to) {
  const VkAccessFlags written = VK_ACCESS_MEMORY_WRITE_BIT,
                      any = written | VK_ACCESS_MEMORY_READ_BIT;
  VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, written, any};
  VkImageMemoryBarrier layout = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 NULL,
                                 written,
                                 any,
                                 from,
                                 to,
                                 VK_QUEUE_FAMILY_IGNORED,
                                 VK_QUEUE_FAMILY_IGNORED,
                                 of,
                                 {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       &memory, 0, NULL, of != VK_NULL_HANDLE, &layout);
}
