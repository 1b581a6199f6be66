// Recording a sample's passes: shadows, terrain, triangles, shading and blending.
#include "render/renderer.h"

static void push(const fol_renderer *renderer, uint32_t lens, uint32_t figure) {
  fol_render_constants constants = {lens, figure};
  fol_push_constants(&renderer->gpu->device, renderer->layout, &constants, sizeof constants);
}

static bool has_kind(const fol_renderer *renderer, uint32_t kind) {
  return renderer->frame.first_figure[kind] < renderer->frame.first_figure[kind + 1];
}

static VkDeviceSize work_of(uint32_t lens, uint32_t kind) {
  return (lens * FOL_KINDS + kind) * sizeof(fol_raster_work);
}

// The lenses from `first` up to `end`.
typedef struct lenses {
  uint32_t first, end;
} lenses;

static bool number_triangles(fol_renderer *renderer, lenses some) {
  const fol_device *device = &renderer->gpu->device;
  if (!fol_bind_stage(renderer, FOL_NUMBER)) return false;
  for (uint32_t lens = some.first; lens < some.end; lens++) {
    push(renderer, lens, 0);
    device->vk.CmdDispatch(
        device->commands,
        fol_groups_for(renderer->frame.first_figure[FOL_KINDS] + 1, FOL_RASTER_GROUP), 1, 1);
  }
  return true;
}

static bool draw_in_compute(fol_renderer *renderer, lenses some, bool in_teams) {
  const fol_device *device = &renderer->gpu->device;
  size_t groups = in_teams ? offsetof(fol_raster_work, middling_groups)
                           : offsetof(fol_raster_work, small_groups);
  for (uint32_t kind = 0; kind < FOL_KINDS && renderer->frame.largest_triangle > 0; kind++) {
    if (!has_kind(renderer, kind)) continue;
    if (!fol_bind_stage(renderer, FOL_COMPUTE_RASTER + in_teams * FOL_KINDS + kind)) return false;
    for (uint32_t lens = some.first; lens < some.end; lens++) {
      push(renderer, lens, 0);
      device->vk.CmdDispatchIndirect(device->commands, renderer->work.buffer,
                                     work_of(lens, kind) + groups);
    }
  }
  return true;
}

// What compute has queued or, without it, every figure's plants.
static void draw_kind(const fol_renderer *renderer, uint32_t lens, uint32_t kind) {
  const fol_device *device = &renderer->gpu->device;
  const fol_frame *frame = &renderer->frame;
  if (frame->largest_triangle > 0) {
    push(renderer, lens, FOL_QUEUED);
    device->vk.CmdDrawIndirect(device->commands, renderer->work.buffer,
                               work_of(lens, kind) + offsetof(fol_raster_work, large_vertices), 1,
                               0);
    return;
  }
  for (uint32_t figure = frame->first_figure[kind]; figure < frame->first_figure[kind + 1];
       figure++) {
    push(renderer, lens, figure);
    (kind == FOL_MESH ? device->vk.CmdDrawIndexedIndirect : device->vk.CmdDrawIndirect)(
        device->commands, renderer->lists[lens].draws.buffer, figure * sizeof(fol_draw), 1, 0);
  }
}

// The pass has no attachments, so lenses of one size share it.
static bool draw_in_hardware(fol_renderer *renderer, lenses some) {
  const fol_device *device = &renderer->gpu->device;
  const fol_lens *lens = &renderer->frame.lenses[some.first];
  VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                          .renderArea.extent = {lens->width, lens->height},
                          .layerCount = 1};
  device->vk.CmdBeginRendering(device->commands, &pass);
  device->vk.CmdSetViewport(device->commands, 0, 1,
                            &(VkViewport){0, 0, (float)lens->width, (float)lens->height, 0, 1});
  device->vk.CmdSetScissor(device->commands, 0, 1, &pass.renderArea);
  device->vk.CmdBindIndexBuffer(device->commands, renderer->models.indices.buffer, 0,
                                VK_INDEX_TYPE_UINT32);
  bool bound = true;
  for (uint32_t kind = 0; kind < FOL_KINDS && bound; kind++) {
    if (!has_kind(renderer, kind)) continue;
    bool indexed = kind == FOL_MESH && renderer->frame.largest_triangle == 0;
    bound = fol_bind_stage(renderer, FOL_HARDWARE_RASTER + (indexed ? FOL_INDEXED_MESH : kind));
    for (uint32_t i = some.first; bound && i < some.end; i++) draw_kind(renderer, i, kind);
  }
  device->vk.CmdEndRendering(device->commands);
  return bound;
}

static bool draw_triangles(fol_renderer *renderer, lenses some) {
  const fol_device *device = &renderer->gpu->device;
  if (some.first == some.end) return true;
  if (!draw_in_compute(renderer, some, false)) return false;
  fol_barrier(device);
  if (some.first == 0) fol_end_pass(renderer, FOL_PASS_SMALL_TRIANGLES);
  if (!draw_in_compute(renderer, some, true) || !draw_in_hardware(renderer, some)) return false;
  fol_barrier(device);
  return true;
}

static bool for_each_pixel(fol_renderer *renderer, uint32_t stage) {
  const fol_device *device = &renderer->gpu->device;
  const fol_lens *lens = &renderer->frame.lenses[0];
  if (!fol_bind_stage(renderer, stage)) return false;
  push(renderer, 0, 0);
  device->vk.CmdDispatch(device->commands, fol_groups_for(lens->width, FOL_PIXEL_GROUP),
                         fol_groups_for(lens->height, FOL_PIXEL_GROUP), 1);
  fol_barrier(device);
  return true;
}

static bool draw_shadows(fol_renderer *renderer) {
  const fol_device *device = &renderer->gpu->device;
  lenses cascades = {1, 1 + renderer->frame.cascade_count};
  if (!number_triangles(renderer, cascades)) return false;
  fol_end_pass(renderer, FOL_PASS_CULL);
  for (uint32_t lens = cascades.first; lens < cascades.end; lens++)
    device->vk.CmdFillBuffer(device->commands, renderer->lists[lens].shadows.buffer, 0,
                             VK_WHOLE_SIZE, 0);
  fol_barrier(device);
  if (!draw_triangles(renderer, cascades)) return false;
  fol_end_pass(renderer, FOL_PASS_SHADOWS);
  return true;
}

bool fol_record_passes(fol_renderer *renderer, const fol_picture_def *def, bool first) {
  const fol_device *device = &renderer->gpu->device;
  const lenses camera = {0, 1};
  device->vk.CmdUpdateBuffer(device->commands, renderer->uniforms.buffer, 0, sizeof renderer->frame,
                             &renderer->frame);
  fol_barrier(device);
  if (!number_triangles(renderer, camera) || (first && !draw_shadows(renderer)) ||
      !for_each_pixel(renderer, FOL_TERRAIN))
    return false;
  fol_end_pass(renderer, FOL_PASS_TERRAIN);
  if (!draw_triangles(renderer, camera)) return false;
  fol_end_pass(renderer, FOL_PASS_LARGE_TRIANGLES);
  bool identifies = first && def->outputs & (FOL_OUTPUT_DEPTH | FOL_OUTPUT_IDS);
  if ((identifies && !for_each_pixel(renderer, FOL_IDENTIFY)) ||
      !for_each_pixel(renderer, FOL_SHADE))
    return false;
  fol_end_pass(renderer, FOL_PASS_SHADE);
  if (!for_each_pixel(renderer, FOL_BLEND)) return false;
  fol_end_pass(renderer, FOL_PASS_BLEND);
  return true;
}
