// Making and ending a renderer: its models, descriptors, pipelines and targets.
#include "render/renderer.h"

#include "base/maths.h"

static const uint32_t vertex_code[] =
#include "visibility.vert.inc"
    ;
static const uint32_t fragment_code[] =
#include "visibility.frag.inc"
    ;
static const uint32_t shade_code[] =
#include "shade.comp.inc"
    ;

enum { BINDINGS = FOL_TEXTURE_SIZES + 1 }; // the textures, then the visibility buffer

#define VISIBILITY_FORMAT VK_FORMAT_R32G32_UINT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
#define TEXTURE_TYPE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER

static bool create_descriptors(fol_renderer *renderer) {
  const fol_device *device = &renderer->gpu->device;
  const fol_vulkan_functions *vk = &device->vk;
  VkSamplerCreateInfo nearest = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, smooth = nearest;
  smooth.magFilter = smooth.minFilter = VK_FILTER_LINEAR;
  smooth.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
  smooth.maxLod = VK_LOD_CLAMP_NONE;
  VkResult result = vk->CreateSampler(device->device, &smooth, NULL, &renderer->samplers[0]);
  if (!result) result = vk->CreateSampler(device->device, &nearest, NULL, &renderer->samplers[1]);

  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++)
    bindings[i] = (VkDescriptorSetLayoutBinding){i, TEXTURE_TYPE, 1, VK_SHADER_STAGE_ALL, NULL};
  VkDescriptorSetLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = BINDINGS, .pBindings = bindings};
  VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                     .poolSizeCount = 1,
                                     .pPoolSizes = &(VkDescriptorPoolSize){TEXTURE_TYPE, BINDINGS}};
  if (!result)
    result = vk->CreateDescriptorSetLayout(device->device, &layout, NULL, &renderer->set_layout);
  if (!result)
    result = vk->CreateDescriptorPool(device->device, &pool, NULL, &renderer->descriptor_pool);
  VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                     renderer->descriptor_pool, 1, &renderer->set_layout};
  if (!result) result = vk->AllocateDescriptorSets(device->device, &set, &renderer->set);
  return fol_check(device, result, "create descriptors");
}

static void bind_texture(const fol_renderer *renderer, uint32_t binding,
                         const fol_texture *texture) {
  const fol_device *device = &renderer->gpu->device;
  VkDescriptorImageInfo image = {renderer->samplers[binding == FOL_TEXTURE_SIZES], texture->view,
                                 VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = renderer->set,
                                .dstBinding = binding,
                                .descriptorCount = 1,
                                .descriptorType = TEXTURE_TYPE,
                                .pImageInfo = &image};
  device->vk.UpdateDescriptorSets(device->device, 1, &write, 0, NULL);
}

static bool create_pipelines(fol_renderer *renderer) {
  fol_device *device = &renderer->gpu->device;
  renderer->layout = fol_create_layout(device, renderer->set_layout);
  if (!renderer->layout) return false;
  for (uint32_t drawing = 0; drawing < FOL_COUNT_OF(renderer->draw); drawing++) {
    fol_raster_def def = {FOL_SHADER(vertex_code), FOL_SHADER(fragment_code), drawing,
                          VISIBILITY_FORMAT, DEPTH_FORMAT};
    renderer->draw[drawing] = fol_create_raster(device, renderer->layout, &def);
    if (!renderer->draw[drawing]) return false;
  }
  renderer->shade = fol_create_compute(device, renderer->layout, FOL_SHADER(shade_code), 0);
  return renderer->shade != VK_NULL_HANDLE;
}

fol_renderer *fol_renderer_create(fol_gpu *gpu, const fol_look *looks, size_t look_count,
                                  fol_error *error) {
  fol_device *device = fol_enter(gpu, error);
  fol_renderer *renderer = fol_allocate_zeroed(device->host_memory, sizeof *renderer);
  if (!renderer) {
    (void)fol_fail_memory(error);
    return NULL;
  }
  renderer->gpu = gpu;
  if (!fol_begin_commands(device) ||
      !fol_finish_commands(device, fol_upload_models(renderer, looks, look_count)) ||
      !create_descriptors(renderer) || !create_pipelines(renderer)) {
    fol_renderer_destroy(renderer);
    return NULL;
  }
  for (uint32_t size = 0; size < FOL_TEXTURE_SIZES; size++)
    bind_texture(renderer, size, &renderer->models.textures[size]);
  return renderer;
}

static void free_targets(fol_device *device, fol_targets *targets) {
  fol_destroy_texture(device, &targets->visibility);
  fol_destroy_texture(device, &targets->depth);
  fol_destroy_buffer(device, &targets->sums);
  fol_destroy_buffer(device, &targets->pixels);
  targets->size = (VkExtent2D){0};
}

bool fol_fit_targets(fol_renderer *renderer, VkExtent2D size) {
  fol_device *device = &renderer->gpu->device;
  fol_targets *targets = &renderer->targets;
  if (targets->size.width == size.width && targets->size.height == size.height) return true;
  free_targets(device, targets);
  VkDeviceSize pixels = (VkDeviceSize)size.width * size.height;
  if (!fol_create_texture(device, VISIBILITY_FORMAT, size, 0, 1,
                          VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                          &targets->visibility) ||
      !fol_create_texture(device, DEPTH_FORMAT, size, 0, 1,
                          VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, &targets->depth) ||
      !fol_create_buffer(device, pixels * sizeof(fol_float4), FOL_ON_DEVICE, &targets->sums) ||
      !fol_create_buffer(device, pixels * sizeof(uint32_t), FOL_FOR_READBACK, &targets->pixels))
    return false;
  bind_texture(renderer, FOL_TEXTURE_SIZES, &targets->visibility);
  targets->size = size;
  return true;
}

void fol_renderer_destroy(fol_renderer *renderer) {
  if (!renderer) return;
  fol_device *device = &renderer->gpu->device;
  const fol_vulkan_functions *vk = &device->vk;
  fol_free_models(device, &renderer->models);
  fol_free_culler(device, &renderer->culler);
  free_targets(device, &renderer->targets);
  fol_destroy_buffer(device, &renderer->counts);
  for (size_t i = 0; i < FOL_COUNT_OF(renderer->draw); i++)
    vk->DestroyPipeline(device->device, renderer->draw[i], NULL);
  vk->DestroyPipeline(device->device, renderer->shade, NULL);
  vk->DestroyPipelineLayout(device->device, renderer->layout, NULL);
  vk->DestroyDescriptorPool(device->device, renderer->descriptor_pool, NULL);
  vk->DestroyDescriptorSetLayout(device->device, renderer->set_layout, NULL);
  for (size_t i = 0; i < FOL_COUNT_OF(renderer->samplers); i++)
    vk->DestroySampler(device->device, renderer->samplers[i], NULL);
  fol_release(renderer);
}
