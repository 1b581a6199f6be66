// Matching a level's silhouette area and mean colour to the full model's.
#include "model/levels/match.h"

enum { SIDE_VIEWS = 8, VIEWS = SIDE_VIEWS + 3, SAMPLES_ACROSS = 192, MOST_TRIES = 5 };

#define MOST_GROWTH 2.5  // and 1 ÷ the least
#define MOST_STRETCH 2.0 // likewise
#define MOST_TINT 1.3    // likewise

static bool take_sums(void *context, uint32_t view, const fol_sample_sums *texels) {
  ((fol_sample_sums *)context)[view] = *texels;
  return true;
}

// Most are low, as most cameras are. No two are opposite, which would see one silhouette.
static fol_view_axes get_view(int index) {
  bool low = index < SIDE_VIEWS;
  double rise = low ? 0.03 + 0.1 * (index % 3) : 1;
  double turn = 0.2 + index * (low ? FOL_PI + FOL_PI / SIDE_VIEWS : 2 * FOL_PI / 3);
  fol_vec3 z = {cos(rise) * sin(turn), sin(rise), cos(rise) * cos(turn)};
  // Rolled, or an upright trunk would always cover a whole number of columns.
  fol_vec3 level = {cos(turn), 0, -sin(turn)};
  fol_vec3 x = fol_add(fol_scale(level, cos(0.3)), fol_scale(fol_cross(z, level), sin(0.3)));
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
  for (int i = 0; i < VIEWS; i++)
    seen->areas[i < SIDE_VIEWS ? FOL_FROM_SIDE : FOL_FROM_ABOVE] += sums[i].count;
  double area = seen->areas[FOL_FROM_SIDE] + seen->areas[FOL_FROM_ABOVE];
  for (int i = 0; i < 3 * VIEWS && area > 0; i++)
    seen->color[i % 3] += sums[i / 3].color[i % 3] / area;
  return true;
}

static void tint(fol_model *level, const fol_appearance *seen, const fol_appearance *wanted) {
  for (int i = 0; i < 3; i++) {
    double gain = seen->color[i] > 0 ? wanted->color[i] / seen->color[i] : 1;
    for (uint32_t part = 0; part < level->part_count; part++)
      level->parts[part].material.color[i] *= (float)FOL_CLAMP(gain, 1 / MOST_TINT, MOST_TINT);
  }
}

double fol_compare_areas(const fol_appearance *seen, const fol_appearance *wanted, int aspect) {
  return log((seen->areas[aspect] + 1) / (wanted->areas[aspect] + 1));
}

// The secant method on logarithms, in which a silhouette grows nearly evenly with its leaves.
typedef struct search {
  double growth, step, miss, slope;
} search;

// False once there is nothing to gain.
static bool advance(search *at, double miss, double tolerance, double around, double reach) {
  if (fabs(at->step) > 0.01) at->slope = FOL_CLAMP((miss - at->miss) / at->step, 0.2, 1.5);
  double next = fabs(miss) < tolerance ? at->growth : at->growth - miss / at->slope;
  next = FOL_CLAMP(next, around - reach, around + reach);
  *at = (search){next, next - at->growth, miss, at->slope};
  return at->step != 0;
}

bool fol_match_level(fol_studio *studio, const fol_reduction *reduction,
                     const fol_appearance *wanted, fol_model *level, double *miss) {
  fol_appearance seen = {.sphere = wanted->sphere};
  search side = {.slope = 0.55}, above = side;
  for (int tries = 1;; tries++) {
    if (!fol_build_level(reduction, (double[]){exp(side.growth), exp(above.growth)}, level) ||
        !fol_measure_model(studio, level, &seen))
      return false;
    bool moved =
        advance(&side, fol_compare_areas(&seen, wanted, FOL_FROM_SIDE), 0.008, 0, log(MOST_GROWTH));
    moved |= advance(&above, fol_compare_areas(&seen, wanted, FOL_FROM_ABOVE), 0.02, side.growth,
                     log(MOST_STRETCH));
    if (!moved || tries == MOST_TRIES) break;
    fol_free_borrower(level);
  }
  *miss = fabs(side.miss);
  tint(level, &seen, wanted);
  return true;
}
