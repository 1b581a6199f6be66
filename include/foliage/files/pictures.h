// What a scene says of its pictures, and writing them.
#ifndef FOLIAGE_FILES_PICTURES_H
#define FOLIAGE_FILES_PICTURES_H

#include "foliage/files/scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

fol_sun fol_scene_sun(const fol_scene *scene);

// The scene's camera, with `eye` and `look_at` in place of its own where they are not null. What
// neither gives is chosen for a good view of the plants, which loads the models.
bool fol_scene_camera(fol_scene *scene, const double eye[3], const double look_at[3],
                      fol_camera *camera, fol_error *error);

bool fol_write_png(const char *path, const fol_image *image, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
