// Making and ending a renderer: its models, descriptors and pipelines.
#include "render/renderer.h"

static const uint32_t number_code[] =
#include "number.comp.inc"
    ;
static const uint32_t terrain_code[] =
#include "terrain.comp.inc"
    ;
static const uint32_t shade_code[] =
#include "shade.comp.inc"
    ;
static const uint32_t blend_code[] =
#include "blend.comp.inc"
    ;
static const uint32_t identify_code[] =
#include "identify.comp.inc"
    ;
static const uint32_t pyramid_code[] =
#include "pyramid.comp.inc"
    ;
static const uint32_t sunlit_code[] =
#include "sunlit.comp.inc"
    ;
static const uint32_t raster_code[] =
#include "raster.comp.inc"
    ;
static const uint32_t vertex_code[] =
#include "raster.vert.inc"
    ;
static const uint32_t fragment_code[] =
#include "raster.frag.inc"
    ;

static VkPipeline compile(const fol_renderer *renderer, uint32_t stage) {
  const fol_shader shaders[] = {
      [FOL_NUMBER] = FOL_SHADER(number_code),     [FOL_TERRAIN] = FOL_SHADER(terrain_code),
      [FOL_SHADE] = FOL_SHADER(shade_code),       [FOL_BLEND] = FOL_SHADER(blend_code),
      [FOL_IDENTIFY] = FOL_SHADER(identify_code), [FOL_PYRAMID] = FOL_SHADER(pyramid_code),
      [FOL_SUNLIT] = FOL_SHADER(sunlit_code),     [FOL_COMPUTE_RASTER] = FOL_SHADER(raster_code)};
  fol_device *device = &renderer->gpu->device;
  if (stage >= FOL_HARDWARE_RASTER)
    return fol_create_drawing(device, renderer->layout,
                              &(fol_drawing_def){FOL_SHADER(vertex_code), FOL_SHADER(fragment_code),
                                                 .variant = stage - FOL_HARDWARE_RASTER});
  uint32_t shader = FOL_MIN(stage, FOL_COMPUTE_RASTER);
  return fol_create_compute(device, renderer->layout, shaders[shader], stage - shader);
}

bool fol_bind_stage(fol_renderer *renderer, uint32_t stage) {
  const fol_device *device = &renderer->gpu->device;
  if (!renderer->pipelines[stage]) renderer->pipelines[stage] = compile(renderer, stage);
  if (!renderer->pipelines[stage]) return false;
  VkPipelineBindPoint point = stage >= FOL_HARDWARE_RASTER ? VK_PIPELINE_BIND_POINT_GRAPHICS
                                                           : VK_PIPELINE_BIND_POINT_COMPUTE;
  device->vk.CmdBindPipeline(device->commands, point, renderer->pipelines[stage]);
  return true;
}

void fol_bind_frame(const fol_renderer *renderer) {
  const fol_device *device = &renderer->gpu->device;
  for (VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_GRAPHICS;
       point <= VK_PIPELINE_BIND_POINT_COMPUTE; point++)
    device->vk.CmdBindDescriptorSets(device->commands, point, renderer->layout, 0, 1,
                                     &renderer->set, 0, NULL);
}

static const VkDescriptorSetLayoutBinding bindings[] = {
    {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_ALL, NULL},
    {1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_ALL, NULL}};

static bool create_objects(fol_renderer *renderer) {
  const fol_device *device = &renderer->gpu->device;
  const fol_vulkan_functions *vk = &device->vk;
  VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                 .maxLod = VK_LOD_CLAMP_NONE};
  VkQueryPoolCreateInfo clock = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                 .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                 .queryCount = FOL_MAX_FRAMES_IN_FLIGHT * (FOL_PASS_COUNT + 1)};
  VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = 2, .pBindings = bindings};
  VkDescriptorPoolCreateInfo pool = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 2,
      .pPoolSizes = (VkDescriptorPoolSize[]){{bindings[0].descriptorType, 1},
                                             {bindings[1].descriptorType, 1}}};
  VkResult result = vk->CreateSampler(device->device, &sampler, NULL, &renderer->sampler);
  if (!result) result = vk->CreateQueryPool(device->device, &clock, NULL, &renderer->clock);
  if (!result)
    result = vk->CreateDescriptorSetLayout(device->device, &layout, NULL, &renderer->set_layout);
  if (!result)
    result = vk->CreateDescriptorPool(device->device, &pool, NULL, &renderer->descriptor_pool);
  VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                     renderer->descriptor_pool, 1, &renderer->set_layout};
  if (!result) result = vk->AllocateDescriptorSets(device->device, &set, &renderer->set);
  return fol_check(device, result, "create descriptors");
}

