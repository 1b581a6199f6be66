// Matching a level's silhouette area and mean colour to the full model's.
#include "model/levels/match.h"

enum { VIEWS = 10, SAMPLES_ACROSS = 192, MOST_TRIES = 5 };

#define CLOSE_ENOUGH 0.008 // of the area
#define MOST_GROWTH 2.5    // and 1 ÷ the least
#define MOST_TINT 1.3      // likewise

static bool take_sums(void *context, uint32_t view, const fol_sample_sums *texels) {
  ((fol_sample_sums *)context)[view] = *texels;
  return true;
}

// Most are low, as most cameras are.
static fol_view_axes get_view(int index) {
  double share = (index + 0.5) / VIEWS, rise = 1.2 * share * share, turn = 0.3 + 2.39996 * index;
  fol_vec3 z = {cos(rise) * sin(turn), sin(rise), cos(rise) * cos(turn)};
  fol_vec3 x = {cos(turn), 0, -sin(turn)};
  fol_view_axes view;
  fol_store_floats(view.x, x);
  fol_store_floats(view.y, fol_cross(z, x));
  fol_store_floats(view.z, z);
  return view;
}

bool fol_measure_model(fol_studio *studio, const fol_model *model, fol_appearance *seen) {
  fol_view_axes views[VIEWS];
  fol_sample_sums sums[VIEWS];
  for (int i = 0; i < VIEWS; i++) views[i] = get_view(i);
  fol_shoot shoot = {model, seen->sphere, views, VIEWS, 1, SAMPLES_ACROSS, true, take_sums, sums};
  if (!fol_run_shoot(studio, &shoot)) return false;
  *seen = (fol_appearance){.sphere = seen->sphere};
  fol_get_model_bounds(model, seen->min, seen->max);
  for (int i = 0; i < VIEWS; i++) seen->area += sums[i].count;
  for (int i = 0; i < 3 * VIEWS && seen->area > 0; i++)
    seen->color[i % 3] += sums[i / 3].color[i % 3] / seen->area;
  return true;
}

static void tint(fol_model *level, const fol_appearance *seen, const fol_appearance *wanted) {
  for (int i = 0; i < 3; i++) {
    double gain = seen->color[i] > 0 ? wanted->color[i] / seen->color[i] : 1;
    for (uint32_t part = 0; part < level->part_count; part++)
      level->parts[part].material.color[i] *= (float)FOL_CLAMP(gain, 1 / MOST_TINT, MOST_TINT);
  }
}

// The secant method on logarithms, in which a silhouette grows nearly evenly with its leaves.
bool fol_match_level(fol_studio *studio, const fol_reduction *reduction,
                     const fol_appearance *wanted, fol_model *level) {
  fol_appearance seen = {.sphere = wanted->sphere};
  double growth = 0, step = 0, miss = 0, slope = 0.55;
  for (int tries = 1;; tries++) {
    if (!fol_build_level(reduction, (float)exp(growth), level) ||
        !fol_measure_model(studio, level, &seen))
      return false;
    double before = miss;
    miss = log((seen.area + 1) / (wanted->area + 1));
    if (step != 0) slope = FOL_CLAMP((miss - before) / step, 0.1, 1.5);
    step = FOL_CLAMP(growth - miss / slope, -log(MOST_GROWTH), log(MOST_GROWTH)) - growth;
    if (fabs(miss) < CLOSE_ENOUGH || step == 0 || tries == MOST_TRIES) break;
    growth += step;
    fol_free_borrower(level);
  }
  tint(level, &seen, wanted);
  return true;
}
