// What a scene says of its pictures, and writing them.
#ifndef FOLIAGE_FILES_PICTURES_H
#define FOLIAGE_FILES_PICTURES_H

#include "foliage/files/scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

fol_sun fol_scene_sun(const fol_scene *scene);
fol_wind fol_scene_wind(const fol_scene *scene);
const fol_bender *fol_scene_benders(const fol_scene *scene, size_t *count);

// Where the camera is on its path, which waits at either end. False if the scene has none.
bool fol_scene_path(const fol_scene *scene, double seconds, fol_camera *camera);

// The scene's camera, with `eye` and `look_at` in place of its own where they are not null. What
// neither gives is chosen for a good view of the plants, which loads the models.
bool fol_scene_camera(fol_scene *scene, const double eye[3], const double look_at[3],
                      fol_camera *camera, fol_error *error);

bool fol_write_png(const char *path, const fol_image *image, fol_error *error);

typedef enum fol_value_type { FOL_VALUE_FLOAT, FOL_VALUE_UINT32, FOL_VALUE_UINT64 } fol_value_type;

// A number for each pixel, top row first: depths or ids, say.
typedef struct fol_value_image {
  const void *values;
  fol_value_type type;
  uint32_t width, height;
} fol_value_image;

// As a TIFF.
bool fol_write_tiff(const char *path, const fol_value_image *band, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
