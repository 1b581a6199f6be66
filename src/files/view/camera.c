// Choosing a camera: many stands and headings are tried against a survey, and the best is kept.
#include "view/site.h"
#include "view/vista.h"

#include <stdlib.h>

#define STAND_SPACING 4     // plots between the stands that are tried
#define RAYS_EACH_WAY 4     // from the heading
#define RAY_SPACING 0.15    // radians
#define HEADROOM 0.9        // metres above the plants that the eye stands among
#define WALK 300.0          // metres each way from the site, in which a clearing is looked for
#define LARGEST_MODEL 120.0 // metres across: land that is no larger is shown whole

typedef struct view {
  fol_vec3 eye;
  double heading; // radians clockwise from north
  double skyline; // the mean gradient from the eye to the last ground that it sees
  double score;
} view;

typedef struct chooser {
  fol_land land;
  fol_survey survey;
  fol_site site;
} chooser;

typedef struct sight {
  double plants;  // a weight of the planted plots that are seen
  double skyline; // a gradient
} sight;

// Walks outwards until a plant that is taller than the eye is in the way.
static sight follow_ray(const chooser *self, fol_vec3 eye, double heading) {
  const fol_survey *survey = &self->survey;
  fol_vec3 direction = fol_get_direction(heading);
  sight seen = {.skyline = -1};
  bool blocked = false;
  for (int step = 1; step < FOL_SURVEY_SIZE; step++) {
    double distance = step * survey->plot_size;
    fol_vec3 at = fol_add(eye, fol_scale(direction, distance));
    fol_plot plot = fol_get_plot(survey, at.x, at.z);
    if (isinf(plot.ground)) continue;
    double top = (plot.canopy - eye.y) / distance;
    bool drawn = hypot(distance, eye.y - plot.ground) < self->site.reach;
    if (!blocked && drawn && top >= seen.skyline) {
      blocked = top > 0 && plot.canopy - plot.ground > FOL_EYE_HEIGHT + HEADROOM;
      // A tree far enough away to be seen whole is worth more than the ground that it hides.
      double height = plot.canopy - plot.ground;
      seen.plants += blocked && distance > 1.5 * height ? FOL_SURVEY_SIZE / 3.0 : 1;
    }
    seen.skyline = fmax(seen.skyline, (plot.ground - eye.y) / distance);
  }
  return seen;
}

static view judge(const chooser *self, fol_vec3 eye, double heading) {
  view judged = {.eye = eye, .heading = heading};
  double steepness = 0;
  for (int ray = -RAYS_EACH_WAY; ray <= RAYS_EACH_WAY; ray++) {
    sight seen = follow_ray(self, eye, heading + ray * RAY_SPACING);
    judged.score += sqrt(seen.plants); // so that an even view beats one long gap
    judged.skyline += seen.skyline / (2 * RAYS_EACH_WAY + 1);
    steepness += seen.skyline * seen.skyline / (2 * RAYS_EACH_WAY + 1);
  }
  judged.score /= 1 + 2 * steepness; // not into a bank, or off a cliff
  return judged;
}

// How far above the ground an eye must be to clear what is around it. Infinite if there is none.
static double find_lift(const chooser *self, double x, double z) {
  const fol_survey *survey = &self->survey;
  double ground = fol_get_plot(survey, x, z).ground;
  if (isinf(ground)) return INFINITY;
  double scale = fmin(1, self->site.radius / 8), y = ground + FOL_EYE_HEIGHT * scale;
  for (int row = -1; row <= 1; row++)
    for (int column = -1; column <= 1; column++) {
      fol_plot plot =
          fol_get_plot(survey, x + column * survey->plot_size, z + row * survey->plot_size);
      double above = fmax(HEADROOM * scale, isinf(plot.canopy) ? 0 : (plot.canopy - ground) / 4);
      y = fmax(y, fmaxf(plot.ground, plot.canopy) + above);
    }
  return fmin(y - ground, fmax(self->site.reach / 2, FOL_EYE_HEIGHT));
}

static view choose_heading(const chooser *self, fol_vec3 eye) {
  view best = {.eye = eye};
  fol_vista vistas[FOL_HEADINGS];
  fol_look_around(&self->land, eye, vistas);
  for (int i = 0; i < FOL_HEADINGS; i++) {
    view tried = judge(self, eye, 2 * FOL_PI * i / FOL_HEADINGS);
    tried.score *= 0.5 + 10 * vistas[i].score;
    if (self->land.scene->surfaces.count) tried.skyline = fmax(tried.skyline, vistas[i].skyline);
    if (tried.score > best.score) best = tried;
  }
  return best;
}

// Best from a third of the survey away, and with nothing in between.
static view face_target(const chooser *self, fol_vec3 eye, fol_vec3 target) {
  // A target that was guessed may lie under the ground, where only a high eye would see it.
  target.y =
      fmax(target.y, fol_get_plot(&self->survey, target.x, target.z).ground + FOL_EYE_HEIGHT);
  fol_vec3 line = fol_sub(target, eye);
  view judged = judge(self, eye, atan2(line.x, -line.z));
  double distance = hypot(line.x, line.z) / self->site.radius;
  judged.score = (judged.score + 1) * distance / (0.1 + distance * distance);
  for (int step = 1; step < 15; step++) {
    fol_vec3 at = fol_add(eye, fol_scale(line, step / 16.0));
    fol_plot plot = fol_get_plot(&self->survey, at.x, at.z);
    if (plot.ground > at.y) judged.score *= 0.5;
    if (plot.canopy > fmax(at.y, plot.ground + FOL_EYE_HEIGHT)) judged.score *= 0.8;
  }
  return judged;
}

