// gpu-frame: a field of thin quads at 1080p, against the append baseline's scatter and draw. Both
// are timed by the GPU's own clock, and must cover the same share of the picture.
#include "append.h"

#include "bench.h"

#include <stdio.h>

static const uint32_t vertex_code[] =
#include "append.vert.inc"
    ;
static const uint32_t fragment_code[] =
#include "append.frag.inc"
    ;

enum { WIDTH = 1920, HEIGHT = 1080, PIXELS = WIDTH * HEIGHT, MOST_REPEATS = 21 };

#define DENSITY 100.0 // quads per m², so a larger field is a wider one
#define QUAD_WIDTH 0.04f
#define QUAD_HEIGHT 1.0f // and the scale is from 0.25 to 0.5

static const uint32_t quad_indices[6] = {0, 1, 2, 2, 1, 3};

typedef struct baseline {
  append scatter;
  VkPipeline pipeline;
  fol_texture color, depth;
  fol_buffer indices, command, pixels;
  append_view view;
} baseline;

// From the south edge, looking north and a little down.
static append_view view_of(const fol_camera *camera) {
  fol_vec3 eye = fol_vec3_of(camera->eye),
           forward = fol_normalize(fol_sub(fol_vec3_of(camera->look_at), eye));
  double zoom = 1 / tan(camera->fov * FOL_PI / 360);
  fol_vec3 rows[3] = {{zoom * HEIGHT / WIDTH, 0, 0},
                      fol_scale(fol_cross(forward, (fol_vec3){1, 0, 0}), zoom),
                      forward};
  append_view view = {.width = QUAD_WIDTH, .height = QUAD_HEIGHT};
  float *out[3] = {view.clip_x, view.clip_y, view.clip_w};
  for (int i = 0; i < 3; i++) {
    fol_store_floats(out[i], rows[i]);
    out[i][3] = (float)-fol_dot(rows[i], eye);
  }
  return view;
}

static baseline open_baseline(fol_device *device, const fol_mesh_def *field, uint32_t quads,
                              const fol_camera *camera) {
  fol_drawing_def def = {FOL_SHADER(vertex_code), FOL_SHADER(fragment_code), 0,
                         VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_D32_SFLOAT};
  baseline it = {open_append(device, field, quads),
                 fol_create_drawing(device, device->plain_layout, &def), .view = view_of(camera)};
  it.view.plants = it.scatter.pass.first_half;
  VkExtent2D size = {WIDTH, HEIGHT};
  require(it.pipeline && fol_begin_commands(device) &&
          fol_create_texture(device, def.color, size, 1, 1,
                             VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                             &it.color) &&
          fol_create_texture(device, def.depth, size, 1, 1,
                             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, &it.depth) &&
          fol_upload_buffer(device, quad_indices, sizeof quad_indices, &it.indices) &&
          fol_upload_buffer(device, &(fol_draw){.index_count = 6}, sizeof(fol_draw), &it.command) &&
          fol_create_buffer(device, sizeof(uint32_t[PIXELS]), FOL_FOR_READBACK, &it.pixels) &&
          fol_finish_commands(device, true));
  it.scatter.pass.counter.address = it.command.address + offsetof(fol_draw, instance_count);
  return it;
}

static VkRenderingAttachmentInfo cleared(const fol_device *device, const fol_texture *target) {
  fol_change_layout(device, target, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
  return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                     .imageView = target->view,
                                     .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                     .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
}

static double time_baseline(fol_device *device, const baseline *it) {
  const fol_vulkan_functions *vk = &device->vk;
  require(fol_begin_commands(device));
  device->busy_ms = 0;
  vk->CmdFillBuffer(device->commands, it->command.buffer, offsetof(fol_draw, instance_count), 4, 0);
  fol_barrier(device);
  record_append(device, &it->scatter);
  fol_barrier(device);
  VkRenderingAttachmentInfo color = cleared(device, &it->color),
                            depth = cleared(device, &it->depth);
  VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                          .renderArea.extent = {WIDTH, HEIGHT},
                          .layerCount = 1,
                          .colorAttachmentCount = 1,
                          .pColorAttachments = &color,
                          .pDepthAttachment = &depth};
  vk->CmdBeginRendering(device->commands, &pass);
  vk->CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, it->pipeline);
  vk->CmdSetViewport(device->commands, 0, 1, &(VkViewport){0, 0, WIDTH, HEIGHT, 0, 1});
  vk->CmdSetScissor(device->commands, 0, 1, &pass.renderArea);
  vk->CmdBindIndexBuffer(device->commands, it->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
  fol_push_constants(device, device->plain_layout, &it->view, sizeof it->view);
  vk->CmdDrawIndexedIndirect(device->commands, it->command.buffer, 0, 1, 0);
  vk->CmdEndRendering(device->commands);
  require(fol_finish_commands(device, true));
  return device->busy_ms;
}

