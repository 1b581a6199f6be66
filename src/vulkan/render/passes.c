// Recording a sample's passes: terrain, triangles, shadows, shading and blending.
#include "render/renderer.h"

static void push(const fol_renderer *renderer, fol_render_constants constants) {
  fol_push_constants(&renderer->gpu->device, renderer->layout, &constants, sizeof constants);
}

static bool has_kind(const fol_renderer *renderer, uint32_t kind) {
  return renderer->frame.first_figure[kind] < renderer->frame.first_figure[kind + 1];
}

// Where the indirect command is that empties a queue or takes every triangle.
static VkDeviceSize command_of(uint32_t lens, uint32_t kind, uint32_t queue) {
  return (lens * FOL_KINDS + kind) * sizeof(fol_raster_work) +
         (queue < FOL_QUEUES ? offsetof(fol_raster_work, queues) + queue * sizeof(fol_queue_state)
                             : 0);
}

// A bit for each.
typedef uint32_t lenses;

enum { CAMERA = 1 };

static uint32_t first_of(lenses some) { return (uint32_t)__builtin_ctz(some); }

// Each group covers `side` each way.
static bool dispatch(fol_renderer *renderer, uint32_t stage, lenses some, VkExtent2D size,
                     uint32_t side) {
  const fol_device *device = &renderer->gpu->device;
  if (!fol_bind_stage(renderer, stage)) return false;
  for (; some; some &= some - 1) {
    push(renderer, (fol_render_constants){.view = first_of(some)});
    device->vk.CmdDispatch(device->commands, fol_groups_for(size.width, side),
                           fol_groups_for(size.height, side), 1);
  }
  return true;
}

// Lenses that are drawn together are of one size.
static VkExtent2D size_of(const fol_renderer *renderer, lenses some) {
  const fol_lens *lens = &renderer->frame.lenses[first_of(some)];
  return (VkExtent2D){lens->width, lens->height};
}

static bool draw_in_compute(fol_renderer *renderer, lenses some, uint32_t queue) {
  const fol_device *device = &renderer->gpu->device;
  bool in_teams = queue == FOL_MIDDLING || queue == FOL_LATE_MIDDLING;
  for (uint32_t kind = 0; kind < FOL_KINDS; kind++) {
    if (!has_kind(renderer, kind)) continue;
    if (!fol_bind_stage(renderer, FOL_COMPUTE_RASTER + in_teams * FOL_KINDS + kind)) return false;
    for (lenses left = some; left; left &= left - 1) {
      push(renderer, (fol_render_constants){first_of(left), 0, queue});
      device->vk.CmdDispatchIndirect(device->commands, renderer->work.buffer,
                                     command_of(first_of(left), kind, queue));
    }
  }
  return true;
}

// What compute has queued or, without it, every figure's plants.
static void draw_kind(const fol_renderer *renderer, uint32_t lens, uint32_t kind) {
  const fol_device *device = &renderer->gpu->device;
  const fol_frame *frame = &renderer->frame;
  if (frame->largest_triangle > 0) {
    push(renderer, (fol_render_constants){lens, 0, FOL_LARGE});
    device->vk.CmdDrawIndirect(device->commands, renderer->work.buffer,
                               command_of(lens, kind, FOL_LARGE), 1, 0);
    return;
  }
  for (uint32_t figure = frame->first_figure[kind]; figure < frame->first_figure[kind + 1];
       figure++) {
    push(renderer, (fol_render_constants){lens, figure, FOL_UNQUEUED});
    (kind == FOL_MESH ? device->vk.CmdDrawIndexedIndirect : device->vk.CmdDrawIndirect)(
        device->commands, renderer->lists[lens].draws.buffer, figure * sizeof(fol_draw), 1, 0);
  }
}

// The pass has no attachments, so the lenses share it.
static bool draw_in_hardware(fol_renderer *renderer, lenses some) {
  const fol_device *device = &renderer->gpu->device;
  VkExtent2D size = size_of(renderer, some);
  VkRenderingInfo pass = {
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = size, .layerCount = 1};
  device->vk.CmdBeginRendering(device->commands, &pass);
  device->vk.CmdSetViewport(device->commands, 0, 1,
                            &(VkViewport){0, 0, (float)size.width, (float)size.height, 0, 1});
  device->vk.CmdSetScissor(device->commands, 0, 1, &pass.renderArea);
  device->vk.CmdBindIndexBuffer(device->commands, renderer->models.indices.buffer, 0,
                                VK_INDEX_TYPE_UINT32);
  bool bound = true;
  for (uint32_t kind = 0; kind < FOL_KINDS && bound; kind++) {
    if (!has_kind(renderer, kind)) continue;
    bool indexed = kind == FOL_MESH && renderer->frame.largest_triangle == 0;
    bound = fol_bind_stage(renderer, FOL_HARDWARE_RASTER + (indexed ? FOL_INDEXED_MESH : kind));
    for (lenses left = some; bound && left; left &= left - 1)
      draw_kind(renderer, first_of(left), kind);
  }
  device->vk.CmdEndRendering(device->commands);
  return bound;
}

