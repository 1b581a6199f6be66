// Putting the world's latest picture and the panels together, and showing them. Our own images stay
// in the general layout.
#include "shell/screen.h"

#include "editor/failure.h"
#include "editor/vector.h"
#include "foliage/files.h"
#include "shell/ui.h"

#define GENERAL VK_IMAGE_LAYOUT_GENERAL
#define COLORS ((VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1})

bool open_screen(screen *it, const gpu *device, fol_error *error) {
  it->gpu = device;
  VkAttachmentDescription canvas = {.format = IMAGE_FORMAT,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .initialLayout = GENERAL,
                                    .finalLayout = GENERAL};
  VkSubpassDescription panels = {.colorAttachmentCount = 1,
                                 .pColorAttachments = &(VkAttachmentReference){0, GENERAL}};
  VkRenderPassCreateInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .attachmentCount = 1,
                                 .pAttachments = &canvas, .subpassCount = 1, .pSubpasses = &panels};
  return check(vkCreateRenderPass(device->host.device, &pass, NULL, &it->pass), "create a pass",
               error);
}

static void free_framebuffer(screen *it) {
  vkDestroyFramebuffer(it->gpu->host.device, it->framebuffer, NULL);
  vkDestroyImageView(it->gpu->host.device, it->canvas_view, NULL);
  it->framebuffer = VK_NULL_HANDLE;
  it->canvas_view = VK_NULL_HANDLE;
}

void close_screen(screen *it) {
  if (!it->gpu) return;
  VkDevice device = it->gpu->host.device;
  vkDeviceWaitIdle(device);
  ui_close();
  free_framebuffer(it);
  free_image(it->gpu, &it->picture);
  free_image(it->gpu, &it->canvas);
  free_buffer(it->gpu, &it->depths);
  free_buffer(it->gpu, &it->readback);
  free_recorder(it->gpu, &it->recorder);
  vkDestroySwapchainKHR(device, it->swapchain, NULL);
  vkDestroyRenderPass(device, it->pass, NULL);
}

bool open_panels(screen *it, GLFWwindow *glfw, float scale, fol_error *error) {
  ui_close();
  const gpu *device = it->gpu;
  if (!begin_commands(device, &it->recorder, error)) return false;
  ui_def def = {device->host,          device->family, device->queue, it->pass,
                it->recorder.commands, glfw,           scale};
  return check(ui_open(&def), "set up the panels", error) &&
         run_commands(device, &it->recorder, error);
}

static VkBufferImageCopy whole_of(const image *of) {
  return (VkBufferImageCopy){.imageSubresource = COLORS, .imageExtent = {of->width, of->height, 1}};
}

bool keep_picture(screen *it, const fol_recorded_picture *picture, uint32_t width, uint32_t height,
                  fol_error *error) {
  VkCommandBuffer commands = it->recorder.commands;
  VkBufferCopy depths = {.size = sizeof(float) * width * height};
  if (!fit_buffer(it->gpu, &it->depths, depths.size, false, error) ||
      !fit_image(it->gpu, &it->picture, width, height, error))
    return false;
  VkBufferImageCopy colors = whole_of(&it->picture);
  barrier(commands, it->picture.image, VK_IMAGE_LAYOUT_UNDEFINED, GENERAL);
  vkCmdCopyBufferToImage(commands, picture->colors, it->picture.image, GENERAL, 1, &colors);
  vkCmdCopyBuffer(commands, picture->depths, it->depths.buffer, 1, &depths);
  return true;
}

// One that takes our bytes as they are.
static bool find_format(const gpu *device, VkSurfaceFormatKHR *found, fol_error *error) {
  VkSurfaceFormatKHR formats[256];
  uint32_t count = sizeof formats / sizeof *formats;
  if (!check(vkGetPhysicalDeviceSurfaceFormatsKHR(device->host.physical_device, device->surface,
                                                  &count, formats),
             "ask about the window", error))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    *found = formats[i];
    if (found->colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
        (found->format == VK_FORMAT_B8G8R8A8_UNORM || found->format == IMAGE_FORMAT ||
         found->format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 ||
         found->format == VK_FORMAT_A2B10G10R10_UNORM_PACK32))
      return true;
  }
  return fail(error, "the display has no format of 8 or 10 bits a colour");
}

