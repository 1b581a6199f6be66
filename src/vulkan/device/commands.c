// Recording, ordering and running commands.
#include "device/device.h"

#define ALL_STAGES VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT
#define ALL_ACCESS (VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT)

bool fol_join_commands(fol_device *device, VkCommandBuffer commands) {
  if (!device->frames_in_flight || !commands)
    return fol_fail(
        device->error, FOL_INVALID, "commands",
        "commands must be a command buffer of the host device that this GPU was created with");
  device->commands = commands;
  device->submission = (device->submission + 1) % device->frames_in_flight;
  fol_recycle_submission(device, &device->submissions[device->submission]);
  fol_barrier(device); // the frame before may still be drawing from what this one writes
  return true;
}

bool fol_begin_commands(fol_device *device) {
  if (device->frames_in_flight)
    return fol_fail(device->error, FOL_INVALID, "host",
                    "this call needs a queue, so it cannot run on a host's device");
  const fol_vulkan_functions *vk = &device->vk;
  VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                   .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  VkResult result = vk->ResetCommandPool(device->device, device->command_pool, 0);
  if (!result) result = vk->BeginCommandBuffer(device->commands, &info);
  if (!fol_check(device, result, "begin commands")) return false;
  vk->CmdResetQueryPool(device->commands, device->clock, 0, 2);
  fol_barrier(device);
  vk->CmdWriteTimestamp2(device->commands, ALL_STAGES, device->clock, 0);
  return true;
}

static VkResult submit(fol_device *device) {
  const fol_vulkan_functions *vk = &device->vk;
  vk->CmdWriteTimestamp2(device->commands, ALL_STAGES, device->clock, 1);
  fol_barrier(device);
  VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                       .commandBufferCount = 1,
                       .pCommandBuffers = &device->commands};
  uint64_t ticks[2] = {0};
  VkResult result = vk->EndCommandBuffer(device->commands);
  if (!result) result = vk->QueueSubmit(device->queue, 1, &info, VK_NULL_HANDLE);
  if (!result) result = vk->QueueWaitIdle(device->queue);
  if (!result)
    result =
        vk->GetQueryPoolResults(device->device, device->clock, 0, 2, sizeof ticks, ticks,
                                sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
  device->busy_ms +=
      (double)(ticks[1] - ticks[0]) * device->properties.limits.timestampPeriod / 1e6;
  return result;
}

bool fol_finish_commands(fol_device *device, bool recorded) {
  // What was recorded before a failure still runs, since our books already count it as done.
  VkResult result = submit(device);
  fol_recycle_submission(device, &device->submissions[device->submission]);
  return recorded && fol_check(device, result, "run commands");
}

void fol_barrier(const fol_device *device) {
  VkMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                              .srcStageMask = ALL_STAGES,
                              .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                              .dstStageMask = ALL_STAGES | VK_PIPELINE_STAGE_2_HOST_BIT,
                              .dstAccessMask = ALL_ACCESS};
  device->vk.CmdPipelineBarrier2(device->commands,
                                 &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                     .memoryBarrierCount = 1,
                                                     .pMemoryBarriers = &barrier});
}

void fol_change_layout(const fol_device *device, const fol_texture *texture, VkImageLayout from,
                       VkImageLayout to) {
  VkImageMemoryBarrier2 barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                   .srcStageMask = ALL_STAGES,
                                   .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                   .dstStageMask = ALL_STAGES,
                                   .dstAccessMask = ALL_ACCESS,
                                   .oldLayout = from,
                                   .newLayout = to,
                                   .image = texture->image,
                                   .subresourceRange = {texture->aspect, 0, VK_REMAINING_MIP_LEVELS,
                                                        0, VK_REMAINING_ARRAY_LAYERS}};
  device->vk.CmdPipelineBarrier2(device->commands,
                                 &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                     .imageMemoryBarrierCount = 1,
                                                     .pImageMemoryBarriers = &barrier});
}

void fol_push_constants(const fol_device *device, VkPipelineLayout layout, const void *data,
                        uint32_t size) {
  device->vk.CmdPushConstants(device->commands, layout, VK_SHADER_STAGE_ALL, 0, size, data);
}
