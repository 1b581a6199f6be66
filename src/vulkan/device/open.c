// Opening a Vulkan instance and its most capable device, with no window, or adopting an engine's.
#include "device/device.h"

#include "base/check.h"

enum { MAX_DEVICES = 32, MAX_FAMILIES = 32 };

bool fol_check(const fol_device *device, VkResult result, const char *what) {
  switch (result) {
  case VK_SUCCESS:
  case VK_INCOMPLETE: return true;
  case VK_ERROR_OUT_OF_HOST_MEMORY:
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return fol_fail(device->error, FOL_OUT_OF_MEMORY, NULL, "Vulkan could not %s: out of memory",
                    what);
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return fol_fail(device->error, FOL_SYSTEM, NULL,
                    "there is no Vulkan driver: install your GPU's, or Mesa's software one");
  case VK_ERROR_LAYER_NOT_PRESENT:
    return fol_fail(device->error, FOL_SYSTEM, NULL,
                    "the Vulkan validation layer is not installed");
  default:
    return fol_fail(device->error, FOL_SYSTEM, NULL, "Vulkan could not %s (VkResult %d)", what,
                    result);
  }
}

#define LOOK_UP(device, name)                                                                      \
  ((PFN_vk##name)(device)->def.get_instance_proc_addr((device)->instance, "vk" #name))

static VKAPI_ATTR VkBool32 VKAPI_CALL pass_on(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                              VkDebugUtilsMessageTypeFlagsEXT type,
                                              const VkDebugUtilsMessengerCallbackDataEXT *data,
                                              void *context) {
  (void)severity;
  (void)type;
  const fol_gpu_def *def = context;
  def->on_validation(def->context, data->pMessage);
  return VK_FALSE;
}

static void load_functions(fol_device *device) {
#define LOAD(name) device->vk.name = LOOK_UP(device, name);
  FOL_VULKAN_FUNCTIONS(LOAD)
#undef LOAD
}

static bool open_instance(fol_device *device) {
  uint32_t validate = device->def.on_validation != NULL;
  VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                               .pEngineName = "Foliage",
                                               .apiVersion = VK_API_VERSION_1_3},
      .enabledLayerCount = validate,
      .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
      .enabledExtensionCount = validate,
      .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME}};
  VkInstance instance = VK_NULL_HANDLE;
  if (!fol_check(device, LOOK_UP(device, CreateInstance)(&info, NULL, &instance), "start"))
    return false;
  device->instance = instance;
  load_functions(device);
  VkDebugUtilsMessengerCreateInfoEXT messenger = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = pass_on,
      .pUserData = &device->def};
  return !validate || fol_check(device,
                                LOOK_UP(device, CreateDebugUtilsMessengerEXT)(
                                    instance, &messenger, NULL, &device->messenger),
                                "report validation");
}

typedef struct features {
  VkPhysicalDeviceFeatures2 core;
  VkPhysicalDeviceVulkan12Features v12;
  VkPhysicalDeviceVulkan13Features v13;
} features;

static void chain(features *all) {
  *all = (features){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &all->v12},
                    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &all->v13},
                    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .pNext = NULL}};
}

// A fragment shader may read gl_PrimitiveID only with geometryShader.
#define NEEDED_FEATURES(X)                                                                         \
  X(core.features.geometryShader)                                                                  \
  X(core.features.drawIndirectFirstInstance)                                                       \
  X(core.features.fragmentStoresAndAtomics)                                                        \
  X(core.features.shaderInt64)                                                                     \
  X(v12.shaderBufferInt64Atomics)                                                                  \
  X(v12.bufferDeviceAddress)                                                                       \
  X(v12.scalarBlockLayout)                                                                         \
  X(v13.dynamicRendering)                                                                          \
  X(v13.synchronization2)

