// Standing a model on the origin, at a chosen height.
#include "model/model.h"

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

static float get_longest(const float min[3], const float max[3]) {
  return fmaxf(max[0] - min[0], fmaxf(max[1] - min[1], max[2] - min[2]));
}

static fol_vec3 choose_pivot(const fol_model *model, const float min[3], const float max[3],
                             bool picked) {
  float outside = 0, low[3], high[3];
  for (int axis = 0; axis < 3; axis++) outside = fmaxf(outside, fmaxf(min[axis], -max[axis]));
  bound_below(model, min[1] + BASE_SHARE * (max[1] - min[1]), low, high);
  fol_vec3 base = {(low[0] + high[0]) / 2, min[1], (low[2] + high[2]) / 2};
  float slack = FAR_SHARE * get_longest(min, max);
  if (outside > slack) return base;
  bool beside = fmaxf(fmaxf(low[0], -high[0]), fmaxf(low[2], -high[2])) > 0;
  if (picked && beside) return (fol_vec3){base.x, 0, base.z};
  return (fol_vec3){0, 0, 0};
}

static void move_and_scale(fol_model *model, fol_vec3 pivot, double scale) {
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    float *position = model->vertices[i].position;
    fol_store_floats(position, fol_scale(fol_sub(fol_vec3_of_floats(position), pivot), scale));
  }
}

// A level from another file may have been saved in another unit.
static void match_size(fol_model *level, float longest) {
  float low[3], high[3];
  fol_get_model_bounds(level, low, high);
  double scale = (double)longest / get_longest(low, high);
  if (isnormal(scale) && fabs(log(scale)) > log(3)) move_and_scale(level, (fol_vec3){0}, scale);
}

// Artists lay levels out side by side, to look at them together.
static fol_vec3 find_offset(const fol_model *level, const float min[3], const float max[3]) {
  float low[3], high[3];
  fol_get_model_bounds(level, low, high);
  fol_vec3 offset = {(low[0] + high[0] - min[0] - max[0]) / 2, low[1] - min[1],
                     (low[2] + high[2] - min[2] - max[2]) / 2};
  if (hypot(offset.x, offset.z) < 0.3 * fmaxf(max[0] - min[0], max[2] - min[2]))
    offset.x = offset.z = 0;
  if (fabs(offset.y) < 0.5 * get_longest(min, max)) offset.y = 0;
  return offset;
}

bool fol_stand_lods(fol_model *models, uint32_t count, float height, bool picked,
                    fol_error *error) {
  if (!(height >= 0 && isfinite(height)))
    return fol_fail(error, FOL_INVALID, "height", "height must be 0 or more, not %g", height);
  float min[3], max[3];
  fol_get_model_bounds(models, min, max);
  if (height > 0 && !(max[1] > min[1]))
    return fol_fail(error, FOL_INVALID, "height", "height cannot rescale a model that is flat");
  double scale = height > 0 ? height / ((double)max[1] - min[1]) : 1;
  fol_vec3 first_pivot = choose_pivot(models, min, max, picked);
  for (fol_model *model = models; model < models + count; model++) {
    match_size(model, get_longest(min, max));
    move_and_scale(model, fol_add(first_pivot, find_offset(model, min, max)), scale);
  }
  return true;
}

bool fol_stand_model(fol_model *model, float height, fol_error *error) {
  return fol_stand_lods(model, 1, height, false, error);
}
