// The Vulkan functions that we call, kept per device so that the library has no globals.
#ifndef FOLIAGE_DEVICE_FUNCTIONS_H
#define FOLIAGE_DEVICE_FUNCTIONS_H

#include <vulkan/vulkan_core.h>

// clang-format off
#define FOL_VULKAN_FUNCTIONS(X) \
  X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer) \
  X(BindBufferMemory) X(BindImageMemory) X(CmdBeginRendering) X(CmdBindDescriptorSets) \
  X(CmdBindIndexBuffer) X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdCopyBufferToImage) \
  X(CmdDispatch) X(CmdDispatchIndirect) X(CmdDrawIndirect) X(CmdDrawIndexedIndirect) X(CmdEndRendering) \
  X(CmdFillBuffer) X(CmdPipelineBarrier2) X(CmdPushConstants) X(CmdResetQueryPool) \
  X(CmdSetScissor) X(CmdSetViewport) X(CmdWriteTimestamp2) X(CreateBuffer) X(CreateCommandPool) \
  X(CreateComputePipelines) X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateDevice) \
  X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) X(CreatePipelineLayout) \
  X(CreateQueryPool) X(CreateSampler) X(CreateShaderModule) X(DestroyBuffer) \
  X(DestroyCommandPool) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) X(DestroyDevice) \
  X(DestroyImage) X(DestroyImageView) X(DestroyInstance) X(DestroyPipeline) \
  X(DestroyPipelineLayout) X(DestroyQueryPool) X(DestroySampler) X(DestroyShaderModule) \
  X(EndCommandBuffer) X(EnumeratePhysicalDevices) X(FreeMemory) X(GetBufferDeviceAddress) \
  X(GetBufferMemoryRequirements) X(GetDeviceQueue) X(GetImageMemoryRequirements) \
  X(GetPhysicalDeviceFeatures2) X(GetPhysicalDeviceMemoryProperties) \
  X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceQueueFamilyProperties) \
  X(GetQueryPoolResults) X(MapMemory) X(QueueSubmit) X(QueueWaitIdle) X(ResetCommandPool) \
  X(UpdateDescriptorSets) X(CmdUpdateBuffer)
// clang-format on

#define FOL_DECLARE_FUNCTION(name) PFN_vk##name name;

typedef struct fol_vulkan_functions {
  FOL_VULKAN_FUNCTIONS(FOL_DECLARE_FUNCTION)
} fol_vulkan_functions;

#endif
