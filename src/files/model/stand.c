// Standing a model on the origin, at a chosen height.
#include "foliage/files.h"

#include "base/error.h"
#include "base/maths.h"

// A pivot is far once it is outside the model's box by this share of the box's longest side.
#define FAR_SHARE 0.1f

// The base is the vertices in this share of the height: a trunk, and not a crown that leans.
#define BASE_SHARE 0.05f

static void bound_below(const fol_model *model, float ceiling, float min[3], float max[3]) {
  for (int axis = 0; axis < 3; axis++) {
    min[axis] = INFINITY;
    max[axis] = -INFINITY;
  }
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    const float *position = model->vertices[i].position;
    for (int axis = 0; axis < 3 && position[1] <= ceiling; axis++) {
      min[axis] = FOL_MIN(min[axis], position[axis]);
      max[axis] = FOL_MAX(max[axis], position[axis]);
    }
  }
}

void fol_get_model_bounds(const fol_model *model, float min[3], float max[3]) {
  bound_below(model, INFINITY, min, max);
}

static fol_vec3 choose_pivot(const fol_model *model, const float min[3], const float max[3]) {
  float longest = 0, outside = 0;
  for (int axis = 0; axis < 3; axis++) {
    longest = fmaxf(longest, max[axis] - min[axis]);
    outside = fmaxf(outside, fmaxf(min[axis], -max[axis]));
  }
  if (outside <= FAR_SHARE * longest) return (fol_vec3){0, 0, 0};
  float low[3], high[3];
  bound_below(model, min[1] + BASE_SHARE * (max[1] - min[1]), low, high);
  return (fol_vec3){(low[0] + high[0]) / 2, min[1], (low[2] + high[2]) / 2};
}

bool fol_stand_model(fol_model *model, float height, fol_error *error) {
  if (!(height >= 0 && isfinite(height)))
    return fol_fail(error, FOL_INVALID, "height", "height must be 0 or more, not %g", height);
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  if (height > 0 && !(max[1] > min[1]))
    return fol_fail(error, FOL_INVALID, "height", "height cannot rescale a model that is flat");
  double scale = height > 0 ? height / ((double)max[1] - min[1]) : 1;
  fol_vec3 pivot = choose_pivot(model, min, max);
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    float *position = model->vertices[i].position;
    fol_store_floats(position, fol_scale(fol_sub(fol_vec3_of_floats(position), pivot), scale));
  }
  return true;
}
