// A camera's path: reading its points, and where it is between them.
#include "scene/scene.h"
#include "scene/values.h"

#include <math.h>

static bool read_time(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, 1e6, out, error);
}

bool fol_read_path(const fol_yaml_entry *entry, fol_setting *setting, fol_error *error) {
  static const fol_key keys[] = {
      FOL_REQUIRED_KEY(fol_waypoint, time, read_time),
      FOL_REQUIRED_KEY(fol_camera, eye, fol_read_point),
      FOL_REQUIRED_KEY(fol_camera, look_at, fol_read_point),
      FOL_KEY(fol_camera, fov, fol_read_fov),
      {0},
  };
  size_t count;
  const fol_yaml_entry *items = fol_get_items(entry, &count);
  for (size_t i = 0; i < count; i++) {
    fol_waypoint point = {setting->camera, 0};
    if (!fol_read_keys(&items[i], keys, &point, error) ||
        !fol_check_aim(&items[i], &point.camera, error))
      return false;
    if (i && point.time <= setting->path.items[i - 1].time)
      return fol_fail_at(error, fol_find_entry(&items[i], "time"),
                         "time is %g, but must be after the %g of the point before", point.time,
                         setting->path.items[i - 1].time);
    if (!fol_push(&setting->path, point)) return fol_fail_memory(error);
  }
  return true;
}

static void add_share(fol_camera *sum, const fol_waypoint *point, double share) {
  for (int axis = 0; axis < 3; axis++) {
    sum->eye[axis] += share * point->camera.eye[axis];
    sum->look_at[axis] += share * point->camera.look_at[axis];
  }
}

// A Hermite spline, whose velocity at each point is that between its neighbours.
bool fol_scene_path(const fol_scene *scene, double seconds, fol_camera *camera) {
  const fol_waypoint *points = scene->setting.path.items;
  size_t count = scene->setting.path.count, next = 0;
  if (!count) return false;
  while (next < count && points[next].time <= seconds) next++;
  *camera = points[next ? next - 1 : 0].camera;
  if (next == 0 || next == count) return true;
  const fol_waypoint *from = &points[next - 1], *to = &points[next];
  const fol_waypoint *before = next > 1 ? from - 1 : from, *after = next + 1 < count ? to + 1 : to;
  double span = (double)to->time - from->time, t = (seconds - from->time) / span,
         arrived = t * t * (3 - 2 * t);
  double leaving = t * (1 - t) * (1 - t) * span / ((double)to->time - before->time);
  double landing = t * t * (t - 1) * span / ((double)after->time - from->time);
  *camera =
      (fol_camera){.fov = from->camera.fov + (float)arrived * (to->camera.fov - from->camera.fov)};
  add_share(camera, before, -leaving);
  add_share(camera, from, 1 - arrived - landing);
  add_share(camera, to, arrived + leaving);
  add_share(camera, after, landing);
  return true;
}