// `target` may be null. With no ground to stand on, this looks at the middle from the south.
static view choose_stand(const chooser *self, fol_vec3 middle, const fol_vec3 *target) {
  const fol_survey *survey = &self->survey;
  double back = self->site.radius / 2;
  view best = {.eye = fol_add(middle, (fol_vec3){0, back / 3, back}), .skyline = -0.1};
  for (int row = STAND_SPACING / 2; row < FOL_SURVEY_SIZE; row += STAND_SPACING)
    for (int column = STAND_SPACING / 2; column < FOL_SURVEY_SIZE; column += STAND_SPACING) {
      double x = survey->region.min_x + (column + 0.5) * survey->plot_size;
      double z = survey->region.min_z + (row + 0.5) * survey->plot_size;
      double lift = find_lift(self, x, z);
      if (isinf(lift)) continue;
      fol_vec3 eye = {x, survey->plots[row][column].ground + lift, z};
      view tried = target ? face_target(self, eye, *target) : choose_heading(self, eye);
      // Bare ground beats none, and above the trees is only for when there is no room among them.
      tried.score = (tried.score + 0.01) / (1 + lift * lift / 6);
      if (tried.score > best.score) best = tried;
    }
  return best;
}

// Puts the skyline a little above the middle of the picture.
static fol_vec3 aim(const view *chosen, const fol_camera *camera, double distance) {
  double half_fov = camera->fov * FOL_PI / 360;
  double pitch = FOL_CLAMP(atan(chosen->skyline) - 0.3 * half_fov, -0.7 * half_fov, 0.5 * half_fov);
  fol_vec3 direction = fol_get_direction(chosen->heading);
  direction.y = tan(pitch);
  return fol_add(chosen->eye, fol_scale(direction, distance));
}

static void store(double out[3], fol_vec3 point) {
  out[0] = point.x;
  out[1] = point.y;
  out[2] = point.z;
}

// From above and to one side, with the sun behind a shoulder. False if the land is too large, or
// its plants would be culled.
static bool show_whole(const chooser *self, fol_camera *camera) {
  const fol_land *land = &self->land;
  fol_vec3 min = fol_vec3_of(land->min), size = fol_sub(fol_vec3_of(land->max), min);
  double distance = 0.47 * fol_length(size) / tan(camera->fov * FOL_PI / 360);
  if (!(fol_get_span(land) > 0 && fol_get_span(land) <= LARGEST_MODEL) ||
      distance + fol_length(size) / 2 > self->site.reach)
    return false;
  fol_vec3 middle = fol_add(min, fol_scale(size, 0.5));
  fol_vec3 back = fol_get_direction((fol_scene_sun(land->scene).azimuth + 55) * FOL_PI / 180);
  back.y = 0.5;
  middle.y -= 0.25 * size.y;
  store(camera->eye, fol_add(middle, fol_scale(fol_normalize(back), distance)));
  store(camera->look_at, middle);
  return true;
}

static bool complete(const fol_scene *scene, chooser *self, fol_camera *camera, fol_error *error) {
  bool has_eye = FOL_IS_GIVEN(camera->eye), has_target = FOL_IS_GIVEN(camera->look_at);
  if (!fol_map_land(scene, &self->land, error)) return false;
  fol_find_site(&self->land, &self->site);
  bool is_free = !has_eye && !has_target;
  if (is_free && show_whole(self, camera)) return true;
  const double *given = has_eye ? camera->eye : camera->look_at;
  const double *center = is_free ? self->site.point : given;
  if (!fol_map_growth(&self->land, center, error)) return false;
  if (is_free && !self->site.small)
    fol_find_lookout(&self->land, fol_square_region(center[0], center[2], WALK), 25,
                     self->site.point);
  if (!fol_take_survey(scene, center, self->site.radius, &self->survey, error)) return false;
  fol_vec3 middle = fol_vec3_of(center);
  view chosen = has_eye ? choose_heading(self, middle)
                        : choose_stand(self, middle, has_target ? &middle : NULL);
  store(camera->eye, chosen.eye);
  if (has_target) return true;
  bool far_away = has_eye && (chosen.score == 0 || chosen.skyline < -0.5);
  store(camera->look_at,
        far_away ? fol_vec3_of(self->site.point) : aim(&chosen, camera, self->site.radius / 2));
  return true;
}

bool fol_scene_camera(fol_scene *scene, const double eye[3], const double look_at[3],
                      fol_camera *camera, fol_error *error) {
  *camera = scene->setting.camera;
  if (eye) store(camera->eye, fol_vec3_of(eye));
  if (look_at) store(camera->look_at, fol_vec3_of(look_at));
  if (FOL_IS_GIVEN(camera->eye) && FOL_IS_GIVEN(camera->look_at)) return true;
  if (!fol_scene_load_models(scene, error)) return false;
  chooser *self = calloc(1, sizeof *self);
  if (!self) return fol_fail_memory(error);
  bool ok = complete(scene, self, camera, error);
  free(self);
  return ok;
}
