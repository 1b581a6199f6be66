// A scene's sun, wind and camera.
#include "base/maths.h"
#include "scene/scene.h"
#include "scene/values.h"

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

static bool read_fov(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 1, 179, out, error);
}

static bool read_camera(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const fol_key keys[] = {
      FOL_KEY(fol_camera, eye, fol_read_point),
      FOL_KEY(fol_camera, look_at, fol_read_point),
      FOL_KEY(fol_camera, fov, read_fov),
      {0},
  };
  fol_camera *camera = out;
  if (!fol_read_keys(entry, keys, camera, error)) return false;
  if (fol_length(fol_sub(fol_vec3_of(camera->eye), fol_vec3_of(camera->look_at))) != 0) return true;
  const fol_yaml_entry *look_at = fol_find_entry(entry, "look_at");
  return fol_fail_at(error, look_at, "look_at is the same point as eye");
}

bool fol_read_setting(const fol_setting_keys *given, fol_setting *setting, fol_error *error) {
  *setting = (fol_setting){{135, 35}, {{NAN}, {NAN}, 60}};
  return (!given->sun || read_sun(given->sun, &setting->sun, error)) &&
         (!given->camera || read_camera(given->camera, &setting->camera, error));
}

void fol_free_setting(fol_setting *setting) { *setting = (fol_setting){0}; }

fol_sun fol_scene_sun(const fol_scene *scene) { return scene->setting.sun; }
