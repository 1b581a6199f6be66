// Drawing a picture: load, cull, and then for each sample a visibility pass and a shading pass.
#include "render/renderer.h"

#include "base/check.h"
#include "frames/showing.h"

#include <string.h>

fol_picture_def fol_default_picture(void) {
  return (fol_picture_def){.camera = {.eye = {0, 2, 10}, .look_at = {0, 1, 0}, .fov = 60},
                           .sun = {.azimuth = 135, .elevation = 35},
                           .width = 1280,
                           .height = 720,
                           .samples = 4};
}

static bool check_picture(const fol_picture_def *def, fol_error *error) {
  const fol_camera *camera = &def->camera;
  const double far = 2 * FOL_MAX_COORDINATE;
  if (!fol_check_vector(error, "eye", camera->eye, -far, far) ||
      !fol_check_vector(error, "look_at", camera->look_at, -far, far))
    return false;
  if (fol_length(fol_sub(fol_vec3_of(camera->look_at), fol_vec3_of(camera->eye))) == 0)
    return fol_fail(error, FOL_INVALID, "look_at", "look_at is the same point as eye");
  return fol_check_range(error, "fov", camera->fov, 0.01, 179) &&
         fol_check_range(error, "azimuth", def->sun.azimuth, -1e6, 1e6) &&
         fol_check_range(error, "elevation", def->sun.elevation, -90, 90) &&
         fol_check_range(error, "width", def->width, 1, FOL_MAX_PICTURE_SIZE) &&
         fol_check_range(error, "height", def->height, 1, FOL_MAX_PICTURE_SIZE) &&
         fol_check_range(error, "samples", def->samples, 1, FOL_MAX_SAMPLES_PER_PIXEL);
}

static fol_frame frame_of(const fol_picture_def *def) {
  const fol_camera *camera = &def->camera;
  fol_frame frame = {.width = def->width, .height = def->height, .sample_count = def->samples};
  fol_vec3 forward = fol_normalize(fol_sub(fol_vec3_of(camera->look_at), fol_vec3_of(camera->eye)));
  fol_vec3 right = fol_normalize(fol_cross(forward, (fol_vec3){0, 1, 0}));
  if (fol_length(right) == 0) right.x = 1; // straight down, north is up
  double half_height = fol_sin_degrees(camera->fov / 2) / fol_cos_degrees(camera->fov / 2);
  fol_store_floats(frame.forward, forward);
  fol_store_floats(frame.right, fol_scale(right, half_height * def->width / def->height));
  fol_store_floats(frame.down, fol_scale(fol_cross(forward, right), half_height));
  double level = fol_cos_degrees(def->sun.elevation);
  fol_store_floats(frame.sun, (fol_vec3){level * fol_sin_degrees(def->sun.azimuth),
                                         fol_sin_degrees(def->sun.elevation),
                                         -level * fol_cos_degrees(def->sun.azimuth)});
  for (int axis = 0; axis < 3; axis++)
    frame.eye[axis] = (float)remainder(camera->eye[axis], FOL_GROUND_TEXTURE_PERIOD);
  return frame;
}

// Each species has its one model, whole and still, out to its cull distance.
static bool list_subjects(fol_renderer *renderer) {
  fol_gpu *gpu = renderer->gpu;
  fol_culler *culler = &renderer->culler;
  culler->subjects.count = culler->edition = 0;
  for (size_t i = 0; i < renderer->models.wearers.count; i++) {
    const fol_wearer *wearer = &renderer->models.wearers.items[i];
    const fol_species_def *own = fol_get_species(gpu->world, wearer->species);
    if (!own || wearer->variant >= fol_variants_of(own)) continue;
    fol_species_def plain = *own;
    memcpy(plain.bounds_min, wearer->min, sizeof wearer->min);
    memcpy(plain.bounds_max, wearer->max, sizeof wearer->max);
    plain.wind_reach = 0;
    plain.impostor_distance = INFINITY;
    for (size_t lod = 0; lod < FOL_COUNT_OF(plain.lod_distances); lod++)
      plain.lod_distances[lod] = INFINITY;
    if (!fol_add_subjects(gpu, culler, wearer->species, &plain, wearer->variant, wearer->family))
      return false;
  }
  return true;
}

static bool record_lists(fol_renderer *renderer, const fol_camera *camera, const fol_frame *frame) {
  fol_gpu *gpu = renderer->gpu;
  fol_view view = fol_default_view(camera->eye);
  fol_vec3 right = fol_vec3_of_floats(frame->right), down = fol_vec3_of_floats(frame->down);
  for (size_t axis = 0; axis < 3; axis++) { // depth is left at 0, which makes no plane of use
    view.view_projection[4 * axis] = frame->right[axis] / (float)fol_dot(right, right);
    view.view_projection[4 * axis + 1] = frame->down[axis] / (float)fol_dot(down, down);
    view.view_projection[4 * axis + 3] = frame->forward[axis];
  }
  const fol_buffer *counters = &renderer->culler.views[0].counters;
  if (!list_subjects(renderer) || !fol_record_views(gpu, &renderer->culler, &view, 1) ||
      !fol_fit_buffer(&gpu->device, counters->size, FOL_FOR_READBACK, &renderer->counts))
    return false;
  gpu->device.vk.CmdCopyBuffer(gpu->device.commands, counters->buffer, renderer->counts.buffer, 1,
                               &(VkBufferCopy){.size = counters->size});
  return true;
}