static void write_descriptors(const fol_renderer *renderer) {
  const fol_device *device = &renderer->gpu->device;
  VkDescriptorBufferInfo frame = {renderer->uniforms.buffer, 0, VK_WHOLE_SIZE};
  VkDescriptorImageInfo atlas = {renderer->sampler, renderer->models.atlas.view,
                                 VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  for (uint32_t i = 0; i < FOL_COUNT_OF(bindings); i++) {
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = renderer->set,
                                  .dstBinding = i,
                                  .descriptorCount = 1,
                                  .descriptorType = bindings[i].descriptorType,
                                  .pImageInfo = &atlas,
                                  .pBufferInfo = &frame};
    device->vk.UpdateDescriptorSets(device->device, 1, &write, 0, NULL);
  }
}

static bool set_up(fol_renderer *renderer, const fol_renderer_def *def) {
  fol_gpu *gpu = renderer->gpu;
  fol_device *device = &gpu->device;
  if (!create_objects(renderer)) return false;
  renderer->layout = fol_create_layout(device, renderer->set_layout);
  if (!renderer->layout ||
      !fol_create_buffer(device, sizeof(fol_frame), FOL_ON_DEVICE, &renderer->uniforms) ||
      !fol_create_buffer(device, sizeof(fol_raster_work[FOL_LENSES][FOL_KINDS]), FOL_ON_DEVICE,
                         &renderer->work))
    return false;
  if (device->frames_in_flight)
    return fol_join_commands(device, def->commands) &&
           fol_upload_models(gpu, def, &renderer->models);
  return fol_begin_commands(device) &&
         fol_finish_commands(device, fol_upload_models(gpu, def, &renderer->models));
}

fol_renderer *fol_renderer_create(fol_gpu *gpu, const fol_renderer_def *def, fol_error *error) {
  fol_renderer *renderer =
      fol_allocate_zeroed(fol_enter(gpu, error)->host_memory, sizeof *renderer);
  if (!renderer) {
    (void)fol_fail_memory(error);
    return NULL;
  }
  renderer->gpu = gpu;
  renderer->split = fol_first_split();
  if (!set_up(renderer, def)) {
    fol_renderer_destroy(renderer);
    return NULL;
  }
  write_descriptors(renderer);
  return renderer;
}

static void free_buffers(fol_device *device, fol_renderer *renderer) {
  fol_targets *targets = &renderer->targets;
  fol_prints *prints = &renderer->prints;
  fol_buffer *buffers[] = {&renderer->work,   &renderer->uniforms, &targets->visibility,
                           &targets->colors,  &targets->history,   &targets->blended,
                           &targets->motions, &targets->pixels,    &targets->sunlit,
                           &targets->depths,  &targets->sources,   &prints->pixels,
                           &prints->depths,   &prints->sources,    &prints->motions};
  for (size_t i = 0; i < FOL_COUNT_OF(buffers); i++) fol_destroy_buffer(device, buffers[i]);
  for (fol_lens_lists *lists = renderer->lists; lists < renderer->lists + FOL_LENSES; lists++) {
    fol_destroy_buffer(device, &lists->first_ids);
    fol_destroy_buffer(device, &lists->draws);
    fol_destroy_buffer(device, &lists->queued);
    fol_destroy_buffer(device, &lists->pyramid);
    fol_destroy_buffer(device, &lists->needs);
    fol_destroy_buffer(device, &lists->shadows);
  }
  for (size_t i = 0; i < FOL_MAX_FRAMES_IN_FLIGHT; i++)
    fol_destroy_buffer(device, &renderer->receipts[i].work);
}

void fol_renderer_destroy(fol_renderer *renderer) {
  if (!renderer) return;
  fol_device *device = &renderer->gpu->device;
  const fol_vulkan_functions *vk = &device->vk;
  fol_free_models(device, &renderer->models);
  fol_free_cast(&renderer->cast);
  fol_free_cover(device, &renderer->cover);
  fol_free_culler(device, &renderer->culler);
  free_buffers(device, renderer);
  for (size_t i = 0; i < FOL_STAGES; i++)
    vk->DestroyPipeline(device->device, renderer->pipelines[i], NULL);
  vk->DestroyPipelineLayout(device->device, renderer->layout, NULL);
  vk->DestroyDescriptorPool(device->device, renderer->descriptor_pool, NULL);
  vk->DestroyDescriptorSetLayout(device->device, renderer->set_layout, NULL);
  vk->DestroyQueryPool(device->device, renderer->clock, NULL);
  vk->DestroySampler(device->device, renderer->sampler, NULL);
  fol_release(renderer->prints.species.items);
  fol_release(renderer->prints.plants.items);
  fol_release(renderer);
}
