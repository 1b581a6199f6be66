// Reading scenes, heightmaps, models and images, keeping edits, and writing plants and pictures.
//
// A call that fails returns false or null, leaves nothing to free, and fills `error`, which must
// not be null. A file's extension, in either case, says what format it is. A file that is written
// takes its name only once it is complete, so a failure leaves any older file whole.
#ifndef FOLIAGE_FILES_H
#define FOLIAGE_FILES_H

#include "foliage/foliage.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Limits ------------------------------------------------------------------------------------
// A raster may have FOL_MAX_SAMPLES samples, and a model FOL_MAX_TRIANGLES triangles.

#define FOL_MAX_SCENE_BYTES (16u << 20)
#define FOL_MAX_SCENE_VALUES (1u << 21) // counting what an alias stands for each time it is used
#define FOL_MAX_SCENE_DEPTH 32u         // of lists and mappings within one another
#define FOL_MAX_SCENE_ANCHORS 1024u
#define FOL_MAX_IMAGE_SIZE 16384u     // pixels each way
#define FOL_MAX_EDIT_BYTES (1u << 30) // of an edit file's payload, before compression
#define FOL_MIN_MAP_SIZE 64u          // pixels each way
#define FOL_MAX_MAP_SIZE 8192u

// ---- Scenes ------------------------------------------------------------------------------------

typedef struct fol_scene fol_scene;

// Reads a scene file and its surfaces, masks and edits into a new world. `def` may be null, for the
// defaults. The plants' models are only checked to exist. A message about the scene starts with
// "FILE:LINE: ".
fol_scene *fol_scene_load(const char *path, const fol_world_def *def, fol_error *error);
void fol_scene_destroy(fol_scene *scene);

// The scene owns the world.
fol_world *fol_scene_world(const fol_scene *scene);

// Reads each species' model and textures, applies its height and material, and fits to the model
// the billboard sizes that the scene leaves out.
bool fol_scene_load_models(fol_scene *scene, fol_error *error);

// Null until the models are loaded, or past the species' last variant. The scene owns them; species
// that look alike share one.
const fol_model *fol_scene_model(const fol_scene *scene, fol_species_id species, uint32_t variant);

// Null for one that the scene file does not have.
const char *fol_scene_volume_name(const fol_scene *scene, fol_volume_id volume);
const char *fol_scene_surface_name(const fol_scene *scene, fol_surface_id surface);
bool fol_scene_surface_is_mesh(const fol_scene *scene, fol_surface_id surface);

typedef struct fol_edit_file {
  const char *path; // null if the scene names none
  bool found;       // and loaded; otherwise it did not exist yet
} fol_edit_file;

fol_edit_file fol_scene_edit_file(const fol_scene *scene);

// Whether `path` leads to a file that has been read for the scene, by any name or link.
bool fol_scene_reads(const fol_scene *scene, const char *path);

fol_sun fol_scene_sun(const fol_scene *scene);

// The scene's camera, with `eye` and `look_at` in place of its own where they are not null. What
// neither gives is chosen for a good view of the plants, which loads the models.
bool fol_scene_camera(fol_scene *scene, const double eye[3], const double look_at[3],
                      fol_camera *camera, fol_error *error);

// ---- Edits -------------------------------------------------------------------------------------
// A world's painting and hand edits, with a version, a checksum and compression. The same edits
// give the same bytes. A path may have any extension.

// Returns once the file is on the disk.
bool fol_save_edits(fol_world *world, const char *path, fol_error *error);

// Replaces the world's edits. If the file is damaged, cut short or too new, nothing changes.
bool fol_load_edits(fol_world *world, const char *path, fol_error *error);

// The same bytes as the file's, for a saved game. Release them with free().
bool fol_save_edits_to_memory(fol_world *world, void **bytes, size_t *size, fol_error *error);
bool fol_load_edits_from_memory(fol_world *world, const void *bytes, size_t size, fol_error *error);

