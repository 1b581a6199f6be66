// What an engine with Vulkan already has: a device, frames in flight, buffers and pipelines.
#include "vulkan_host.h"

#include "require.h"

#include <string.h>

#define VK(call) require((call) == VK_SUCCESS)

enum { MOST_OBJECTS = 64, COLOR = 0, DEPTH = 1 };

typedef struct target {
  VkFormat format;
  VkImageAspectFlags aspect;
  VkImage image;
  VkImageView view;
} target;

typedef struct frame_slot {
  VkCommandBuffer commands;
  VkFence fence;
  host_buffer pixels;
} frame_slot;

struct vulkan_host {
  host_def def;
  fol_host_device shared;
  VkDevice device;
  VkDebugUtilsMessengerEXT messenger;
  uint32_t family;
  VkQueue queue;
  VkCommandPool pool;
  VkPipelineLayout layout;
  target targets[2];
  frame_slot slots[HOST_FRAMES_IN_FLIGHT];
  uint64_t recorded, submitted, finished; // counts of frames
  VkDeviceMemory memories[MOST_OBJECTS];
  VkBuffer buffers[MOST_OBJECTS];
  VkPipeline pipelines[MOST_OBJECTS];
  size_t memory_count, buffer_count, pipeline_count;
};

// ---- The device ---------------------------------------------------------------------------------

#define EXTENSION(host, name) ((PFN_##name)vkGetInstanceProcAddr((host)->shared.instance, #name))

static VKAPI_ATTR VkBool32 VKAPI_CALL stop(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT type,
                                           const VkDebugUtilsMessengerCallbackDataEXT *data,
                                           void *context) {
  (void)severity, (void)type, (void)context;
  fprintf(stderr, "%s\n", data->pMessage);
  abort();
}

static void open_instance(vulkan_host *host) {
  const char *setting = getenv("FOLIAGE_VALIDATE");
  bool validate = !setting || strcmp(setting, "0") != 0;
  VkValidationFeatureEnableEXT hazards =
      VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                    .enabledValidationFeatureCount = 1,
                                    .pEnabledValidationFeatures = &hazards};
  VkInstanceCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
      .pNext = validate ? &checks : NULL,
      .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                               .apiVersion = VK_API_VERSION_1_3},
      .enabledLayerCount = validate ? 1 : 0,
      .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
      .enabledExtensionCount = validate ? 2 : 0,
      .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                                  VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME}};
  VkResult result = vkCreateInstance(&info, NULL, &host->shared.instance);
  require_or(result != VK_ERROR_LAYER_NOT_PRESENT,
             "install Vulkan's validation layer, or set FOLIAGE_VALIDATE=0");
  VK(result);
  if (!validate) return;
  VkDebugUtilsMessengerCreateInfoEXT listener = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .pfnUserCallback = stop,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT};
  VK(EXTENSION(host, vkCreateDebugUtilsMessengerEXT)(host->shared.instance, &listener, NULL,
                                                     &host->messenger));
}

// The first real GPU, or else a software one.
static VkPhysicalDevice choose_gpu(VkInstance instance) {
  VkPhysicalDevice gpus[MOST_OBJECTS];
  uint32_t count = MOST_OBJECTS;
  VK(vkEnumeratePhysicalDevices(instance, &count, gpus));
  require(count > 0);
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties gpu;
    vkGetPhysicalDeviceProperties(gpus[i], &gpu);
    if (gpu.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU && gpu.apiVersion >= VK_API_VERSION_1_3)
      return gpus[i];
  }
  return gpus[count - 1];
}

static uint32_t choose_family(VkPhysicalDevice gpu) {
  VkQueueFamilyProperties families[MOST_OBJECTS];
  uint32_t count = MOST_OBJECTS, family = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families);
  const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  while (family < count && (families[family].queueFlags & needed) != needed) family++;
  require(family < count);
  return family;
}

// fol_host_device says which of these features Foliage needs for what.
static void open_device(vulkan_host *host) {
  host->shared.physical_device = choose_gpu(host->shared.instance);
  host->family = choose_family(host->shared.physical_device);
  VkPhysicalDeviceVulkan13Features v13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                          .synchronization2 = true, .dynamicRendering = true};
  VkPhysicalDeviceVulkan12Features v12 = {
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13,
      .scalarBlockLayout = true, .bufferDeviceAddress = true, .shaderBufferInt64Atomics = true};
  VkPhysicalDeviceFeatures v10 = {.drawIndirectFirstInstance = true,
                                  .multiDrawIndirect = true,
                                  .geometryShader = true,
                                  .fragmentStoresAndAtomics = true,
                                  .shaderInt64 = true};
  VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = &v12,
                             .pEnabledFeatures = &v10, .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){
                                 VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                 .queueFamilyIndex = host->family, .queueCount = 1,
                                 .pQueuePriorities = &(float){1}}};
  VK(vkCreateDevice(host->shared.physical_device, &info, NULL, &host->device));
  vkGetDeviceQueue(host->device, host->family, 0, &host->queue);
  host->shared.device = host->device;
  host->shared.frames_in_flight = HOST_FRAMES_IN_FLIGHT;
}

