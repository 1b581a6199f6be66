// The air from frame to frame: how far its gusts have travelled, and what has pressed plants down.
#include "base/check.h"
#include "base/maths.h"
#include "rules/gusts.h"

#define RECOVERY 2.5f      // seconds
#define HALF_STRENGTH 6.0f // the speed that pushes half as hard as any can

fol_wind fol_default_wind(void) { return (fol_wind){90, 3, 0.7f}; }

static bool check_step(fol_wind wind, const fol_bender *benders, size_t count, double seconds,
                       fol_error *error) {
  const double far = 2 * FOL_MAX_COORDINATE;
  if (!fol_check_range(error, "direction", wind.direction, -1e6, 1e6) ||
      !fol_check_range(error, "speed", wind.speed, 0, FOL_MAX_WIND_SPEED) ||
      !fol_check_range(error, "gusts", wind.gusts, 0, 1) ||
      !fol_check_range(error, "seconds", seconds, 0, 1e9) ||
      !fol_check_range(error, "bender_count", (double)count, 0, benders ? FOL_MAX_BENDERS : 0))
    return false;
  for (size_t i = 0; benders && i < count; i++)
    if (!fol_check_vector(error, "from", benders[i].from, -far, far) ||
        !fol_check_vector(error, "to", benders[i].to, -far, far) ||
        !fol_check_positive(error, "radius", benders[i].radius, 1000))
      return false;
  return true;
}

static bool nearly_same(const fol_bender *a, const fol_bender *b) {
  double apart = fol_length(fol_sub(fol_vec3_of(a->from), fol_vec3_of(b->from))) +
                 fol_length(fol_sub(fol_vec3_of(a->to), fol_vec3_of(b->to)));
  return apart + 2 * fabsf(a->radius - b->radius) < a->radius;
}

// Renews a mark in about the same place, or else takes a free place or that of the oldest.
static void leave_mark(fol_air_moment *now, const fol_bender *mark, float age) {
  uint32_t oldest = now->bender_count;
  for (uint32_t i = now->bender_count; i < now->press_count; i++) {
    if (nearly_same(&now->presses[i], mark)) {
      now->ages[i] = FOL_MIN(now->ages[i], age);
      return;
    }
    if (now->ages[i] > now->ages[oldest]) oldest = i;
  }
  uint32_t place = now->press_count < FOL_MAX_PRESSES ? now->press_count++ : oldest;
  now->presses[place] = *mark;
  now->ages[place] = age;
}

static fol_vec3 heading_of(fol_wind wind) {
  return (fol_vec3){fol_sin_degrees(wind.direction), 0, -fol_cos_degrees(wind.direction)};
}

bool fol_advance_air(fol_air *air, fol_wind wind, const fol_bender *benders, size_t bender_count,
                     double seconds, fol_error *error) {
  if (!check_step(wind, benders, bender_count, seconds, error)) return false;
  const fol_air_moment *before = &air->before;
  fol_air_moment *now = &air->now;
  air->before = *now;
  now->wind = wind;
  now->seconds += seconds;
  now->travel[0] += heading_of(wind).x * wind.speed * seconds;
  now->travel[1] += heading_of(wind).z * wind.speed * seconds;
  now->press_count = now->bender_count = (uint32_t)bender_count;
  for (size_t i = 0; benders && i < bender_count; i++) {
    now->presses[i] = benders[i];
    now->ages[i] = 0;
  }
  // The marks first, so that they stay where they are and the last frame's benders renew them.
  for (uint32_t step = 0; step < before->press_count; step++) {
    uint32_t i = (before->bender_count + step) % before->press_count;
    float age = before->ages[i] + (float)seconds;
    if (age < RECOVERY) leave_mark(now, &before->presses[i], age);
  }
  return true;
}

void fol_write_air(const fol_air_moment *moment, const double origin[3], fol_air_uniforms *out) {
  static const float waves[4][2] = {{FOL_GUST_0}, {FOL_GUST_1}, {FOL_GUST_2}, {FOL_GUST_3}};
  float phases[4];
  for (int i = 0; i < 4; i++)
    phases[i] = (float)remainder(waves[i][0] * (origin[0] - moment->travel[0]) +
                                     waves[i][1] * (origin[2] - moment->travel[1]),
                                 1);
  fol_wind wind = moment->wind;
  fol_vec3 push = fol_scale(heading_of(wind), wind.speed / (wind.speed + HALF_STRENGTH));
  out->breeze = (fol_breeze){
      (float)push.x, (float)push.z, wind.gusts, (float)fmod(moment->seconds, FOL_WIND_PERIOD),
      phases[0],     phases[1],     phases[2],  phases[3]};
  out->press_count = moment->press_count;
  for (uint32_t i = 0; i < moment->press_count; i++) {
    const fol_bender *bender = &moment->presses[i];
    float left = 1 - moment->ages[i] / RECOVERY;
    fol_press press = {.radius = bender->radius, .strength = left * left * (3 - 2 * left)};
    fol_store_floats(press.from, fol_sub(fol_vec3_of(bender->from), fol_vec3_of(origin)));
    fol_store_floats(press.to, fol_sub(fol_vec3_of(bender->to), fol_vec3_of(origin)));
    out->presses[i] = press;
  }
}

// A top moves half its angle, and branches and leaves a little more. What a bender can flatten
// goes as far as from upright to level.
float fol_wind_reach(float height) {
  return height < 2 ? 1.5f : 2.8f * FOL_PLIANCY(height) + 0.06f;
}
