// Buffers, images, and the scratch memory of a submission.
#include "device/device.h"

#include "base/maths.h"

#include <string.h>

enum { SMALLEST_ARENA = 1 << 20 };

#define HOST_MEMORY (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)

// Tries each type of memory that has the preferred properties, then each that will do.
static VkResult allocate(const fol_device *device, VkMemoryRequirements needs, fol_memory_use use,
                         VkDeviceMemory *memory) {
  static const VkMemoryPropertyFlags choices[][2] = {
      [FOL_ON_DEVICE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
      [FOL_FOR_STAGING] = {HOST_MEMORY, HOST_MEMORY},
      [FOL_FOR_SHADERS] = {HOST_MEMORY | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, HOST_MEMORY},
      [FOL_FOR_READBACK] = {HOST_MEMORY | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, HOST_MEMORY}};
  VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                     .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  for (int choice = 0; choice < 2; choice++)
    for (uint32_t type = 0; type < device->memory.memoryTypeCount && result; type++) {
      VkMemoryType kind = device->memory.memoryTypes[type];
      if (!(needs.memoryTypeBits >> type & 1) || (choices[use][choice] & ~kind.propertyFlags) ||
          needs.size > device->memory.memoryHeaps[kind.heapIndex].size)
        continue;
      VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size,
                                   type};
      result = device->vk.AllocateMemory(device->device, &info, NULL, memory);
    }
  if (result) *memory = VK_NULL_HANDLE;
  return result;
}

bool fol_create_buffer(fol_device *device, VkDeviceSize size, fol_memory_use use,
                       fol_buffer *buffer) {
  const fol_vulkan_functions *vk = &device->vk;
  *buffer = (fol_buffer){.size = FOL_MAX(size, 16)};
  if (size > FOL_MAX_BUFFER)
    return fol_fail(device->error, FOL_OVER_LIMIT, NULL,
                    "this needs a GPU buffer of %.1f GiB, and the limit is 2",
                    (double)size / 0x1p30);
  VkBufferCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .size = buffer->size,
      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
               VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkMemoryRequirements needs;
  VkResult result = vk->CreateBuffer(device->device, &info, NULL, &buffer->buffer);
  if (!result) {
    vk->GetBufferMemoryRequirements(device->device, buffer->buffer, &needs);
    result = allocate(device, needs, use, &buffer->memory);
  }
  if (!result) result = vk->BindBufferMemory(device->device, buffer->buffer, buffer->memory, 0);
  if (!result && use != FOL_ON_DEVICE)
    result = vk->MapMemory(device->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->mapped);
  if (buffer->memory) device->held_bytes += buffer->size;
  if (result) {
    fol_destroy_buffer(device, buffer);
    fol_check(device, result, "create a buffer");
    return false;
  }
  buffer->address = vk->GetBufferDeviceAddress(
      device->device, &(VkBufferDeviceAddressInfo){VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                                   .buffer = buffer->buffer});
  return true;
}

void fol_destroy_buffer(fol_device *device, fol_buffer *buffer) {
  if (buffer->memory) device->held_bytes -= buffer->size;
  device->vk.DestroyBuffer(device->device, buffer->buffer, NULL);
  device->vk.FreeMemory(device->device, buffer->memory, NULL);
  *buffer = (fol_buffer){0};
}

bool fol_retire_buffer(fol_device *device, fol_buffer *buffer) {
  if (buffer->buffer &&
      !fol_push_in(device->host_memory, &device->submissions[device->submission].retired, *buffer))
    return fol_fail_memory(device->error);
  *buffer = (fol_buffer){0};
  return true;
}

bool fol_fit_buffer(fol_device *device, VkDeviceSize size, fol_memory_use use, fol_buffer *buffer) {
  if (buffer->buffer && size <= buffer->size) return true;
  // One that has had to grow is likely to again.
  VkDeviceSize grown = buffer->buffer ? FOL_MIN(size + size / 8, FOL_MAX_BUFFER) : 0;
  return fol_retire_buffer(device, buffer) &&
         fol_create_buffer(device, FOL_MAX(size, grown), use, buffer);
}

