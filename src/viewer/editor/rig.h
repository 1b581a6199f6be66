// The camera: how it flies, orbits and walks, and what lies under a pixel.
#ifndef FOLIAGE_VIEWER_RIG_H
#define FOLIAGE_VIEWER_RIG_H

#include "editor/vector.h"
#include "foliage/files.h"

#define EYE_HEIGHT 1.7

typedef struct stance {
  vec eye;
  double bearing, pitch; // radians: clockwise from north, and up from level
  float fov;
} stance;

stance stance_of(const fol_camera *camera);
fol_camera camera_of(stance from);

// A stance, seen through a rectangle of the window.
typedef struct gaze {
  stance from;
  double left, top, width, height;
} gaze;

// The ray through a pixel. It goes 1 along the camera's axis, so a depth scales it.
vec ray_through(const gaze *view, const double pixel[2]);
fol_ground_hit ground_under(const fol_world *world, const gaze *view, const double pixel[2]);

// False behind the eye.
bool project(const gaze *view, vec point, double pixel[2]);

// Metres across a pixel, at a point.
double pixel_size(const gaze *view, vec point);

typedef struct rig {
  stance now;
  stance shown; // eases towards it
  vec pivot;
  float speed; // multiplies a speed that suits the height
  bool walking;
} rig;

void turn(rig *it, double right, double up);
void orbit(rig *it, double right, double up);

// Multiplies the distance to the pivot.
void dolly(rig *it, double factor);

// Moves the eye so that the pivot moves by so many pixels.
void pan(rig *it, const gaze *view, double right, double down);

// Faces a point and makes it the pivot, from no further than `distance`.
void focus(rig *it, vec point, double distance);

// `wish` is to the right, up and forward, at 1 for the usual speed.
void travel(rig *it, const fol_scene *scene, vec wish, double seconds);

// Keeps a flyer above the terrain, and a walker's eye at its height. False, and not walking, if
// there is no ground to walk on.
bool settle(rig *it, const fol_scene *scene);

// False once `shown` has arrived.
bool ease(rig *it, double seconds);

// What parts the grass before a walker.
fol_bender walker_of(const rig *it);

#endif
