// What a fol_renderer holds, and the steps of a picture.
#ifndef FOLIAGE_RENDER_RENDERER_H
#define FOLIAGE_RENDER_RENDERER_H

#include "gpu.h"
#include "render/mipmaps.h"
#include "render/split.h"

// ---- Models: what is uploaded once

typedef struct fol_kit_level {
  uint32_t kind, lod;
  float pixels; // as in fol_levels; not used of the first
  fol_figure figure;
} fol_kit_level;

// A model at all its levels.
typedef struct fol_kit {
  fol_kit_level levels[FOL_LEVELS];
  uint32_t level_count;
  float min[3], max[3];
  float size[3], diagonal; // of the first level's own box
  float color[3];          // its mean
  bool rigid, leafy;       // the second if light comes through any of it
} fol_kit;

typedef struct fol_wearer {
  fol_look look; // whose pointers are no longer valid
  uint32_t kit;
} fol_wearer;

typedef struct fol_drape {
  fol_surface_id surface;
  uint32_t texture;
} fol_drape;

typedef struct fol_models {
  fol_buffer vertices, indices, paints;
  fol_texture atlas;
  uint32_t atlas_size;
  FOL_ARRAY(fol_kit) kits;
  FOL_ARRAY(fol_wearer) wearers;
  FOL_ARRAY(fol_drape) drapes;
} fol_models;

bool fol_upload_models(fol_gpu *gpu, const fol_renderer_def *def, fol_models *models);
void fol_free_models(fol_device *device, fol_models *models);

// Gives each source its place.
bool fol_upload_atlas(fol_gpu *gpu, fol_texture_source *sources, size_t count, fol_models *models);

// ---- The cast: what follows from the models and the world's rules as they are

// A kit as some species wear it. Each has a family of the culler's batches.
typedef struct fol_role {
  uint32_t kit;
  float tints[2][3];
  float range, min_scale; // of blades
  float stretch[3];       // of the impostor
} fol_role;

typedef struct fol_cast {
  uint64_t revision; // of the world
  FOL_ARRAY(fol_role) roles;
  FOL_ARRAY(fol_figure) figures;   // by kind
  FOL_ARRAY(fol_showing) showings; // for each cascade, of each subject
  float shadow_range;              // that anything casts within
} fol_cast;

// ---- The ground's cover

enum { FOL_COVER_TILE_COUNT = FOL_COVER_LEVELS * FOL_COVER_TILES * FOL_COVER_TILES };

typedef struct fol_cover_tile {
  int32_t column, row; // of its first square
  uint64_t revision;   // of the world; 0 if it holds nothing
} fol_cover_tile;

typedef struct fol_cover {
  fol_buffer squares;
  fol_cover_tile tiles[FOL_COVER_TILE_COUNT];
  uint32_t turn;        // which tiles are filled again next, if they are stale
  fol_species_id shown; // if not null, the turf is just this one's share of its own density
  FOL_ARRAY(float) densities;
  FOL_ARRAY(float) sums;
} fol_cover;

// ---- The renderer

// A lens's lists. The queues' rooms only grow, as pictures turn out to need more.
typedef struct fol_lens_lists {
  fol_buffer first_ids, draws, queued, pyramid, shadows, needs;
  uint32_t rooms[FOL_KINDS][FOL_QUEUES];
  fol_lens built; // as it was when the pyramid was, for this eye
  fol_vec3 eye;
} fol_lens_lists;

// What a submission leaves for the host.
typedef struct fol_receipt {
  fol_buffer work;            // of every lens
  uint32_t lenses;            // a bit for each that was drawn
  uint32_t passes;            // a bit for each that was timed
  float split;                // if it was chosen by measuring
  uint64_t rooms[FOL_LENSES]; // that it had

} fol_receipt;

typedef struct fol_targets {
  fol_buffer visibility, colors, history, blended, motions, sunlit, pixels, depths, sources;
} fol_targets;

// The outputs, on the host.
typedef struct fol_prints {
  fol_buffer pixels, depths, sources, motions;
  FOL_ARRAY(uint32_t) species;
  FOL_ARRAY(uint64_t) plants;

} fol_prints;

