// Reading a scene file into a world.
#ifndef FOLIAGE_FILES_SCENES_H
#define FOLIAGE_FILES_SCENES_H

#include "foliage/foliage.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MAX_SCENE_BYTES (16u << 20)
#define FOL_MAX_SCENE_VALUES (1u << 21) // counting what an alias stands for each time it is used
#define FOL_MAX_SCENE_DEPTH 32u         // of lists and mappings within one another
#define FOL_MAX_SCENE_ANCHORS 1024u

typedef struct fol_scene fol_scene;

// Reads a scene file and its surfaces, masks and edits into a new world. `def` may be null, for the
// defaults. The plants' models are only checked to exist. A message about the scene starts with
// "FILE:LINE: ".
fol_scene *fol_scene_load(const char *path, const fol_world_def *def, fol_error *error);
void fol_scene_destroy(fol_scene *scene);

// The scene owns the world.
fol_world *fol_scene_world(const fol_scene *scene);

// Null for one that the scene file does not have.
const char *fol_scene_volume_name(const fol_scene *scene, fol_volume_id volume);
const char *fol_scene_surface_name(const fol_scene *scene, fol_surface_id surface);
bool fol_scene_surface_is_mesh(const fol_scene *scene, fol_surface_id surface);

// The `image` of each surface that has one, read at the first call. The scene owns them.
bool fol_scene_ground_images(fol_scene *scene, const fol_ground_image **images, size_t *count,
                             fol_error *error);

typedef struct fol_edit_file {
  const char *path;   // null if the scene names none, and `target` does not exist
  bool found;         // and loaded; otherwise it did not exist yet
  const char *target; // where edits belong: the file that it names, or its own path and ".edits"
} fol_edit_file;

fol_edit_file fol_scene_edit_file(const fol_scene *scene);

// Whether `path` leads to a file that has been read for the scene, by any name or link.
bool fol_scene_reads(const fol_scene *scene, const char *path);

// ---- Reloading ----------------------------------------------------------------------------------

// The files that have been read or looked for so far, perhaps more than once. The scene owns them.
const char *const *fol_scene_files(const fol_scene *scene, size_t *count);

// As fol_scene_load(), but a failure leaves a scene too, unless memory ran out. That one serves
// only to list its files, one of which is at fault, and to be destroyed.
bool fol_scene_try_load(const char *path, const fol_world_def *def, fol_scene **scene,
                        fol_error *error);

// Between fol_scene_load_models() and fol_scene_looks(): takes from an older scene the levels of
// each model that is the same in both, and returns how many. The older one's looks are then not
// valid, but another thread may be using the rest of it.
size_t fol_scene_take_levels(fol_scene *scene, fol_scene *older);

#ifdef __cplusplus
}
#endif

#endif
