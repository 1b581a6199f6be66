// Turning images into square textures with mipmaps that keep a cut-out's coverage.
#include "render/renderer.h"

#include "base/maths.h"

#include <stdatomic.h>
#include <string.h>

// Below this size, filtering blurs a cut-out's few solid texels under its cutoff.
enum { SMALLEST_LEVEL = 16, MOST_LEVELS = 12 };

typedef struct texel {
  uint8_t color[3], alpha;
} texel;

// Colour is averaged as its square, which is close to linear light, and weighted by alpha, so that
// whatever lies under transparent texels does not show.
typedef struct mixture {
  float color[3], weight, alpha;
} mixture;

static inline void stir(mixture *mix, texel in, float share, bool cut_out) {
  float alpha = cut_out ? (float)in.alpha : 255, weight = share * (alpha + 0.01f);
  for (int i = 0; i < 3; i++) mix->color[i] += weight * (float)(in.color[i] * in.color[i]);
  mix->weight += weight;
  mix->alpha += share * alpha;
}

static inline texel pour(mixture mix) {
  texel out = {.alpha = (uint8_t)lrintf(mix.alpha)};
  for (int i = 0; i < 3; i++) out.color[i] = (uint8_t)lrintf(sqrtf(mix.color[i] / mix.weight));
  return out;
}

uint32_t fol_texture_size_of(const fol_image *image) {
  uint32_t size = 0;
  while (size + 1 < FOL_TEXTURE_SIZES &&
         FOL_SMALLEST_TEXTURE << size < FOL_MAX(image->width, image->height))
    size++;
  return size;
}

static void stir_bilinear(mixture *mix, const fol_texture_source *source, float u, float v,
                          float share) {
  const fol_image *image = source->image;
  float x = FOL_MAX(u * (float)image->width - 0.5f, 0),
        y = FOL_MAX(v * (float)image->height - 0.5f, 0);
  uint32_t left = (uint32_t)x, top = (uint32_t)y;
  float across[2] = {(float)left + 1 - x, x - (float)left};
  float down[2] = {(float)top + 1 - y, y - (float)top};
  for (uint32_t i = 0; i < 4; i++) {
    size_t row = FOL_MIN(top + i / 2, image->height - 1);
    texel in = ((const texel *)
                    image->pixels)[row * image->width + FOL_MIN(left + i % 2, image->width - 1)];
    stir(mix, in, share * across[i % 2] * down[i / 2], source->alpha_cutoff > 0);
  }
}

static void resample(const fol_texture_source *source, size_t side, texel *out) {
  const fol_image *image = source->image;
  if (image->width == side && image->height == side) {
    memcpy(out, image->pixels, side * side * sizeof *out);
    return;
  }
  size_t taps = (FOL_MAX(image->width, image->height) - 1) / side + 1;
  float step = 1 / (float)(side * taps);
  for (size_t y = 0; y < side * taps; y += taps)
    for (size_t x = 0; x < side * taps; x += taps) {
      mixture mix = {0};
      for (size_t down = 0; down < taps; down++)
        for (size_t across = 0; across < taps; across++)
          stir_bilinear(&mix, source, ((float)(x + across) + 0.5f) * step,
                        ((float)(y + down) + 0.5f) * step, 1 / (float)(taps * taps));
      *out++ = pour(mix);
    }
}

static void halve(const texel *in, size_t side, bool cut_out, texel *out) {
  for (size_t y = 0; y < side; y += 2)
    for (size_t x = 0; x < side; x += 2) {
      mixture mix = {0};
      for (size_t i = 0; i < 4; i++) stir(&mix, in[(y + i / 2) * side + x + i % 2], 0.25f, cut_out);
      *out++ = pour(mix);
    }
}

// Gives transparent texels the colour of their surroundings, which filtering will mix in.
static void bleed(texel *fine, size_t side, const texel *coarse) {
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++)
      if (fine[y * side + x].alpha < 16)
        memcpy(fine[y * side + x].color, coarse[y / 2 * (side / 2) + x / 2].color, 3);
}