// A barrier, which may end one of the camera's timed passes. FOL_PASS_COUNT ends none.
static bool then(fol_renderer *renderer, lenses some, fol_pass pass) {
  fol_barrier(&renderer->gpu->device);
  if (some == CAMERA && pass < FOL_PASS_COUNT) fol_end_pass(renderer, pass);
  return true;
}

static bool draw_triangles(fol_renderer *renderer, lenses some) {
  if (renderer->frame.largest_triangle == 0)
    return draw_in_hardware(renderer, some) && then(renderer, some, FOL_PASS_LARGE_TRIANGLES);
  return draw_in_compute(renderer, some, FOL_UNQUEUED) &&
         then(renderer, some, FOL_PASS_SMALL_TRIANGLES) &&
         draw_in_compute(renderer, some, FOL_MIDDLING) && draw_in_hardware(renderer, some) &&
         then(renderer, some, FOL_PASS_LARGE_TRIANGLES) &&
         dispatch(renderer, FOL_PYRAMID, some, size_of(renderer, some), FOL_LARGEST_TILE) &&
         then(renderer, some, FOL_PASS_COUNT) && draw_in_compute(renderer, some, FOL_LATE) &&

         then(renderer, some, FOL_PASS_COUNT) &&
         draw_in_compute(renderer, some, FOL_LATE_MIDDLING) &&
         then(renderer, some, FOL_PASS_LATE_TRIANGLES);
}

static void clear_cascades(const fol_renderer *renderer, lenses cascades) {
  const fol_device *device = &renderer->gpu->device;
  for (; cascades; cascades &= cascades - 1) {
    const fol_lens_lists *lists = &renderer->lists[first_of(cascades)];
    device->vk.CmdFillBuffer(device->commands, lists->shadows.buffer, 0, VK_WHOLE_SIZE, 0);
    device->vk.CmdFillBuffer(device->commands, lists->needs.buffer, 0, VK_WHOLE_SIZE, 0);
  }
}

bool fol_record_passes(fol_renderer *renderer, bool identifies) {
  const fol_device *device = &renderer->gpu->device;
  const fol_frame *frame = &renderer->frame;
  lenses cascades = renderer->frame.drawing & ~(lenses)CAMERA;
  fol_bind_frame(renderer);
  VkExtent2D figures = {frame->first_figure[FOL_KINDS] + 1, 1}, size = size_of(renderer, CAMERA);
  device->vk.CmdUpdateBuffer(device->commands, renderer->uniforms.buffer, 0, sizeof *frame, frame);
  clear_cascades(renderer, cascades);
  fol_barrier(device);
  if (!dispatch(renderer, FOL_NUMBER, renderer->frame.drawing, figures, FOL_RASTER_GROUP))
    return false;
  fol_end_pass(renderer, FOL_PASS_CULL);
  if (!dispatch(renderer, FOL_TERRAIN, CAMERA, size, FOL_PIXEL_GROUP) ||
      !then(renderer, CAMERA, FOL_PASS_TERRAIN) || !draw_triangles(renderer, CAMERA) ||
      (identifies && !dispatch(renderer, FOL_IDENTIFY, CAMERA, size, FOL_PIXEL_GROUP)))
    return false;
  if ((frame->terrain_shadows || cascades) &&
      !(dispatch(renderer, FOL_SUNLIT, CAMERA, size, 2 * FOL_PIXEL_GROUP) &&
        then(renderer, CAMERA, FOL_PASS_TERRAIN_SHADOWS)))
    return false;
  if (cascades && !draw_triangles(renderer, cascades)) return false;
  fol_end_pass(renderer, FOL_PASS_SHADOWS);
  return dispatch(renderer, FOL_SHADE, CAMERA, size, FOL_PIXEL_GROUP) &&
         then(renderer, CAMERA, FOL_PASS_SHADE) &&
         dispatch(renderer, FOL_BLEND, CAMERA, size, FOL_PIXEL_GROUP) &&
         then(renderer, CAMERA, FOL_PASS_BLEND);
}
