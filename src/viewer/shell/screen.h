// Putting the world's latest picture and the panels together, and showing them. The picture is
// kept, so that the panels can be drawn again without it.
#ifndef FOLIAGE_VIEWER_SCREEN_H
#define FOLIAGE_VIEWER_SCREEN_H

#include "shell/gpu.h"

enum { MOST_SWAP_IMAGES = 16 };

// Starts zeroed.
typedef struct screen {
  const gpu *gpu;
  recorder recorder;
  VkRenderPass pass; // of the panels: ImGui's back end has no dynamic rendering
  image picture, canvas;
  buffer depths, readback;
  VkImageView canvas_view;
  VkFramebuffer framebuffer;
  VkSwapchainKHR swapchain;
  VkImage swap_images[MOST_SWAP_IMAGES];
  VkExtent2D swap_size;
  bool outdated; // the swapchain is, and the window may lack the latest canvas
} screen;

// Close it even if opening fails.
bool open_screen(screen *it, const gpu *device, fol_error *error);
void close_screen(screen *it);

// Readies the panels to draw on this screen, or again at another scale.
bool open_panels(screen *it, GLFWwindow *glfw, float scale, fol_error *error);

// Records copies of a picture's colours and depths.
bool keep_picture(screen *it, const fol_recorded_picture *picture, uint32_t width, uint32_t height,
                  fol_error *error);

// Stretches the picture over `viewport`, draws the panels over it, and shows them.
bool show_screen(screen *it, const uint32_t size[2], VkRect2D viewport, fol_error *error);

// At a place in the picture, from 0 to 1 each way. INFINITY for the sky, or on failure.
float read_depth(screen *it, double across, double down);

// Of the picture or the canvas.
bool write_image(screen *it, const image *source, const char *path, fol_error *error);

#endif
