// A scene's sun, wind and camera.
#include "base/maths.h"
#include "scene/scene.h"
#include "scene/values.h"

#include <stdlib.h>

static bool read_elevation(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, -90, 90, out, error);
}

static bool read_sun(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const fol_key keys[] = {
      FOL_KEY(fol_sun, azimuth, fol_read_bearing),
      FOL_KEY(fol_sun, elevation, read_elevation),
      {0},
  };
  return fol_read_keys(entry, keys, out, error);
}

bool fol_read_fov(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 1, 179, out, error);
}

bool fol_check_aim(const fol_yaml_entry *mapping, const fol_camera *camera, fol_error *error) {
  if (fol_length(fol_sub(fol_vec3_of(camera->eye), fol_vec3_of(camera->look_at))) != 0) return true;
  const fol_yaml_entry *look_at = fol_find_entry(mapping, "look_at");
  return fol_fail_at(error, look_at, "look_at is the same point as eye");
}

typedef struct camera_keys {
  fol_camera camera; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *path;
} camera_keys;

static bool read_camera(const fol_yaml_entry *entry, fol_setting *setting, fol_error *error) {
  static const fol_key keys[] = {
      FOL_KEY(fol_camera, eye, fol_read_point),
      FOL_KEY(fol_camera, look_at, fol_read_point),
      FOL_KEY(fol_camera, fov, fol_read_fov),
      FOL_KEY(camera_keys, path, fol_read_entry),
      {0},
  };
  camera_keys given = {setting->camera, NULL};
  if (!fol_read_keys(entry, keys, &given, error) || !fol_check_aim(entry, &given.camera, error))
    return false;
  setting->camera = given.camera;
  return !given.path || fol_read_path(given.path, setting, error);
}

static bool read_speed(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, FOL_MAX_WIND_SPEED, out, error);
}

static bool read_wind(const fol_yaml_entry *entry, fol_wind *wind, fol_error *error) {
  static const fol_key keys[] = {
      FOL_KEY(fol_wind, direction, fol_read_bearing),
      FOL_KEY(fol_wind, speed, read_speed),
      FOL_KEY(fol_wind, gusts, fol_read_fraction),
      {0},
  };
  return fol_read_keys(entry, keys, wind, error);
}

static bool read_radius(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0.001, 1000, out, error);
}

static bool read_benders(const fol_yaml_entry *entry, fol_setting *setting, fol_error *error) {
  static const fol_key keys[] = {
      {"at", fol_read_point, offsetof(fol_bender, from), .required = true},
      FOL_KEY(fol_bender, to, fol_read_point),
      FOL_REQUIRED_KEY(fol_bender, radius, read_radius),
      {0},
  };
  size_t count;
  const fol_yaml_entry *items = fol_get_items(entry, &count);
  if (count > FOL_MAX_BENDERS)
    return fol_fail_at(error, entry, "benders lists %zu, and the limit is %u", count,
                       FOL_MAX_BENDERS);
  for (size_t i = 0; i < count; i++) {
    fol_bender *bender = &setting->benders[setting->bender_count++];
    if (!fol_read_keys(&items[i], keys, bender, error)) return false;
    if (!fol_find_entry(&items[i], "to")) memcpy(bender->to, bender->from, sizeof bender->to);
  }
  return true;
}

bool fol_read_setting(const fol_setting_keys *given, fol_setting *setting, fol_error *error) {
  *setting = (fol_setting){{135, 35}, {{NAN}, {NAN}, 60}, .wind = fol_default_wind()};
  return (!given->sun || read_sun(given->sun, &setting->sun, error)) &&
         (!given->wind || read_wind(given->wind, &setting->wind, error)) &&
         (!given->benders || read_benders(given->benders, setting, error)) &&
         (!given->camera || read_camera(given->camera, setting, error));
}

void fol_free_setting(fol_setting *setting) { free(setting->path.items); }

fol_sun fol_scene_sun(const fol_scene *scene) { return scene->setting.sun; }

fol_wind fol_scene_wind(const fol_scene *scene) { return scene->setting.wind; }

const fol_bender *fol_scene_benders(const fol_scene *scene, size_t *count) {
  *count = scene->setting.bender_count;
  return scene->setting.benders;
}