const fol_host_device *host_device(const vulkan_host *host) { return &host->shared; }

// ---- Buffers, images and pipelines --------------------------------------------------------------

static VkDeviceMemory allocate_memory(vulkan_host *host, VkMemoryRequirements needs,
                                      VkMemoryPropertyFlags flags) {
  VkPhysicalDeviceMemoryProperties kinds;
  vkGetPhysicalDeviceMemoryProperties(host->shared.physical_device, &kinds);
  uint32_t kind = 0;
  for (; kind < kinds.memoryTypeCount; kind++)
    if (needs.memoryTypeBits >> kind & 1 && !(flags & ~kinds.memoryTypes[kind].propertyFlags))
      break;
  require(kind < kinds.memoryTypeCount && host->memory_count < MOST_OBJECTS);
  VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, kind};
  VK(vkAllocateMemory(host->device, &info, NULL, &host->memories[host->memory_count]));
  return host->memories[host->memory_count++];
}

host_buffer host_create_buffer(vulkan_host *host, size_t size, const void *contents) {
  VkBufferCreateInfo info = {
      VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
      .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  host_buffer result;
  VK(vkCreateBuffer(host->device, &info, NULL, &result.buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(host->device, result.buffer, &needs);
  VkDeviceMemory memory = allocate_memory(
      host, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  host->buffers[host->buffer_count++] = result.buffer;
  VK(vkBindBufferMemory(host->device, result.buffer, memory, 0));
  VK(vkMapMemory(host->device, memory, 0, VK_WHOLE_SIZE, 0, &result.data));
  if (contents) memcpy(result.data, contents, size);
  return result;
}

static target create_target(vulkan_host *host, VkFormat format, VkImageAspectFlags aspect,
                            VkImageUsageFlags usage) {
  target result = {.format = format, .aspect = aspect};
  VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                             .imageType = VK_IMAGE_TYPE_2D,
                             .format = format,
                             .extent = {host->def.width, host->def.height, 1},
                             .mipLevels = 1,
                             .arrayLayers = 1,
                             .samples = VK_SAMPLE_COUNT_1_BIT,
                             .usage = usage};
  VK(vkCreateImage(host->device, &image, NULL, &result.image));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(host->device, result.image, &needs);
  VK(vkBindImageMemory(host->device, result.image,
                       allocate_memory(host, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));
  VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = result.image,
                                .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                .subresourceRange = {aspect, 0, 1, 0, 1}};
  VK(vkCreateImageView(host->device, &view, NULL, &result.view));
  return result;
}

static VkPipelineShaderStageCreateInfo create_stage(vulkan_host *host, VkShaderStageFlagBits stage,
                                                    const uint32_t *code, size_t size) {
  VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size,
                                   code};
  VkPipelineShaderStageCreateInfo result = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                            .stage = stage, .pName = "main"};
  VK(vkCreateShaderModule(host->device, &info, NULL, &result.module));
  return result;
}

static const VkVertexInputBindingDescription bindings[] = {
    {0, sizeof(fol_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(fol_instance), VK_VERTEX_INPUT_RATE_INSTANCE}};

static const VkVertexInputAttributeDescription attributes[] = {
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(fol_vertex, position)},
    {1, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(fol_vertex, normal)},
    {2, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(fol_vertex, color)},
    {3, 1, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(fol_instance, position)},
    {4, 1, VK_FORMAT_R32G32_UINT, offsetof(fol_instance, lean)}};

#define STATE(Type, NAME, ...)                                                                     \
  &(VkPipeline##Type##CreateInfo) { VK_STRUCTURE_TYPE_PIPELINE_##NAME##_CREATE_INFO, __VA_ARGS__ }

VkPipeline host_create_pipeline(vulkan_host *host, host_pipeline_def def) {
  VkPipelineShaderStageCreateInfo stages[] = {
      create_stage(host, VK_SHADER_STAGE_VERTEX_BIT, def.vertex_code, def.vertex_size),
      create_stage(host, VK_SHADER_STAGE_FRAGMENT_BIT, def.fragment_code, def.fragment_size)};
  float width = (float)host->def.width, height = (float)host->def.height;
  VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .pNext = STATE(Rendering, RENDERING, .colorAttachmentCount = 1,
                     .pColorAttachmentFormats = &host->targets[COLOR].format,
                     .depthAttachmentFormat = host->targets[DEPTH].format),
      .stageCount = 2,
      .pStages = stages,
      .pVertexInputState =
          STATE(VertexInputState, VERTEX_INPUT_STATE, NULL, 0, 2, bindings, 5, attributes),
      .pInputAssemblyState =
          STATE(InputAssemblyState, INPUT_ASSEMBLY_STATE, .topology = def.topology),
      .pViewportState =
          STATE(ViewportState, VIEWPORT_STATE, .viewportCount = 1, .scissorCount = 1,
                .pViewports = &(VkViewport){0, height, width, -height, 0, 1},
                .pScissors = &(VkRect2D){.extent = {host->def.width, host->def.height}}),
      .pRasterizationState = STATE(RasterizationState, RASTERIZATION_STATE, .lineWidth = 1),
      .pMultisampleState =
          STATE(MultisampleState, MULTISAMPLE_STATE, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT),
      .pDepthStencilState = STATE(DepthStencilState, DEPTH_STENCIL_STATE, .depthTestEnable = true,
                                  .depthWriteEnable = true, .depthCompareOp = VK_COMPARE_OP_LESS),
      .pColorBlendState =
          STATE(ColorBlendState, COLOR_BLEND_STATE, .attachmentCount = 1,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}),
      .layout = host->layout};
  require(host->pipeline_count < MOST_OBJECTS);
  VkPipeline *pipeline = &host->pipelines[host->pipeline_count++];
  VK(vkCreateGraphicsPipelines(host->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
  for (int i = 0; i < 2; i++) vkDestroyShaderModule(host->device, stages[i].module, NULL);
  return *pipeline;
}

// ---- Frames -------------------------------------------------------------------------------------

static void create_slots(vulkan_host *host) {
  VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, host->family};
  VK(vkCreateCommandPool(host->device, &pool, NULL, &host->pool));
  VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                     .commandPool = host->pool, .commandBufferCount = 1};
  VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  size_t size = (size_t)host->def.width * host->def.height * (host->def.float_pixels ? 16 : 4);
  for (frame_slot *slot = host->slots; slot < host->slots + HOST_FRAMES_IN_FLIGHT; slot++) {
    VK(vkAllocateCommandBuffers(host->device, &one, &slot->commands));
    VK(vkCreateFence(host->device, &fence, NULL, &slot->fence));
    slot->pixels = host_create_buffer(host, size, NULL);
  }
}

