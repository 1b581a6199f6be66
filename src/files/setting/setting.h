// What a scene says of its light, its weather and its camera.
#ifndef FOLIAGE_SETTING_SETTING_H
#define FOLIAGE_SETTING_SETTING_H

#include "foliage/files.h"
#include "scene/keys.h"

typedef struct fol_waypoint {
  fol_camera camera; // first, so that its members' offsets are this struct's too
  float time;
} fol_waypoint;

typedef struct fol_setting {
  fol_sun sun;
  fol_camera camera;
  FOL_ARRAY(fol_waypoint) path;
  fol_wind wind;
  fol_bender benders[FOL_MAX_BENDERS];
  size_t bender_count;
} fol_setting;

// The entries of a scene's root that make its setting. Each may be null.
typedef struct fol_setting_keys {
  const fol_yaml_entry *sun, *wind, *camera, *benders;
} fol_setting_keys;

bool fol_read_setting(const fol_setting_keys *given, fol_setting *setting, fol_error *error);
void fol_free_setting(fol_setting *setting);

fol_value_reader fol_read_fov;

// Fails if the camera that `mapping` gave looks at its own eye.
bool fol_check_aim(const fol_yaml_entry *mapping, const fol_camera *camera, fol_error *error);

// Once the setting's camera is read.
bool fol_read_path(const fol_yaml_entry *entry, fol_setting *setting, fol_error *error);

#endif