static void bind_pipeline(const fol_renderer *renderer, VkPipelineBindPoint point,
                          VkPipeline pipeline) {
  const fol_device *device = &renderer->gpu->device;
  device->vk.CmdBindPipeline(device->commands, point, pipeline);
  device->vk.CmdBindDescriptorSets(device->commands, point, renderer->layout, 0, 1, &renderer->set,
                                   0, NULL);
}

static void draw_plants(const fol_renderer *renderer, uint32_t drawing,
                        fol_render_constants constants) {
  const fol_device *device = &renderer->gpu->device;
  const fol_culler *culler = &renderer->culler;
  bind_pipeline(renderer, VK_PIPELINE_BIND_POINT_GRAPHICS, renderer->draw[drawing]);
  for (uint32_t part = 0; part < culler->draws.count; part++) {
    if ((renderer->models.paints.items[part].alpha_cutoff > 0) != (drawing == FOL_DRAW_CUT_OUT))
      continue;
    constants.subject = part;
    constants.first_triangle = 1 + culler->draws.items[part].first_index / 3;
    fol_push_constants(device, renderer->layout, &constants, sizeof constants);
    device->vk.CmdDrawIndexedIndirect(device->commands, culler->views[0].commands.buffer,
                                      part * sizeof(fol_draw), 1, sizeof(fol_draw));
  }
}

static VkRenderingAttachmentInfo cleared(const fol_device *device, const fol_texture *target) {
  fol_change_layout(device, target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
  return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = target->view,
                                     .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
}

static void record_visibility(const fol_renderer *renderer, fol_render_constants constants) {
  const fol_device *device = &renderer->gpu->device;
  const fol_targets *targets = &renderer->targets;
  VkRenderingAttachmentInfo color = cleared(device, &targets->visibility);
  VkRenderingAttachmentInfo depth = cleared(device, &targets->depth);
  VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                          .renderArea.extent = targets->size,
                          .layerCount = 1,
                          .colorAttachmentCount = 1,
                          .pColorAttachments = &color,
                          .pDepthAttachment = &depth};
  VkViewport viewport = {0, 0, (float)targets->size.width, (float)targets->size.height, 0, 1};
  device->vk.CmdBeginRendering(device->commands, &pass);
  device->vk.CmdSetViewport(device->commands, 0, 1, &viewport);
  device->vk.CmdSetScissor(device->commands, 0, 1, &pass.renderArea);
  device->vk.CmdBindIndexBuffer(device->commands, renderer->models.indices.buffer, 0,
                                VK_INDEX_TYPE_UINT32);
  bind_pipeline(renderer, VK_PIPELINE_BIND_POINT_GRAPHICS, renderer->draw[FOL_DRAW_GROUND]);
  fol_draw_ground_meshes(renderer, constants);
  draw_plants(renderer, FOL_DRAW_OPAQUE, constants);
  draw_plants(renderer, FOL_DRAW_CUT_OUT, constants);
  device->vk.CmdEndRendering(device->commands);
  fol_change_layout(device, &targets->visibility, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

static bool record_sample(fol_renderer *renderer, const fol_camera *camera, fol_frame *frame) {
  fol_device *device = &renderer->gpu->device;
  if ((frame->sample_index == 0 && !record_lists(renderer, camera, frame)) ||
      !fol_describe_ground(renderer->gpu, camera->eye, frame))
    return false;
  frame->instances.address = renderer->culler.views[0].instances.address;
  frame->vertices.address = renderer->models.vertices.address;
  frame->indices.address = renderer->models.indices.address;
  frame->paint_of_triangle.address = renderer->models.paint_of_triangle.address;
  frame->paints.address = renderer->models.paint_buffer.address;
  frame->sums.address = renderer->targets.sums.address;
  frame->pixels.address = renderer->targets.pixels.address;
  // A lattice of even columns, with rows by the golden ratio.
  frame->jitter_x = ((float)frame->sample_index + 0.5f) / (float)frame->sample_count - 0.5f;
  frame->jitter_y = remainderf(frame->jitter_x * (float)frame->sample_count * 0.618034f, 1);
  fol_scratch scratch;
  if (!fol_take_scratch(device, frame, sizeof *frame, &scratch)) return false;
  fol_render_constants constants = {.frames.address = scratch.address};
  fol_barrier(device);
  record_visibility(renderer, constants);
  bind_pipeline(renderer, VK_PIPELINE_BIND_POINT_COMPUTE, renderer->shade);
  fol_push_constants(device, renderer->layout, &constants, sizeof constants);
  device->vk.CmdDispatch(device->commands, fol_groups_for(frame->width, FOL_SHADE_GROUP),
                         fol_groups_for(frame->height, FOL_SHADE_GROUP), 1);
  return true;
}

bool fol_render(fol_renderer *renderer, const fol_picture_def *def, fol_picture *picture,
                fol_error *error) {
  fol_device *device = fol_enter(renderer->gpu, error);
  if (!check_picture(def, error) ||
      !fol_fit_targets(renderer, (VkExtent2D){def->width, def->height}))
    return false;
  // A submission for each sample, so that none runs long enough for the system to reset the GPU.
  for (fol_frame frame = frame_of(def); frame.sample_index < def->samples; frame.sample_index++)
    if (!fol_begin_commands(device) ||
        !fol_finish_commands(device, record_sample(renderer, &def->camera, &frame)))
      return false;
  *picture = (fol_picture){.image = {renderer->targets.pixels.mapped, def->width, def->height},
                           .draws = (uint32_t)renderer->culler.draws.count};
  const uint32_t *counters = renderer->counts.mapped;
  for (uint32_t family = 0; family < renderer->culler.family_count; family++)
    picture->visible_plants += counters[FOL_WRITTEN(family * FOL_LEVELS)];
  return true;
}