static frame_slot *slot_of(vulkan_host *host, uint64_t frame) {
  return &host->slots[frame % HOST_FRAMES_IN_FLIGHT];
}

static void submit_through(vulkan_host *host, uint64_t frame) {
  for (; host->submitted <= frame; host->submitted++) {
    frame_slot *slot = slot_of(host, host->submitted);
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &slot->commands};
    VK(vkQueueSubmit(host->queue, 1, &info, slot->fence));
  }
}

void *host_wait(vulkan_host *host, uint64_t frame) {
  require(frame < host->recorded);
  submit_through(host, frame);
  for (; host->finished <= frame; host->finished++) {
    VkFence *fence = &slot_of(host, host->finished)->fence;
    VK(vkWaitForFences(host->device, 1, fence, true, UINT64_MAX));
    VK(vkResetFences(host->device, 1, fence));
  }
  return slot_of(host, frame)->pixels.data;
}

void host_wait_all(vulkan_host *host) {
  if (host->recorded) host_wait(host, host->recorded - 1);
}

VkCommandBuffer host_begin_frame(vulkan_host *host) {
  if (host->recorded >= HOST_FRAMES_IN_FLIGHT)
    host_wait(host, host->recorded - HOST_FRAMES_IN_FLIGHT);
  VkCommandBuffer commands = slot_of(host, host->recorded)->commands;
  VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VK(vkBeginCommandBuffer(commands, &info));
  return commands;
}

