// Packing textures into the layers of one array, since some devices cannot index several.
#include "render/renderer.h"

#include <stdatomic.h>

enum { MOST_AT_ONCE = 24 }; // textures: so many of the largest still fit one buffer

typedef struct baking {
  fol_memory *memory;
  const fol_texture_source *sources;
  char *staging;
  atomic_bool out_of_memory;
} baking;

static size_t bytes_before(const fol_texture_source *sources, size_t index) {
  size_t bytes = 0;
  while (index) bytes += fol_mipmap_bytes(sources[--index].side);
  return bytes;
}

// In the host's own memory first: staging may be slow to read.
static void bake_texture(void *context, size_t index, uint32_t worker) {
  (void)worker;
  baking *job = context;
  size_t size = fol_mipmap_bytes(job->sources[index].side);
  void *chain = fol_allocate_zeroed(job->memory, size);
  if (!chain) {
    job->out_of_memory = true;
    return;
  }
  fol_make_mipmaps(&job->sources[index], chain);
  memcpy(job->staging + bytes_before(job->sources, index), chain, size);
  fol_release(chain);
}

// Largest first along a Z curve, which leaves no gaps. Returns the number of layers.
static uint32_t pack(fol_texture_source *sources, size_t count, uint32_t side) {
  uint64_t used = 0, per_layer = 1; // in squares of the size in hand
  for (uint32_t halvings = 0; side >> halvings >= FOL_SMALLEST_MIP;
       halvings++, used *= 4, per_layer *= 4)
    for (size_t i = 0; i < count; i++) {
      if (sources[i].side != side >> halvings) continue;
      uint32_t column = 0, row = 0;
      for (uint32_t bit = 0; bit < halvings; bit++) {
        column |= (uint32_t)(used >> 2 * bit & 1) << bit;
        row |= (uint32_t)(used >> (2 * bit + 1) & 1) << bit;
      }
      sources[i].place = FOL_TEXTURE(halvings, column, row, (uint32_t)(used / per_layer));
      used++;
    }
  return (uint32_t)FOL_MAX((used + per_layer - 1) / per_layer, 1);
}

static void copy_levels(const fol_device *device, const fol_texture_source *source,
                        fol_scratch staging, const fol_texture *atlas) {
  for (uint32_t level = 0, side = source->side; side >= FOL_SMALLEST_MIP; level++, side /= 2) {
    VkBufferImageCopy copy = {
        .bufferOffset = staging.offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, source->place >> 20, 1},
        .imageOffset = {(int32_t)((source->place >> 4 & 255) * side),
                        (int32_t)((source->place >> 12 & 255) * side), 0},
        .imageExtent = {side, side, 1}};
    device->vk.CmdCopyBufferToImage(device->commands, staging.buffer, atlas->image,
                                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    staging.offset += (VkDeviceSize)4 * side * side;
  }
}

static bool upload_textures(fol_gpu *gpu, const fol_texture_source *sources, size_t count,
                            const fol_texture *atlas) {
  fol_device *device = &gpu->device;
  fol_scratch staging;
  if (!fol_take_staging(device, bytes_before(sources, count), &staging)) return false;
  baking job = {.memory = device->host_memory, .sources = sources, .staging = staging.mapped};
  fol_run_tasks(gpu->world->crew.threads, count, SIZE_MAX, bake_texture, &job);
  if (job.out_of_memory) return fol_fail_memory(device->error);
  for (size_t i = 0; i < count; i++) {
    copy_levels(device, &sources[i], staging, atlas);
    staging.offset += fol_mipmap_bytes(sources[i].side);
  }
  return true;
}

bool fol_upload_atlas(fol_gpu *gpu, fol_texture_source *sources, size_t count, fol_models *models) {
  fol_device *device = &gpu->device;
  uint32_t side = FOL_SMALLEST_MIP, levels = 1;
  for (size_t i = 0; i < count; i++)
    for (; side < sources[i].side; side *= 2) levels++;
  uint32_t layers = pack(sources, count, side);
  uint32_t most = FOL_MIN(device->properties.limits.maxImageArrayLayers, 2048);
  if (layers > most)
    return fol_fail(device->error, FOL_OVER_LIMIT, "texture",
                    "the textures fill %u squares of %u texels, and this GPU's limit is %u", layers,
                    side, most);
  if (!fol_create_texture(device, VK_FORMAT_R8G8B8A8_UNORM, (VkExtent2D){side, side}, layers,
                          levels, VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                          &models->atlas))
    return false;
  models->atlas_size = side;
  fol_change_layout(device, &models->atlas, VK_IMAGE_LAYOUT_UNDEFINED,
                    VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  for (size_t first = 0; first < count; first += MOST_AT_ONCE)
    if (!upload_textures(gpu, sources + first, FOL_MIN(count - first, MOST_AT_ONCE),
                         &models->atlas))
      return false;
  fol_change_layout(device, &models->atlas, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  return true;
}
