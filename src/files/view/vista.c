// How good the distant view is: much land at a distance, under a varied skyline, and no edge.
#include "view/vista.h"

#define RAYS_PER_HEADING 4
#define RAYS (FOL_HEADINGS * RAYS_PER_HEADING)
#define RAYS_EACH_WAY 6 // from a heading, which is about what a wide picture takes in
#define STRIDE 1.09     // of each step's distance over the last
#define FOREGROUND 20   // metres
#define FARTHEST 20e3   // metres
#define STEEPEST 0.3    // the gradient, up or down, at the picture's edge

// Each is a gradient, or a span of them.
typedef struct ray {
  double depth; // of the land that is seen, by what its distance makes it worth
  double skyline, foreground;
  double flaw; // of holes, and of the void below the horizon where the land ends
} ray;

// Most where trees can still be made out, but stand together as woods.
static double get_worth(double distance, double span) {
  double full = fmin(500, span / 3);
  return fmin(1, distance * distance / (full * full)) *
         (0.35 + 0.65 / (1 + distance * distance / 9e6));
}

static ray follow_ray(const fol_land *land, fol_vec3 eye, double heading) {
  fol_vec3 direction = fol_get_direction(heading);
  double span = fol_get_span(land), distance = fmin(8, span / 50);
  ray seen = {.skyline = -STEEPEST, .foreground = -1};
  for (bool broken = false; (distance *= STRIDE) < fmin(FARTHEST, 1.5 * span);) {
    double x = eye.x + direction.x * distance, z = eye.z + direction.z * distance;
    double ground = fol_get_ground(land, x, z);
    if (isinf(ground)) {
      broken = true;
      continue;
    }
    if (distance < FOREGROUND) seen.foreground = fmax(seen.foreground, (ground - eye.y) / distance);
    double top = fmin((ground + fol_get_growth(land, x, z).woods - eye.y) / distance, 2);
    double shown = fmin(top, STEEPEST) - fmin(seen.skyline, STEEPEST);
    if (shown > 0 && broken) seen.flaw += 3 * shown;
    if (shown > 0 && !broken) seen.depth += shown * get_worth(distance, span);
    if (top > seen.skyline) seen.skyline = top;
    broken = false;
  }
  if (span < FARTHEST) seen.flaw += fmax(0, -seen.skyline);
  return seen;
}

static fol_vista rate(const ray rays[RAYS], int heading, double sun_bearing) {
  double depth = 0, flaw = 0, skyline = 0, squares = 0, steep = 0, foreground = 0;
  for (int i = -RAYS_EACH_WAY; i <= RAYS_EACH_WAY; i++) {
    const ray *one = &rays[(heading * RAYS_PER_HEADING + i + RAYS) % RAYS];
    const double count = 2 * RAYS_EACH_WAY + 1;
    // The middle matters most, which leaves the sides for trees to frame.
    depth += sqrt(one->depth) * (1.6 - 1.1 * fabs((double)i) / RAYS_EACH_WAY) / count;
    foreground += one->foreground / count;
    flaw += one->flaw / count;
    steep += fmax(0, one->skyline - 0.8 * STEEPEST) / count;
    double line = fmin(one->skyline, STEEPEST);
    skyline += line / count;
    squares += line * line / count;
  }
  // The plants at one's feet must fit in the picture too.
  steep += fmax(0, skyline - foreground - 1.3 * STEEPEST);
  double variety = fmin(sqrt(fmax(0, squares - skyline * skyline)), 0.05);
  double from_sun = 2 * FOL_PI * heading / FOL_HEADINGS - sun_bearing;
  // Light from the side shows shapes best.
  double light = 0.85 + 0.15 * fabs(sin(from_sun)) - 0.15 * fmax(0, cos(from_sun));
  double score = (0.02 + 2 * depth) * (1 + 6 * variety) * light / (1 + 15 * flaw + 10 * steep);
  return (fol_vista){score, skyline};
}

double fol_look_around(const fol_land *land, fol_vec3 eye, fol_vista vistas[FOL_HEADINGS]) {
  ray rays[RAYS] = {0};
  bool bounded = isfinite(fol_get_span(land)) && fol_get_span(land) > 0;
  for (int i = 0; bounded && i < RAYS; i++) rays[i] = follow_ray(land, eye, 2 * FOL_PI * i / RAYS);
  double best = 0, sun_bearing = fol_scene_sun(land->scene).azimuth * FOL_PI / 180;
  for (int i = 0; i < FOL_HEADINGS; i++) {
    vistas[i] = rate(rays, i, sun_bearing);
    best = fmax(best, vistas[i].score);
  }
  return best;
}

static bool is_sunlit(const fol_land *land, fol_vec3 at) {
  fol_sun sun = fol_scene_sun(land->scene);
  fol_vec3 direction = fol_get_direction(sun.azimuth * FOL_PI / 180);
  direction.y = tan(sun.elevation * FOL_PI / 180);
  for (double distance = 8; (distance *= STRIDE) < FARTHEST;) {
    fol_vec3 to = fol_add(at, fol_scale(direction, distance));
    if (fol_get_ground(land, to.x, to.z) + fol_get_growth(land, to.x, to.z).woods > to.y)
      return false;
  }
  return true;
}

// 1 on level ground in the sun with plants of many kinds, and 0 where nobody could stand.
static double rate_footing(const fol_land *land, fol_vec3 at) {
  double pace = fmin(15, fol_get_span(land) / 40), gradient = 0;
  for (int side = 0; side < 4; side++) {
    fol_vec3 to = fol_add(at, fol_scale(fol_get_direction(side * FOL_PI / 2), pace));
    double rise = fabs(fol_get_ground(land, to.x, to.z) - at.y);
    if (!isfinite(rise)) return 0;
    gradient = fmax(gradient, rise / pace);
  }
  double level = (is_sunlit(land, at) ? 1 : 0.4) / (1 + pow(gradient / 0.3, 3));
  if (!land->has_growth) return level;
  fol_growth growth = fol_get_growth(land, at.x, at.z);
  return level * growth.kinds / (growth.kinds + 1.0) * (growth.woods > FOL_EYE_HEIGHT ? 0.3 : 1);
}

double fol_find_lookout(const fol_land *land, fol_region region, int side, double point[3]) {
  double best = 0;
  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++) {
      fol_vec3 at = {.x = region.min_x + (region.max_x - region.min_x) * (column + 0.5) / side,
                     .z = region.min_z + (region.max_z - region.min_z) * (row + 0.5) / side};
      at.y = fol_get_ground(land, at.x, at.z);
      double score = rate_footing(land, at);
      fol_vista vistas[FOL_HEADINGS];
      if (score > 0)
        score *= fol_look_around(land, fol_add(at, (fol_vec3){0, FOL_EYE_HEIGHT, 0}), vistas);
      if (score <= best) continue;
      best = score;
      memcpy(point, (double[]){at.x, at.y, at.z}, sizeof(double[3]));
    }
  return best;
}
