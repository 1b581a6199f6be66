// Checks a picture against the plants that the CPU places: it should be green where each stands.
#ifndef EXAMPLES_COVERAGE_H
#define EXAMPLES_COVERAGE_H

#include "require.h"

#include <foliage/foliage.h>

#include <math.h>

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

// Of the plants in the picture, the share that are green at `height`.
static inline double green_share(fol_world *world, fol_volume_id volume, const fol_view *view,
                                 const fol_image *picture, double height) {
  require(picture->pixels[1] <= picture->pixels[2]); // the sky is not green
  fol_plant_list list;
  require_ok(world, fol_read_volume(world, volume, &list));
  size_t shown = 0, green = 0;
  for (size_t i = 0; i < list.count; i++) {
    const uint8_t *pixel = pixel_of(picture, view, &list.plants[i], height);
    shown += pixel != NULL;
    green += pixel && pixel[1] > pixel[2];
  }
  require(shown > list.count / 2);
  return (double)green / (double)shown;
}

#endif