// Scales alpha so that as large a share passes the cutoff as at full size. Otherwise thin leaves
// average away, and far trees go bald.
static void keep_coverage(texel *level, size_t count, double coverage, float cutoff) {
  size_t histogram[256] = {0}, passing = 0;
  for (size_t i = 0; i < count; i++) histogram[level[i].alpha]++;
  int least = 256;
  while (least > 1 && (double)passing < coverage * (double)count) passing += histogram[--least];
  float gain = 255 * cutoff / ((float)least - 0.5f);
  for (size_t i = 0; i < count; i++)
    level[i].alpha = (uint8_t)FOL_MIN(lrintf((float)level[i].alpha * gain), 255);
}

typedef struct baking {
  fol_memory *memory;
  const fol_texture_sources *sources;
  size_t side, chain_size; // texels
  uint32_t levels;
  texel *staging;
  atomic_bool out_of_memory;
} baking;

static void bake_layer(void *context, size_t layer, uint32_t worker) {
  (void)worker;
  baking *job = context;
  const fol_texture_source *source = &job->sources->items[layer];
  texel *levels[MOST_LEVELS] = {fol_allocate_zeroed(job->memory, job->chain_size * sizeof(texel))};
  if (!levels[0]) {
    job->out_of_memory = true;
    return;
  }
  resample(source, job->side, levels[0]);
  uint32_t level = 1;
  for (; level < job->levels; level++) {
    size_t side = job->side >> (level - 1);
    levels[level] = levels[level - 1] + side * side;
    halve(levels[level - 1], side, source->alpha_cutoff > 0, levels[level]);
  }
  if (source->alpha_cutoff > 0) {
    size_t passing = 0, count = job->side * job->side;
    for (size_t i = 0; i < count; i++)
      passing += (float)levels[0][i].alpha >= 255 * source->alpha_cutoff;
    while (--level > 0) {
      bleed(levels[level - 1], job->side >> (level - 1), levels[level]);
      keep_coverage(levels[level], count >> 2 * level, (double)passing / (double)count,
                    source->alpha_cutoff);
    }
  }
  memcpy(job->staging + layer * job->chain_size, levels[0], job->chain_size * sizeof(texel));
  fol_release(levels[0]);
}

static void copy_levels(const fol_device *device, const baking *job, fol_scratch staging,
                        const fol_texture *array) {
  VkDeviceSize offset = staging.offset;
  for (uint32_t layer = 0; layer < job->sources->count; layer++)
    for (uint32_t level = 0; level < job->levels; level++) {
      uint32_t side = (uint32_t)job->side >> level;
      VkBufferImageCopy copy = {.bufferOffset = offset,
                                .imageSubresource = {array->aspect, level, layer, 1},
                                .imageExtent = {side, side, 1}};
      device->vk.CmdCopyBufferToImage(device->commands, staging.buffer, array->image,
                                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
      offset += sizeof(texel) * side * side;
    }
}

bool fol_upload_textures(fol_gpu *gpu, uint32_t size, const fol_texture_sources *sources,
                         fol_texture *array) {
  fol_device *device = &gpu->device;
  if (sources->count > device->properties.limits.maxImageArrayLayers)
    return fol_fail(device->error, FOL_OVER_LIMIT, "texture",
                    "there are %zu textures of one size, and this GPU's limit is %u",
                    sources->count, device->properties.limits.maxImageArrayLayers);
  // An array that nothing uses must still be bound, so it is tiny.
  uint32_t side = sources->count ? FOL_SMALLEST_TEXTURE << size : SMALLEST_LEVEL;
  baking job = {.memory = device->host_memory, .sources = sources, .side = side};
  for (size_t across = side; across >= SMALLEST_LEVEL; across /= 2, job.levels++)
    job.chain_size += across * across;
  fol_scratch staging;
  if (!fol_take_staging(device, sources->count * job.chain_size * sizeof(texel), &staging) ||
      !fol_create_texture(device, VK_FORMAT_R8G8B8A8_SRGB, (VkExtent2D){side, side},
                          (uint32_t)FOL_MAX(sources->count, 1), job.levels,
                          VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, array))
    return false;
  job.staging = staging.mapped;
  fol_run_tasks(gpu->world->crew.threads, sources->count, SIZE_MAX, bake_layer, &job);
  if (job.out_of_memory) return fol_fail_memory(device->error);
  fol_change_layout(device, array, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  copy_levels(device, &job, staging, array);
  fol_change_layout(device, array, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  return true;
}
