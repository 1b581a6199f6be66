// Choosing a camera: many stands and headings are tried against a survey, and the best is kept.
#include "view/site.h"
#include "view/survey.h"

#include "base/maths.h"

#include <stdlib.h>

#define HEADINGS 16
#define STAND_SPACING 4  // plots between the stands that are tried
#define RAYS_EACH_WAY 4  // from the heading
#define RAY_SPACING 0.15 // radians
#define EYE_HEIGHT 1.7   // metres, as the next is
#define HEADROOM 0.9     // above the plants that the eye stands among

typedef struct view {
  fol_vec3 eye;
  double heading; // radians clockwise from north
  double skyline; // the mean gradient from the eye to the last ground that it sees
  double score;
} view;

typedef struct chooser {
  fol_survey survey;
  fol_site site;
  double sun_bearing; // radians
} chooser;

typedef struct sight {
  double plants;  // a weight of the planted plots that are seen
  double skyline; // a gradient
} sight;

static fol_vec3 get_direction(double heading) { return (fol_vec3){sin(heading), 0, -cos(heading)}; }

// Walks outwards until a plant that is taller than the eye is in the way.
static sight follow_ray(const chooser *self, fol_vec3 eye, double heading) {
  const fol_survey *survey = &self->survey;
  fol_vec3 direction = get_direction(heading);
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
      blocked = top > 0 && plot.canopy - plot.ground > EYE_HEIGHT + HEADROOM;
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
  judged.score /= 1 + 2 * steepness;                          // not into a bank, or off a cliff
  judged.score *= 1 - 0.1 * cos(heading - self->sun_bearing); // nor into the sun
  return judged;
}

// How far above the ground an eye must be to clear what is around it. Infinite if there is none.
static double find_lift(const chooser *self, double x, double z) {
  const fol_survey *survey = &self->survey;
  double ground = fol_get_plot(survey, x, z).ground;
  if (isinf(ground)) return INFINITY;
  double scale = fmin(1, self->site.radius / 8), y = ground + EYE_HEIGHT * scale;
  for (int row = -1; row <= 1; row++)
    for (int column = -1; column <= 1; column++) {
      fol_plot plot =
          fol_get_plot(survey, x + column * survey->plot_size, z + row * survey->plot_size);
      double above = fmax(HEADROOM * scale, isinf(plot.canopy) ? 0 : (plot.canopy - ground) / 4);
      y = fmax(y, fmaxf(plot.ground, plot.canopy) + above);
    }
  return fmin(y - ground, fmax(self->site.reach / 2, EYE_HEIGHT));
}

static view choose_heading(const chooser *self, fol_vec3 eye) {
  view best = {.eye = eye};
  for (int i = 0; i < HEADINGS; i++) {
    view tried = judge(self, eye, 2 * FOL_PI * i / HEADINGS);
    if (tried.score > best.score) best = tried;
  }
  return best;
}

// Best from a third of the survey away, and with nothing in between.
static view face_target(const chooser *self, fol_vec3 eye, fol_vec3 target) {
  // A target that was guessed may lie under the ground, where only a high eye would see it.
  target.y = fmax(target.y, fol_get_plot(&self->survey, target.x, target.z).ground + EYE_HEIGHT);
  fol_vec3 line = fol_sub(target, eye);
  view judged = judge(self, eye, atan2(line.x, -line.z));
  double distance = hypot(line.x, line.z) / self->site.radius;
  judged.score = (judged.score + 1) * distance / (0.1 + distance * distance);
  for (int step = 1; step < 15; step++) {
    fol_vec3 at = fol_add(eye, fol_scale(line, step / 16.0));
    fol_plot plot = fol_get_plot(&self->survey, at.x, at.z);
    if (plot.ground > at.y) judged.score *= 0.5;
    if (plot.canopy > fmax(at.y, plot.ground + EYE_HEIGHT)) judged.score *= 0.8;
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
      tried.score = (tried.score + 0.01) / (1 + lift / 12);
      if (tried.score > best.score) best = tried;
    }
  return best;
}

// Puts the skyline a little above the middle of the picture.
static fol_vec3 aim(const view *chosen, const fol_camera *camera, double distance) {
  double half_fov = camera->fov * FOL_PI / 360;
  double pitch = FOL_CLAMP(atan(chosen->skyline) - 0.2 * half_fov, -0.7 * half_fov, 0.5 * half_fov);
  fol_vec3 direction = get_direction(chosen->heading);
  direction.y = tan(pitch);
  return fol_add(chosen->eye, fol_scale(direction, distance));
}

static void store(double out[3], fol_vec3 point) {
  out[0] = point.x;
  out[1] = point.y;
  out[2] = point.z;
}

static bool complete(const fol_scene *scene, chooser *self, fol_camera *camera, fol_error *error) {
  bool has_eye = FOL_IS_GIVEN(camera->eye), has_target = FOL_IS_GIVEN(camera->look_at);
  fol_find_site(scene, &self->site);
  self->sun_bearing = scene->setting.sun.azimuth * FOL_PI / 180;
  const double *given = has_eye ? camera->eye : camera->look_at;
  const double *center = has_eye || has_target ? given : self->site.point;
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
  chooser *self = malloc(sizeof *self);
  if (!self) return fol_fail_memory(error);
  bool ok = complete(scene, self, camera, error);
  free(self);
  return ok;
}