static bool remake_swapchain(screen *it, const uint32_t size[2], fol_error *error) {
  const gpu *device = it->gpu;
  VkSurfaceCapabilitiesKHR can;
  VkSurfaceFormatKHR format;
  if (!check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->host.physical_device,
                                                       device->surface, &can),
             "ask about the window", error) ||
      !find_format(device, &format, error))
    return false;
  VkExtent2D extent =
      can.currentExtent.width == UINT32_MAX ? (VkExtent2D){size[0], size[1]} : can.currentExtent;
  if (!extent.width || !extent.height) return true;
  VkSwapchainCreateInfoKHR info = {VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                   .surface = device->surface,
                                   .minImageCount = can.minImageCount,
                                   .imageFormat = format.format,
                                   .imageColorSpace = format.colorSpace,
                                   .imageExtent = extent,
                                   .imageArrayLayers = 1,
                                   .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                   .preTransform = can.currentTransform,
                                   .compositeAlpha =
                                       can.supportedCompositeAlpha &
                                       (~can.supportedCompositeAlpha + 1), // the first
                                   .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                   .clipped = VK_TRUE,
                                   .oldSwapchain = it->swapchain};
  vkQueueWaitIdle(device->queue);
  it->swapchain = VK_NULL_HANDLE;
  VkResult result = vkCreateSwapchainKHR(device->host.device, &info, NULL, &it->swapchain);
  vkDestroySwapchainKHR(device->host.device, info.oldSwapchain, NULL);
  uint32_t count = MOST_SWAP_IMAGES;
  if (!result)
    result = vkGetSwapchainImagesKHR(device->host.device, it->swapchain, &count, it->swap_images);
  it->swap_size = extent;
  it->outdated = result != VK_SUCCESS;
  return result == VK_ERROR_OUT_OF_DATE_KHR || check(result, "create a swapchain", error);
}

static bool fit_canvas(screen *it, const uint32_t size[2], fol_error *error) {
  if (it->framebuffer && it->canvas.width == size[0] && it->canvas.height == size[1]) return true;
  free_framebuffer(it);
  it->outdated = true;
  if (!fit_image(it->gpu, &it->canvas, size[0], size[1], error)) return false;
  VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = it->canvas.image,
                                .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = IMAGE_FORMAT,
                                .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  VkFramebufferCreateInfo frame = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                   NULL,
                                   0,
                                   it->pass,
                                   1,
                                   &it->canvas_view,
                                   size[0],
                                   size[1],
                                   1};
  VkResult result = vkCreateImageView(it->gpu->host.device, &view, NULL, &it->canvas_view);
  if (!result) result = vkCreateFramebuffer(it->gpu->host.device, &frame, NULL, &it->framebuffer);
  return check(result, "create a framebuffer", error);
}