// For this image only, so that no barrier of the host's hides one that Foliage lacks.
static void change_layout(VkCommandBuffer commands, const target *image, VkImageLayout from,
                          VkImageLayout to) {
  const VkPipelineStageFlags stages =
      VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
      VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask =
                                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                  .oldLayout = from,
                                  .newLayout = to,
                                  .image = image->image,
                                  .subresourceRange = {image->aspect, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, stages, stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void host_begin_pass(vulkan_host *host, VkPipeline pipeline, const float view_projection[16]) {
  VkCommandBuffer commands = slot_of(host, host->recorded)->commands;
  VkRenderingAttachmentInfo attachments[2];
  for (int i = COLOR; i <= DEPTH; i++) {
    change_layout(commands, &host->targets[i], VK_IMAGE_LAYOUT_UNDEFINED,
                  VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    attachments[i] = (VkRenderingAttachmentInfo){
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = host->targets[i].view,
        .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
  }
  attachments[DEPTH].clearValue.depthStencil.depth = 1;
  VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                          .renderArea.extent = {host->def.width, host->def.height},
                          .layerCount = 1,
                          .colorAttachmentCount = 1,
                          .pColorAttachments = &attachments[COLOR],
                          .pDepthAttachment = &attachments[DEPTH]};
  vkCmdBeginRendering(commands, &pass);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  vkCmdPushConstants(commands, host->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(float[16]),
                     view_projection);
}

void host_end_pass(vulkan_host *host) {
  frame_slot *slot = slot_of(host, host->recorded);
  vkCmdEndRendering(slot->commands);
  change_layout(slot->commands, &host->targets[COLOR], VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                           .imageExtent = {host->def.width, host->def.height, 1}};
  vkCmdCopyImageToBuffer(slot->commands, host->targets[COLOR].image,
                         VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, slot->pixels.buffer, 1, &all);
}

static void await_writes(VkCommandBuffer commands, VkPipelineStageFlags from,
                         VkPipelineStageFlags to, VkAccessFlags access) {
  VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                             access};
  vkCmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void host_copy(vulkan_host *host, VkBuffer from, host_buffer to, size_t size) {
  VkCommandBuffer commands = slot_of(host, host->recorded)->commands;
  await_writes(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
               VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT);
  vkCmdCopyBuffer(commands, from, to.buffer, 1, &(VkBufferCopy){.size = size});
}

uint64_t host_end_frame(vulkan_host *host) {
  VkCommandBuffer commands = slot_of(host, host->recorded)->commands;
  await_writes(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
               VK_ACCESS_HOST_READ_BIT);
  VK(vkEndCommandBuffer(commands));
  if (!host->def.late) submit_through(host, host->recorded);
  return host->recorded++;
}

// ---- Opening and closing ------------------------------------------------------------------------

vulkan_host *host_open(host_def def) {
  vulkan_host *host = calloc(1, sizeof *host);
  require(host);
  host->def = def;
  open_instance(host);
  open_device(host);
  create_slots(host);
  host->targets[COLOR] = create_target(
      host, def.float_pixels ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R8G8B8A8_SRGB,
      VK_IMAGE_ASPECT_COLOR_BIT,
      VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  host->targets[DEPTH] = create_target(host, VK_FORMAT_D32_SFLOAT, VK_IMAGE_ASPECT_DEPTH_BIT,
                                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  VkPushConstantRange matrix = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(float[16])};
  VK(vkCreatePipelineLayout(
      host->device,
      STATE(Layout, LAYOUT, .pushConstantRangeCount = 1, .pPushConstantRanges = &matrix), NULL,
      &host->layout));
  return host;
}

void host_close(vulkan_host *host) {
  host_wait_all(host);
  VkDevice device = host->device;
  while (host->pipeline_count)
    vkDestroyPipeline(device, host->pipelines[--host->pipeline_count], NULL);
  while (host->buffer_count) vkDestroyBuffer(device, host->buffers[--host->buffer_count], NULL);
  for (int i = COLOR; i <= DEPTH; i++) {
    vkDestroyImageView(device, host->targets[i].view, NULL);
    vkDestroyImage(device, host->targets[i].image, NULL);
  }
  while (host->memory_count) vkFreeMemory(device, host->memories[--host->memory_count], NULL);
  for (int i = 0; i < HOST_FRAMES_IN_FLIGHT; i++)
    vkDestroyFence(device, host->slots[i].fence, NULL);
  vkDestroyPipelineLayout(device, host->layout, NULL);
  vkDestroyCommandPool(device, host->pool, NULL);
  vkDestroyDevice(device, NULL);
  if (host->messenger)
    EXTENSION(host, vkDestroyDebugUtilsMessengerEXT)(host->shared.instance, host->messenger, NULL);
  vkDestroyInstance(host->shared.instance, NULL);
  free(host);
}
