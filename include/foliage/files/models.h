// Reading models, of up to FOL_MAX_TRIANGLES triangles, and their images.
#ifndef FOLIAGE_FILES_MODELS_H
#define FOLIAGE_FILES_MODELS_H

#include "foliage/files/scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MAX_IMAGE_SIZE 16384u // pixels each way

// Reads the whole of a glTF, GLB, OBJ or FBX in metres, with its node transforms applied and a part
// for each material, or builds a plant of our own if `path` is "builtin:" and its name. assimp
// keeps its latest error in a global, so read models, ground and scenes on one thread at a time.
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

// Reads PNG, JPEG or WebP, whatever the extension. Release the pixels with free().
bool fol_read_image(const char *path, fol_image *image, fol_error *error);

// ---- Levels of detail ---------------------------------------------------------------------------

#define FOL_IMPOSTOR_FRAMES 8u  // each way, in the impostors of fol_make_levels()
#define FOL_IMPOSTOR_SIZE 1024u // texels each way; halved for a model of very few triangles
#define FOL_MAX_IMPOSTOR_FRAMES 32u
#define FOL_MAX_IMPOSTOR_SIZE 4096u
#define FOL_MIN_FRAME_SIZE 8u

// Draws the model from `frames` × `frames` sides, on every processor. `size` is each atlas's width
// and height, a multiple of `frames`.
bool fol_bake_impostor(const fol_model *model, uint32_t frames, uint32_t size,
                       fol_impostor *impostor, fol_error *error);
void fol_free_impostor(fol_impostor *impostor);

typedef struct fol_impostor_job {
  const char *model; // a path, as fol_read_model() takes
  const char *node;  // null for the whole file's most detailed level
  float height;      // metres; 0 keeps the model's
  uint32_t frames, size;
} fol_impostor_job;

// Writes the colours to `path`, NAME.png, with NAME_normal.png, NAME_surface.png and NAME.json
// beside it. Returns that JSON's text, which the caller frees, or null.
char *fol_export_impostor(const fol_impostor_job *job, const char *path, fol_error *error);

// Makes levels with the silhouette area and mean colour of `models[0]`, and its impostor, on every
// processor. Any further models, up to FOL_MAX_LODS in all, are an artist's levels to use instead.
// The levels borrow the models' images. A model of blades or of a few triangles gets neither.
bool fol_make_levels(const fol_model *models, uint32_t count, fol_levels *levels, fol_error *error);
void fol_free_levels(fol_levels *levels);

// ---- A scene's models ---------------------------------------------------------------------------

// Reads each species' model and textures, applies its height and material, and fits to the model
// the billboard sizes that the scene leaves out.
bool fol_scene_load_models(fol_scene *scene, fol_error *error);

// Null until the models are loaded, or past the species' last variant. The scene owns them; species
// that look alike share one.
const fol_model *fol_scene_model(const fol_scene *scene, fol_species_id species, uint32_t variant);

// Loads the models, makes their levels, and gives a look for each variant of each species. The
// scene owns them.
bool fol_scene_looks(fol_scene *scene, const fol_look **looks, size_t *count, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
