// What a scene says of its light, its weather and its camera.
#ifndef FOLIAGE_SETTING_SETTING_H
#define FOLIAGE_SETTING_SETTING_H

#include "foliage/files.h"
#include "scene/keys.h"

typedef struct fol_setting {
  fol_sun sun;
  fol_camera camera;
} fol_setting;

// The entries of a scene's root that make its setting. Each may be null.
typedef struct fol_setting_keys {
  const fol_yaml_entry *sun, *wind, *camera, *benders;
} fol_setting_keys;

bool fol_read_setting(const fol_setting_keys *given, fol_setting *setting, fol_error *error);
void fol_free_setting(fol_setting *setting);

#endif