// ---- Rasters -----------------------------------------------------------------------------------

// The first channel of a file, in the file's own values.
typedef struct fol_raster {
  float *values; // row by row from the north. NaN is a hole
  uint32_t width, height;
  float min, max; // holes left out
  uint64_t holes;
  double cell_size[2]; // metres between samples along x and z; 0 if the file does not say
  double full_scale;   // the most that an integer sample holds, such as 255; 1 for floats
  double unit;         // metres of height that a value of 1 stands for; 0 if the file does not say
} fol_raster;

// Reads PNG, TIFF or GeoTIFF. A raster of nothing but holes is an error.
bool fol_read_raster(const char *path, fol_raster *raster, fol_error *error);
void fol_free_raster(fol_raster *raster);

// ---- Models ------------------------------------------------------------------------------------

// Reads glTF, GLB or OBJ with its node transforms applied and a part for each material, or builds
// a plant of our own if `path` is "builtin:" and its name. assimp keeps its latest error in a
// global, so read models, ground and scenes on one thread at a time.
bool fol_read_model(const char *path, fol_model *model, fol_error *error);
void fol_free_model(fol_model *model);

// The corners of a box around the vertices.
void fol_get_model_bounds(const fol_model *model, float min[3], float max[3]);

// Moves the model's base to the origin if the origin is far from the model. Then scales it to be
// `height` metres from bottom to top, unless that is 0.
bool fol_stand_model(fol_model *model, float height, fol_error *error);

// Reads only a model's triangles, into the arrays, strides and counts of `def`. The normals are
// null if the file has none.
bool fol_read_ground(const char *path, fol_mesh_def *def, fol_error *error);
void fol_free_ground(fol_mesh_def *def);

// ---- Images ------------------------------------------------------------------------------------

// Reads PNG or JPEG, whatever the extension. Release the pixels with free().
bool fol_read_image(const char *path, fol_image *image, fol_error *error);

bool fol_write_png(const char *path, const fol_image *image, fol_error *error);

// ---- Maps --------------------------------------------------------------------------------------

typedef struct fol_map_def {
  uint32_t width, height; // pixels, with the legend. A height of 0 fits the region
  fol_region region;      // fol_everywhere() takes in the surfaces, and the volumes on planes
} fol_map_def;

// Everywhere, 1200 pixels wide.
fol_map_def fol_default_map(void);

typedef struct fol_map_key {
  fol_species_id species;
  uint8_t color[3]; // sRGB
  uint64_t count;   // of plants in the region
  bool estimated;   // from a sample, because there are tens of millions
  bool as_dots;     // otherwise they are too close, and a wash of the colour shows their density
} fol_map_key;

typedef struct fol_plan_view {
  fol_image image;
  fol_region region; // that is shown
  double metres_per_pixel;
  double origin[2];  // x and z at the image's top left corner
  fol_map_key *keys; // for each species, oldest first
  size_t key_count;
} fol_plan_view;

// Draws the ground and the plants from above, north up, with no GPU. Memory does not grow with the
// number of plants. It reads the surfaces' meshes again.
bool fol_draw_map(fol_scene *scene, const fol_map_def *def, fol_plan_view *view, fol_error *error);
void fol_free_plan_view(fol_plan_view *view);

// ---- Exports -----------------------------------------------------------------------------------

typedef struct fol_export_def {
  const char *path; // ends in .csv
  fol_region region;
  // Optional. Places the plants in place of fol_scatter(): on a GPU, say.
  bool (*scatter)(void *context, const fol_scatter_def *def, fol_report *report, fol_error *error);
  void *context;
} fol_export_def;

// Everywhere, placed by fol_scatter().
fol_export_def fol_default_export(const char *path);

// Writes each plant once, in constant memory and on all threads. `report` may be null.
bool fol_export(fol_world *world, const fol_export_def *def, fol_report *report, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