typedef enum fol_stage {
  FOL_NUMBER,
  FOL_TERRAIN,
  FOL_SHADE,
  FOL_BLEND,
  FOL_IDENTIFY,
  FOL_PYRAMID,
  FOL_SUNLIT,
  FOL_COMPUTE_RASTER,                                       // and its variant
  FOL_HARDWARE_RASTER = FOL_COMPUTE_RASTER + 2 * FOL_KINDS, // likewise
  FOL_STAGES = FOL_HARDWARE_RASTER + FOL_INDEXED_MESH + 1,
} fol_stage;

// A shadow map as it was last drawn.
typedef struct fol_cascade {
  uint64_t key; // of all else that it depends on; 0 if there is none
  fol_lens lens;
  fol_vec3 eye, center; // in the world
} fol_cascade;

// What the next picture follows on from.
typedef struct fol_last_picture {
  uint32_t width, height; // 0 if there is none
  double eye[3];
  fol_float4 rows[3];           // its lens's x, y and w, with no jitter
  uint32_t sample_index, count; // that go on from picture to picture
} fol_last_picture;

struct fol_renderer {
  fol_gpu *gpu;
  fol_models models;
  fol_cast cast;
  fol_cover cover;
  fol_culler culler;
  fol_lens_lists lists[FOL_LENSES];
  fol_buffer work, uniforms;
  fol_targets targets;
  fol_prints prints;
  fol_receipt receipts[FOL_MAX_FRAMES_IN_FLIGHT];
  fol_last_picture last;
  fol_split split;
  fol_cascade cascades[FOL_CASCADES];

  fol_frame frame;
  VkQueryPool clock;
  VkSampler sampler;
  VkDescriptorSetLayout set_layout;
  VkDescriptorPool descriptor_pool;
  VkDescriptorSet set;
  VkPipelineLayout layout;
  VkPipeline pipelines[FOL_STAGES]; // each compiled when first needed
};

// The first binds the frame and the atlas, for any stages that follow.
void fol_bind_frame(const fol_renderer *renderer);
bool fol_bind_stage(fol_renderer *renderer, uint32_t stage);

// The rest fill in parts of renderer->frame, and most record commands.

// Does nothing unless the world has changed.
bool fol_update_cast(fol_renderer *renderer);
void fol_free_cast(fol_cast *cast);

// Has each cascade draw the level that suits its texels.
bool fol_cast_shadows(fol_renderer *renderer);

// The light, the camera's lens and the cascades', and the views that cull for them.
void fol_aim_lenses(fol_renderer *renderer, const fol_picture_def *def, fol_view views[FOL_LENSES]);

// Shifts the camera's lens for a sample.
void fol_jitter_camera(fol_frame *frame, uint32_t sample_index);

// In motion, an edit takes some pictures to reach every tile.
bool fol_record_cover(fol_renderer *renderer, const fol_picture_def *def);
void fol_free_cover(fol_device *device, fol_cover *cover);

// The frame's meshes, fields and planes, uploading what the device lacks.
bool fol_describe_ground(fol_renderer *renderer, const double eye[3], fol_frame *frame);

// Tells the lenses that are to be drawn where their pyramids were seen from.
void fol_recall_pyramids(fol_renderer *renderer, const fol_picture_def *def);

// Streams and culls, and finds room for all that the lenses draw into.
bool fol_record_lists(fol_renderer *renderer, const fol_picture_def *def);

// The last of that, for one lens, since its queues may grow between samples.
bool fol_fit_lens(fol_renderer *renderer, uint32_t index);

// Takes in the current submission's receipt, once it is done, and grows what was short of room.
// Returns whether all fitted.
bool fol_read_receipt(fol_renderer *renderer, fol_picture_stats *stats);

// Around a submission's passes, and after each.
void fol_start_receipt(fol_renderer *renderer);
bool fol_end_receipt(fol_renderer *renderer);
void fol_end_pass(fol_renderer *renderer, fol_pass pass);

// One sample, through the lenses that are being drawn. `identifies` writes depths and sources.
bool fol_record_passes(fol_renderer *renderer, bool identifies);

// From the sources that were read back, to the ids of species and plants.
bool fol_identify_plants(fol_renderer *renderer, size_t pixel_count);

#endif
