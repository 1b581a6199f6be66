// What a fol_renderer holds.
#ifndef FOLIAGE_RENDER_RENDERER_H
#define FOLIAGE_RENDER_RENDERER_H

#include "gpu.h"
#include "render/frame.h"

// An image, as a material with this cutoff needs it.
typedef struct fol_texture_source {
  const fol_image *image;
  float alpha_cutoff;
} fol_texture_source;

typedef FOL_ARRAY(fol_texture_source) fol_texture_sources;

// A species, and its model's family of batches and bounds.
typedef struct fol_wearer {
  fol_species_id species;
  uint32_t variant, family;
  float min[3], max[3];
} fol_wearer;

// Every model, end to end. Each part is one paint and one of the culler's draws, at the same index.
typedef struct fol_models {
  fol_buffer vertices, indices, paint_of_triangle, paint_buffer;
  FOL_ARRAY(fol_paint) paints;
  FOL_ARRAY(fol_wearer) wearers;
  fol_texture textures[FOL_TEXTURE_SIZES];
} fol_models;

// What depends on the picture's size.
typedef struct fol_targets {
  VkExtent2D size;
  fol_texture visibility, depth;
  fol_buffer sums, pixels;
} fol_targets;

struct fol_renderer {
  fol_gpu *gpu;
  fol_models models;
  fol_culler culler;
  fol_targets targets;
  fol_buffer counts; // the culler's counters, for the picture's report
  VkSampler samplers[2];
  VkDescriptorSetLayout set_layout;
  VkDescriptorPool descriptor_pool;
  VkDescriptorSet set;
  VkPipelineLayout layout;
  VkPipeline draw[3]; // by FOL_DRAW_…
  VkPipeline shade;
};

// Call it outside a submission.
bool fol_fit_targets(fol_renderer *renderer, VkExtent2D size);

// Records the upload of the models, and tells the culler of them.
bool fol_upload_models(fol_renderer *renderer, const fol_look *looks, size_t count);
void fol_free_models(fol_device *device, fol_models *models);

// Which of the texture arrays an image goes in.
uint32_t fol_texture_size_of(const fol_image *image);

// Records the upload of one array, with mipmaps.
bool fol_upload_textures(fol_gpu *gpu, uint32_t size, const fol_texture_sources *sources,
                         fol_texture *array);

// Fills in the frame's meshes, fields and planes, uploading what the device lacks.
bool fol_describe_ground(fol_gpu *gpu, const double eye[3], fol_frame *frame);

// Records a draw for each of those meshes, in a pipeline that is bound.
void fol_draw_ground_meshes(const fol_renderer *renderer, fol_render_constants constants);

#endif
