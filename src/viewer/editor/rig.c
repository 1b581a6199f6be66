// The camera: how it flies, orbits and walks, and what lies under a pixel.
#include "editor/rig.h"

#define STEEPEST (89.9 * DEGREE)
#define HEADROOM 0.15   // metres that a flyer keeps above the terrain
#define EASING 0.045    // seconds, in which about two thirds of a jump are made
#define WALKING_SPEED 2 // m/s

typedef struct axes {
  vec right, up, forward;
} axes;

static axes axes_of(stance from) {
  double east = sin(from.bearing), north = cos(from.bearing);
  double rise = sin(from.pitch), level = cos(from.pitch);
  return (axes){VEC(north, 0, east), VEC(-east * rise, level, north * rise),
                VEC(east * level, rise, -north * level)};
}

static vec along_axes(vec from, axes own, vec by) {
  return advance(advance(advance(from, own.right, by.x), own.up, by.y), own.forward, by.z);
}

static vec in_axes(axes own, vec of) {
  return VEC(dot(of, own.right), dot(of, own.up), dot(of, own.forward));
}

static void face(stance *it, vec point) {
  vec line = between(it->eye, point);
  double level = hypot(line.x, line.z);
  it->bearing = level > 0 ? atan2(line.x, -line.z) : 0;
  it->pitch = clamp(atan2(line.y, level), -STEEPEST, STEEPEST);
}

stance stance_of(const fol_camera *camera) {
  stance made = {vec_of(camera->eye), .fov = camera->fov};
  face(&made, vec_of(camera->look_at));
  return made;
}

fol_camera camera_of(stance from) {
  vec at = advance(from.eye, axes_of(from).forward, 100);
  return (fol_camera){{from.eye.x, from.eye.y, from.eye.z}, {at.x, at.y, at.z}, from.fov};
}

static double spread_of(const gaze *view) {
  return 2 * tan(view->from.fov * DEGREE / 2) / view->height;
}

vec ray_through(const gaze *view, const double pixel[2]) {
  double spread = spread_of(view);
  return along_axes(VEC(0, 0, 0), axes_of(view->from),
                    VEC((pixel[0] - view->left - view->width / 2) * spread,
                        (view->top + view->height / 2 - pixel[1]) * spread, 1));
}

fol_ground_hit ground_under(const fol_world *world, const gaze *view, const double pixel[2]) {
  vec ray = ray_through(view, pixel);
  return fol_find_ground(world, view->from.eye.at, ray.at, INFINITY);
}

bool project(const gaze *view, vec point, double pixel[2]) {
  vec seen = in_axes(axes_of(view->from), between(view->from.eye, point));
  if (seen.z < 0.05) return false;
  double size = seen.z * spread_of(view);
  pixel[0] = view->left + view->width / 2 + seen.x / size;
  pixel[1] = view->top + view->height / 2 - seen.y / size;
  return true;
}

double pixel_size(const gaze *view, vec point) {
  return fabs(dot(between(view->from.eye, point), axes_of(view->from).forward)) * spread_of(view);
}

void turn(rig *it, double right, double up) {
  it->now.bearing += right;
  it->now.pitch = clamp(it->now.pitch + up, -STEEPEST, STEEPEST);
}

// The pivot stays on its pixel, wherever that is.
void orbit(rig *it, double right, double up) {
  vec offset = in_axes(axes_of(it->now), between(it->pivot, it->now.eye));
  turn(it, right, up);
  it->now.eye = along_axes(it->pivot, axes_of(it->now), offset);
}

void dolly(rig *it, double factor) {
  double distance = fmax(apart(it->pivot, it->now.eye), 1e-6);
  double wanted = clamp(distance * factor, fmin(distance, 0.3), fmax(distance, FOL_MAX_SEARCH / 2));
  it->now.eye = advance(it->pivot, between(it->pivot, it->now.eye), wanted / distance);
}

void pan(rig *it, const gaze *view, double right, double down) {
  double size = pixel_size(view, it->pivot);
  it->now.eye = along_axes(it->now.eye, axes_of(it->now), VEC(-right * size, down * size, 0));
}

void focus(rig *it, vec point, double distance) {
  it->pivot = point;
  face(&it->now, point);
  dolly(it, fmin(1, distance / fmax(apart(point, it->now.eye), 1e-6)));
}

// The ground below a point, or else above it.
static fol_ground_hit find_floor(const fol_scene *scene, vec point) {
  const fol_world *world = fol_scene_world(scene);
  const double down[3] = {0, -1, 0};
  fol_ground_hit floor = fol_find_ground(world, point.at, down, INFINITY);
  point.y += FOL_MAX_HEIGHT;
  return floor.found ? floor : fol_find_ground(world, point.at, down, FOL_MAX_HEIGHT);
}

void travel(rig *it, const fol_scene *scene, vec wish, double seconds) {
  stance heading = it->now;
  fol_ground_hit floor = find_floor(scene, heading.eye);
  double height =
      floor.found ? fabs(heading.eye.y - floor.position[1]) : apart(heading.eye, it->pivot) / 4;
  double step = seconds * it->speed * (it->walking ? WALKING_SPEED : clamp(4 + height, 4, 5000));
  if (it->walking) heading.pitch = 0;
  axes own = axes_of(heading);
  own.up = UP;
  vec eye = along_axes(heading.eye, own, advance(VEC(0, 0, 0), wish, step));
  if (!it->walking || find_floor(scene, eye).found) it->now.eye = eye;
}

bool settle(rig *it, const fol_scene *scene) {
  vec *eye = &it->now.eye;
  for (int axis = 0; axis < 3; axis++)
    eye->at[axis] = clamp(eye->at[axis], -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE);
  fol_ground_hit floor = find_floor(scene, *eye);
  if (!floor.found) return it->walking = false;
  if (it->walking)
    eye->y = floor.position[1] + EYE_HEIGHT;
  else if (!fol_scene_surface_is_mesh(scene, floor.surface)) // a mesh has an underside to visit
    eye->y = fmax(eye->y, floor.position[1] + HEADROOM);
  return true;
}

bool ease(rig *it, double seconds) {
  stance *shown = &it->shown;
  vec way = between(shown->eye, it->now.eye);
  double right = remainder(it->now.bearing - shown->bearing, 2 * M_PI),
         up = it->now.pitch - shown->pitch;
  bool moves = length(way) > 0 || right != 0 || up != 0 || shown->fov != it->now.fov;
  double share = 1 - exp(-seconds / EASING);
  *shown = (stance){advance(shown->eye, way, share), shown->bearing + right * share,
                    shown->pitch + up * share, it->now.fov};
  if ((1 - share) * (length(way) / 10 + fabs(right) + fabs(up)) < 1e-4) *shown = it->now;
  return moves;
}

// It reaches ahead, since a walker does not see its own feet.
fol_bender walker_of(const rig *it) {
  stance level = it->shown;
  level.pitch = 0;
  vec feet = advance(level.eye, UP, 0.3 - EYE_HEIGHT),
      ahead = advance(feet, axes_of(level).forward, 2);
  return (fol_bender){{feet.x, feet.y, feet.z}, {ahead.x, ahead.y, ahead.z}, 0.6f};
}
