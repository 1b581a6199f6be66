// What an engine's camera does: a perspective view.
#ifndef EXAMPLES_CAMERA_H
#define EXAMPLES_CAMERA_H

#include <foliage/foliage.h>

#include <math.h>

// 60° from bottom to top, and from 0.1 m to infinity. `depth` is 0 to 1, or OpenGL's -1 to 1. The
// origin is at the eye, so the matrix only turns and projects.
static inline fol_view perspective_view(const double eye[3], const double target[3], double aspect,
                                        fol_depth depth) {
  double x = target[0] - eye[0], y = target[1] - eye[1], z = target[2] - eye[2];
  double heading = atan2(x, -z), pitch = atan2(y, hypot(x, z)), zoom = sqrt(3);
  double right[3] = {cos(heading), 0, sin(heading)};
  double up[3] = {-sin(heading) * sin(pitch), cos(pitch), cos(heading) * sin(pitch)};
  double ahead[3] = {sin(heading) * cos(pitch), sin(pitch), -cos(heading) * cos(pitch)};
  fol_view view = fol_default_view(eye);
  view.depth = depth;
  for (size_t axis = 0; axis < 3; axis++) {
    float *column = view.view_projection + 4 * axis;
    column[0] = (float)(right[axis] * zoom / aspect);
    column[1] = (float)(up[axis] * zoom);
    column[2] = column[3] = (float)ahead[axis];
  }
  view.view_projection[14] = depth == FOL_DEPTH_MINUS_1_TO_1 ? -0.2f : -0.1f;
  return view;
}

#endif