// Returns the pixels that its last picture covered.
static size_t close_baseline(fol_device *device, baseline *it) {
  PFN_vkCmdCopyImageToBuffer copy = (PFN_vkCmdCopyImageToBuffer)device->def.get_instance_proc_addr(
      device->instance, "vkCmdCopyImageToBuffer");
  require(fol_begin_commands(device));
  fol_change_layout(device, &it->color, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                    VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
  copy(device->commands, it->color.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, it->pixels.buffer,
       1,
       &(VkBufferImageCopy){.imageSubresource = {it->color.aspect, 0, 0, 1},
                            .imageExtent = {WIDTH, HEIGHT, 1}});
  require(fol_finish_commands(device, true));
  size_t covered = 0;
  for (size_t i = 0; i < PIXELS; i++) covered += ((const uint32_t *)it->pixels.mapped)[i] != 0;
  close_append(device, &it->scatter);
  fol_destroy_texture(device, &it->color);
  fol_destroy_texture(device, &it->depth);
  fol_destroy_buffer(device, &it->indices);
  fol_destroy_buffer(device, &it->command);
  fol_destroy_buffer(device, &it->pixels);
  device->vk.DestroyPipeline(device->device, it->pipeline, NULL);
  return covered;
}

static fol_world *build_field(double side) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = fol_default_species("quad");
  species.density = (float)DENSITY;
  species.min_scale = 0.25f;
  species.max_scale = 0.5f;
  species.cull_distance = (float)(2 * side);
  species.wind_influence = species.fade = 0;
  fol_volume_def volume = fol_default_volume();
  volume.species = &species.name;
  volume.species_count = 1;
  volume.half_extents[0] = volume.half_extents[2] = side / 2;
  require(world && fol_add_species(world, &species).value && fol_add_volume(world, &volume).value);
  return world;
}

static fol_renderer *open_renderer(fol_gpu *gpu) {
  fol_vertex vertices[4];
  for (int i = 0; i < 4; i++)
    vertices[i] =
        (fol_vertex){{QUAD_WIDTH * ((float)(i & 1) - 0.5f), QUAD_HEIGHT * (float)(i >> 1), 0},
                     {0, 0, 1},
                     {0, 0},
                     {0.1f, 0.2f, 0.04f}};
  fol_part part = {0, 6, fol_default_material()};
  part.material.ground_normal = true;
  fol_model quad = {vertices, (uint32_t *)quad_indices, &part, NULL, 4, 6, 1, .image_count = 0};
  fol_look look = {fol_find_species(gpu->world, "quad"), &quad, .variant = 0};
  fol_error error;
  fol_renderer *renderer =
      fol_renderer_create(gpu, &(fol_renderer_def){&look, .look_count = 1}, &error);
  if (!renderer) give_up(error.message);
  return renderer;
}

// Also returns the pixels that plants cover.
static size_t time_ours(fol_gpu *gpu, fol_renderer *renderer, fol_picture_def def, size_t repeats,
                        bench_result *result) {
  fol_error error;
  fol_picture picture;
  def.outputs = FOL_OUTPUT_IDS;
  require(fol_render(renderer, &def, &picture, &error) && picture.stats.complete);
  size_t covered = 0;
  for (size_t i = 0; i < PIXELS; i++) covered += picture.species[i] != 0;
  def.outputs = 0;
  double times[MOST_REPEATS];
  for (size_t i = 0; i < repeats; i++) {
    require(fol_render(renderer, &def, &picture, &error));
    times[i] = fol_gpu_get_stats(gpu).device_ms;
  }
  result->ours_ms = median(times, repeats);
  describe_passes(picture.stats.pass_ms, result->note, sizeof result->note);
  return covered;
}

static void compare(const bench_run *run, uint32_t quads, double target) {
  double side = sqrt(quads / DENSITY);
  fol_mesh_def field = sample_mesh("field", flat, 71, side);
  fol_world *world = build_field(side);
  fol_gpu *gpu = open_gpu(world);
  fol_picture_def def = fol_default_picture();
  def.camera = (fol_camera){{0, side / 10, 0.6 * side}, {0, 0, 0.2 * side}, 60};
  def.width = WIDTH;
  def.height = HEIGHT;
  def.samples = 1;
  def.shadow_distance = 0;
  def.occlusion = false;
  size_t repeats = is_software(gpu) ? 1 : MOST_REPEATS;
  fol_error error;
  baseline theirs = open_baseline(fol_enter(gpu, &error), &field, quads, &def.camera);
  double times[MOST_REPEATS];
  time_baseline(&gpu->device, &theirs);
  for (size_t i = 0; i < repeats; i++) times[i] = time_baseline(&gpu->device, &theirs);
  double expected = (double)close_baseline(&gpu->device, &theirs);
  fol_renderer *renderer = open_renderer(gpu);
  for (int hardware = 0; hardware < 2; hardware++) {
    bench_result result = {.baseline_ms = median(times, repeats),
                           .target = hardware ? 0 : target,
                           .device = fol_gpu_name(gpu)};
    if (hardware) def.largest_compute_triangle = 0;
    require(fabs((double)time_ours(gpu, renderer, def, repeats, &result) / expected - 1) < 0.05);
    result.limit_ms = time_device_filling(gpu, 16 * (uint64_t)quads + sizeof(uint32_t[PIXELS]));
    snprintf(result.name, sizeof result.name, "%gM quads%s", quads / 1e6,
             hardware ? ", hardware only" : "");
    report(run, &result);
  }
  fol_renderer_destroy(renderer);
  fol_gpu_destroy(gpu);
  fol_world_destroy(world);
  free_mesh(&field);
}

void bench_gpu_frame(const bench_run *run) {
  compare(run, 1000000, 15);
  compare(run, 16000000, 60);
}
