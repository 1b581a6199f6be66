// What an engine's camera does: a perspective view, and the pixel where it shows a point.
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

// The pixel that shows the point `height` up a plant's stem, or null if it is out of the picture.
static inline const uint8_t *pixel_of(const fol_image *picture, const fol_view *view,
                                      const fol_plant *plant, double height) {
  const float *matrix = view->view_projection;
  double clip[4] = {matrix[12], matrix[13], matrix[14], matrix[15]};
  for (int axis = 0; axis < 3; axis++) {
    double at = plant->position[axis] + height * plant->scale * plant->up[axis];
    for (int row = 0; row < 4; row++)
      clip[row] += matrix[4 * axis + row] * (at - view->origin[axis]);
  }
  if (fabs(clip[0]) >= clip[3] || fabs(clip[1]) >= clip[3]) return NULL;
  size_t column = (size_t)((1 + clip[0] / clip[3]) / 2 * picture->width);
  size_t row = (size_t)((1 - clip[1] / clip[3]) / 2 * picture->height);
  return picture->pixels + 4 * (row * picture->width + column);
}

#endif