static void stretch(VkCommandBuffer commands, const image *from, VkImage to, VkRect2D over) {
  VkOffset2D at = over.offset;
  VkImageBlit blit = {COLORS,
                      {{0}, {(int32_t)from->width, (int32_t)from->height, 1}},
                      COLORS,
                      {{at.x, at.y, 0},
                       {at.x + (int32_t)over.extent.width, at.y + (int32_t)over.extent.height, 1}}};
  bool same = from->width == over.extent.width && from->height == over.extent.height;
  vkCmdBlitImage(commands, from->image, GENERAL, to, GENERAL, 1, &blit,
                 same ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
}

static void record_canvas(const screen *it, VkRect2D viewport) {
  VkCommandBuffer commands = it->recorder.commands;
  barrier(commands, it->canvas.image, VK_IMAGE_LAYOUT_UNDEFINED, GENERAL);
  vkCmdClearColorImage(commands, it->canvas.image, GENERAL,
                       &(VkClearColorValue){{0.09f, 0.1f, 0.1f, 1}}, 1,
                       &(VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
  barrier(commands, VK_NULL_HANDLE, 0, 0);
  if (it->picture.width) stretch(commands, &it->picture, it->canvas.image, viewport);
  barrier(commands, VK_NULL_HANDLE, 0, 0);
  VkRenderPassBeginInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, it->pass,
                                it->framebuffer,
                                .renderArea.extent = {it->canvas.width, it->canvas.height}};
  vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
  ui_record(commands);
  vkCmdEndRenderPass(commands);
}

static bool check_swap(screen *it, VkResult result, fol_error *error) {
  it->outdated |= result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR;
  return result == VK_ERROR_OUT_OF_DATE_KHR || check(result, "show the window", error);
}

// The host waits for each step, so none needs a semaphore.
bool show_screen(screen *it, const uint32_t size[2], VkRect2D viewport, fol_error *error) {
  const gpu *device = it->gpu;
  const uint64_t patience = 250000000; // nanoseconds: a window that is covered may never be ready
  if (!fit_canvas(it, size, error) || (it->outdated && !remake_swapchain(it, size, error)))
    return false;
  uint32_t index = 0;
  VkResult result = it->outdated
                        ? VK_NOT_READY
                        : vkAcquireNextImageKHR(device->host.device, it->swapchain, patience,
                                                VK_NULL_HANDLE, device->fence, &index);
  bool acquired = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
  if (!check_swap(it, result, error) || (acquired && !await_fence(device, error)) ||
      !begin_commands(device, &it->recorder, error))
    return false;
  record_canvas(it, viewport);
  if (!acquired) return run_commands(device, &it->recorder, error);
  VkCommandBuffer commands = it->recorder.commands;
  VkImage target = it->swap_images[index];
  barrier(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, GENERAL);
  stretch(commands, &it->canvas, target, (VkRect2D){.extent = it->swap_size});
  barrier(commands, target, GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
  VkPresentInfoKHR present = {VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, .swapchainCount = 1,
                              .pSwapchains = &it->swapchain, .pImageIndices = &index};
  return run_commands(device, &it->recorder, error) &&
         check_swap(it, vkQueuePresentKHR(device->queue, &present), error);
}

static bool begin_readback(screen *it, VkDeviceSize size, fol_error *error) {
  return fit_buffer(it->gpu, &it->readback, size, true, error) &&
         begin_commands(it->gpu, &it->recorder, error);
}

float read_depth(screen *it, double across, double down) {
  uint32_t width = it->picture.width, height = it->picture.height;
  fol_error error;
  if (!width || !begin_readback(it, sizeof(float), &error)) return INFINITY;
  VkDeviceSize pixel = (VkDeviceSize)clamp(down * height, 0, height - 1) * width +
                       (VkDeviceSize)clamp(across * width, 0, width - 1);
  vkCmdCopyBuffer(it->recorder.commands, it->depths.buffer, it->readback.buffer, 1,
                  &(VkBufferCopy){pixel * sizeof(float), 0, sizeof(float)});
  return run_commands(it->gpu, &it->recorder, &error) ? *(float *)it->readback.mapped : INFINITY;
}

bool write_image(screen *it, const image *source, const char *path, fol_error *error) {
  if (!source->width) return fail(error, "there is no picture to write to %s", path);
  if (!begin_readback(it, sizeof(uint32_t) * source->width * source->height, error)) return false;
  VkBufferImageCopy all = whole_of(source);
  vkCmdCopyImageToBuffer(it->recorder.commands, source->image, GENERAL, it->readback.buffer, 1,
                         &all);
  return run_commands(it->gpu, &it->recorder, error) &&
         fol_write_png(path, &(fol_image){it->readback.mapped, source->width, source->height},
                       error);
}