bool fol_take_scratch(fol_device *device, const void *data, size_t size, fol_scratch *scratch) {
  fol_submission *submission = &device->submissions[device->submission];
  fol_buffer *arena = &submission->arena;
  VkDeviceSize offset = (submission->arena_used + 15) / 16 * 16;
  if (!arena->buffer || offset + size > arena->size) {
    // Big enough for all of this submission, so that the next one like it allocates nothing.
    if (!fol_fit_buffer(device, FOL_MAX(offset + size, SMALLEST_ARENA), FOL_FOR_SHADERS, arena))
      return false;
    offset = 0;
  }
  submission->arena_used = offset + size;
  *scratch =
      (fol_scratch){(char *)arena->mapped + offset, arena->address + offset, arena->buffer, offset};
  if (data && size) memcpy(scratch->mapped, data, size);
  return true;
}

bool fol_take_staging(fol_device *device, size_t size, fol_scratch *staging) {
  fol_buffer buffer;
  if (!fol_reserve_in(device->host_memory, &device->submissions[device->submission].retired,
                      device->submissions[device->submission].retired.count + 1))
    return fol_fail_memory(device->error);
  if (!fol_create_buffer(device, size, FOL_FOR_STAGING, &buffer)) return false;
  *staging = (fol_scratch){buffer.mapped, buffer.address, buffer.buffer, 0};
  return fol_retire_buffer(device, &buffer);
}

void fol_recycle_submission(fol_device *device, fol_submission *submission) {
  while (submission->retired.count)
    fol_destroy_buffer(device, &submission->retired.items[--submission->retired.count]);
  submission->arena_used = 0;
}

void fol_free_submission(fol_device *device, fol_submission *submission) {
  fol_recycle_submission(device, submission);
  fol_destroy_buffer(device, &submission->arena);
  fol_release(submission->retired.items);
}

bool fol_upload_buffer(fol_device *device, const void *data, size_t size, fol_buffer *buffer) {
  fol_scratch staging;
  if (size == 0) return fol_create_buffer(device, 0, FOL_ON_DEVICE, buffer);
  if (!fol_take_staging(device, size, &staging) ||
      !fol_create_buffer(device, size, FOL_ON_DEVICE, buffer))
    return false;
  memcpy(staging.mapped, data, size);
  device->vk.CmdCopyBuffer(device->commands, staging.buffer, buffer->buffer, 1,
                           &(VkBufferCopy){staging.offset, 0, size});
  return true;
}

bool fol_create_texture(fol_device *device, VkFormat format, VkExtent2D size, uint32_t layers,
                        uint32_t levels, VkImageUsageFlags usage, fol_texture *texture) {
  const fol_vulkan_functions *vk = &device->vk;
  *texture = (fol_texture){.aspect = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                         ? VK_IMAGE_ASPECT_DEPTH_BIT
                                         : VK_IMAGE_ASPECT_COLOR_BIT};
  VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                             .imageType = VK_IMAGE_TYPE_2D,
                             .format = format,
                             .extent = {size.width, size.height, 1},
                             .mipLevels = levels,
                             .arrayLayers = layers,
                             .samples = VK_SAMPLE_COUNT_1_BIT,
                             .usage = usage};
  VkMemoryRequirements needs;
  VkResult result = vk->CreateImage(device->device, &image, NULL, &texture->image);
  if (!result) {
    vk->GetImageMemoryRequirements(device->device, texture->image, &needs);
    result = allocate(device, needs, FOL_ON_DEVICE, &texture->memory);
  }
  if (!result) device->held_bytes += texture->size = needs.size;
  if (!result) result = vk->BindImageMemory(device->device, texture->image, texture->memory, 0);
  VkImageViewCreateInfo view = {
      .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
      .image = texture->image,
      .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
      .format = format,
      .subresourceRange = {texture->aspect, 0, levels, 0, image.arrayLayers}};
  if (!result) result = vk->CreateImageView(device->device, &view, NULL, &texture->view);
  if (result) fol_destroy_texture(device, texture);
  return fol_check(device, result, "create an image");
}

void fol_destroy_texture(fol_device *device, fol_texture *texture) {
  device->held_bytes -= texture->size;
  device->vk.DestroyImageView(device->device, texture->view, NULL);
  device->vk.DestroyImage(device->device, texture->image, NULL);
  device->vk.FreeMemory(device->device, texture->memory, NULL);
  *texture = (fol_texture){0};
}
