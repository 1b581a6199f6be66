// Finding the plant that a point in a picture belongs to.
#include "editor/pick.h"

// Blades are drawn near their model and not on it, and are seldom what is meant.
#define BLADE_HANDICAP 0.1
#define SWAY 0.03 // of its height, that wind may have moved a plant

// By the plant's rotation if `way` is 1, and back if it is -1.
static vec rotate(const fol_plant *plant, vec point, double way) {
  float q[4];
  fol_plant_rotation(plant, q);
  vec axis = VEC(way * q[0], way * q[1], way * q[2]);
  vec turned = advance(VEC(0, 0, 0), point, 2.0 * q[3] * q[3] - 1);
  return advance(advance(turned, axis, 2 * dot(axis, point)), cross(axis, point), 2.0 * q[3]);
}

vec place_on_plant(const fol_plant *plant, vec point) {
  return advance(vec_of(plant->position), rotate(plant, point, 1), plant->scale);
}

static double gap_to_box(const swatch *box, vec point) {
  vec gap;
  for (int axis = 0; axis < 3; axis++)
    gap.at[axis] = point.at[axis] - clamp(point.at[axis], box->min[axis], box->max[axis]);
  return length(gap);
}

static double gap_to_edge(vec from, vec along, vec point) {
  double share = dot(between(from, point), along) / fmax(dot(along, along), 1e-30);
  return apart(advance(from, along, clamp(share, 0, 1)), point);
}

static double gap_to_triangle(const vec corners[3], vec point) {
  vec a = corners[0], ab = between(a, corners[1]), ac = between(a, corners[2]),
      to = between(a, point);
  double bb = dot(ab, ab), bc = dot(ab, ac), cc = dot(ac, ac), area = bb * cc - bc * bc;
  double u = cc * dot(to, ab) - bc * dot(to, ac), v = bb * dot(to, ac) - bc * dot(to, ab);
  if (area > 0 && u >= 0 && v >= 0 && u + v <= area)
    return apart(advance(advance(a, ab, u / area), ac, v / area), point);
  return fmin(fmin(gap_to_edge(a, ab, point), gap_to_edge(a, ac, point)),
              gap_to_edge(corners[1], between(corners[1], corners[2]), point));
}

static double gap_to_model(const fol_model *model, vec point) {
  double least = INFINITY;
  for (uint32_t first = 0; first < model->index_count; first += 3) {
    vec corners[3];
    for (uint32_t i = 0; i < 3; i++) {
      const float *at = model->vertices[model->indices[first + i]].position;
      corners[i] = VEC(at[0], at[1], at[2]);
    }
    least = fmin(least, gap_to_triangle(corners, point));
  }
  return least;
}

typedef struct search {
  vec point;
  double slack, best;
  fol_plant *picked;
} search;

static void try_plant(search *it, const palette *from, const swatch *kind, const fol_plant *plant) {
  const fol_model *model = fol_scene_model(from->scene, kind->id, plant->variant);
  vec own = advance(VEC(0, 0, 0), rotate(plant, between(vec_of(plant->position), it->point), -1),
                    1.0 / plant->scale);
  double reach = it->slack + SWAY * kind->max[1] * plant->scale;
  if (!model || gap_to_box(kind, own) * plant->scale > fmin(reach, it->best)) return;
  double gap = gap_to_model(model, own) * plant->scale;
  double score = gap + (model->blades ? BLADE_HANDICAP + it->slack / 2 : 0);
  if (gap > reach || score >= it->best) return;
  it->best = score;
  *it->picked = *plant;
}

bool pick_plant(const palette *from, vec eye, vec point, double slack, fol_plant *picked) {
  search it = {point, slack, INFINITY, picked};
  fol_finder *finder = fol_finder_create(from->world);
  for (size_t i = 0; finder && i < from->count; i++) {
    const swatch *kind = &from->swatches[i];
    double size = 0;
    for (int axis = 0; axis < 3; axis++)
      size = hypot(size, fmaxf(-kind->min[axis], kind->max[axis]));
    // One that was scaled by hand may be far larger than the rules make them.
    double reach = slack + size * fmaxf(3 * species_of(from, i)->max_scale, MOST_EASY_SCALE);
    fol_plant_list near;
    if (apart(eye, point) > species_of(from, i)->cull_distance + size) continue;
    if (!fol_find_in_sphere(finder, point.at, reach, kind->id, &near)) continue;
    for (size_t j = 0; j < near.count; j++) try_plant(&it, from, kind, &near.plants[j]);
  }
  fol_finder_destroy(finder);
  return isfinite(it.best);
}