// 0 if the device will not do.
static int merit_of(const fol_device *device, VkPhysicalDevice physical, uint32_t *queue_family) {
  VkPhysicalDeviceProperties properties;
  device->vk.GetPhysicalDeviceProperties(physical, &properties);
  if (properties.apiVersion < VK_API_VERSION_1_3 || !properties.limits.timestampComputeAndGraphics)
    return 0;
  features has;
  chain(&has);
  device->vk.GetPhysicalDeviceFeatures2(physical, &has.core);
#define REQUIRE(feature) &&has.feature
  if (!(true NEEDED_FEATURES(REQUIRE))) return 0;
#undef REQUIRE
  VkQueueFamilyProperties families[MAX_FAMILIES];
  uint32_t count = MAX_FAMILIES;
  device->vk.GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
  const VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  for (*queue_family = 0; *queue_family < count; ++*queue_family)
    if ((families[*queue_family].queueFlags & wanted) == wanted)
      return 1 + (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) +
             (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
  return 0;
}

static bool choose_device(fol_device *device) {
  VkPhysicalDevice all[MAX_DEVICES];
  uint32_t count = MAX_DEVICES;
  if (device->vk.EnumeratePhysicalDevices(device->instance, &count, all) < 0) count = 0;
  int best = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t family = 0;
    int merit = merit_of(device, all[i], &family);
    if (merit <= best) continue;
    best = merit;
    device->physical = all[i];
    device->queue_family = family;
  }
  if (!best)
    return fol_fail(device->error, FOL_SYSTEM, NULL,
                    "none of the %u Vulkan devices has Vulkan 1.3 and the features that Foliage "
                    "needs: update the GPU's driver, or install Mesa's software one",
                    count);

  return true;
}

static bool create_device(fol_device *device) {
  features wanted;
  chain(&wanted);
#define ENABLE(feature) wanted.feature = VK_TRUE;
  NEEDED_FEATURES(ENABLE)
#undef ENABLE
  VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueFamilyIndex = device->queue_family,
                                   .queueCount = 1,
                                   .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .pNext = &wanted.core,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue};
  if (!fol_check(device, device->vk.CreateDevice(device->physical, &info, NULL, &device->device),
                 "open the device"))
    return false;
  device->vk.GetDeviceQueue(device->device, device->queue_family, 0, &device->queue);
  return true;
}

static bool create_commands(fol_device *device) {
  const fol_vulkan_functions *vk = &device->vk;
  VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  .queueFamilyIndex = device->queue_family};
  VkQueryPoolCreateInfo clock = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                 .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                 .queryCount = 2};
  VkResult result = vk->CreateCommandPool(device->device, &pool, NULL, &device->command_pool);
  VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandPool = device->command_pool,
                                          .commandBufferCount = 1};
  if (!result) result = vk->AllocateCommandBuffers(device->device, &commands, &device->commands);
  if (!result) result = vk->CreateQueryPool(device->device, &clock, NULL, &device->clock);
  return fol_check(device, result, "create a command buffer");
}

static bool adopt(fol_device *device, const fol_host_device *host) {
  if (!host->instance || !host->physical_device || !host->device)
    return fol_fail(device->error, FOL_INVALID, "host",
                    "host needs an instance, a physical_device and a device");
  if (!fol_check_range(device->error, "frames_in_flight", host->frames_in_flight, 1,
                       FOL_MAX_FRAMES_IN_FLIGHT))
    return false;
  device->frames_in_flight = host->frames_in_flight;
  device->instance = host->instance;
  device->physical = host->physical_device;
  device->device = host->device;
  load_functions(device);
  return true;
}

bool fol_open_device(fol_device *device, const fol_gpu_def *def) {
  if (!def || !def->get_instance_proc_addr)
    return fol_fail(device->error, FOL_INVALID, "get_instance_proc_addr",
                    "get_instance_proc_addr is null");
  device->def = *def;
  if (def->host ? !adopt(device, def->host)
                : !open_instance(device) || !choose_device(device) || !create_device(device) ||
                      !create_commands(device))
    return false;
  device->vk.GetPhysicalDeviceProperties(device->physical, &device->properties);
  device->vk.GetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
  device->plain_layout = fol_create_layout(device, VK_NULL_HANDLE);
  return device->plain_layout != VK_NULL_HANDLE;
}

void fol_close_device(fol_device *device) {
  const fol_vulkan_functions *vk = &device->vk;
  if (device->device) {
    for (size_t i = 0; i < FOL_MAX_FRAMES_IN_FLIGHT; i++)
      fol_free_submission(device, &device->submissions[i]);
    vk->DestroyPipelineLayout(device->device, device->plain_layout, NULL);
    if (device->frames_in_flight) return; // the rest is the host's
    vk->DestroyQueryPool(device->device, device->clock, NULL);
    vk->DestroyCommandPool(device->device, device->command_pool, NULL);
    vk->DestroyDevice(device->device, NULL);
  }
  if (device->messenger)
    LOOK_UP(device, DestroyDebugUtilsMessengerEXT)(device->instance, device->messenger, NULL);
  if (device->instance) vk->DestroyInstance(device->instance, NULL);
}
