// What the left button does to the world: brushes, planting, and changing one plant.
#include "editor/tools.h"

#include "editor/failure.h"

#include <stdlib.h>
#include <string.h>

#define DAB_SPACING 0.25 // of the radius
#define SLIP 4           // pixels that a click may move without becoming a drag

tools default_tools(void) {
  return (tools){LOOK,          .radius = 4, .falloff = 0.4f,
                 .strength = 1, .amount = 1, .chance = {1, 2, 3}};
}

fol_brush_mode get_brush_mode(const tools *it, bool reversed) {
  if (it->in_hand == SMOOTH) return FOL_SMOOTH;
  return (it->in_hand == ERASE) != reversed ? FOL_ERASE : FOL_ADD;
}

void resize_brush(tools *it, double factor) {
  it->radius = (float)clamp(it->radius * factor, FOL_PAINT_STEP, FOL_MAX_BRUSH_RADIUS);
}

static void start_stroke(tools *it, fol_world *world, grip how, const double pixel[2]) {
  it->grip = how;
  it->changes = 0;
  memcpy(it->pressed, pixel, sizeof it->pressed);
  memcpy(it->last, pixel, sizeof it->last);
  fol_begin_stroke(world);
}

void end_stroke(tools *it, fol_world *world) {
  fol_end_stroke(world);
  it->grip = NO_GRIP;
}

static bool dab(tools *it, const palette *with, const fol_ground_hit *at, fol_error *error) {
  if (!at->found) return true;
  bool any = false;
  for (size_t i = 0; i < with->count; i++) {
    if (!with->swatches[i].ticked) continue;
    float density = fminf(it->amount * get_paint_density(with, i, at->surface), FOL_MAX_DENSITY);
    fol_brush brush = {it->mode,    with->swatches[i].id, at->surface, it->radius,
                       it->falloff, it->strength,         density};
    if (!fol_dab(with->world, &brush, at->position)) return fail_as_world(with->world, error);
    any = ++it->changes;
  }
  it->last_dab = vec_of(at->position);
  return any || fail(error, "no species is ticked, so the brush does nothing");
}

bool start_brushing(tools *it, const palette *with, const gaze *view, const double pixel[2],
                    bool reversed, fol_error *error) {
  start_stroke(it, with->world, BRUSHING, pixel);
  it->mode = get_brush_mode(it, reversed);
  return dwell(it, with, view, error);
}

bool builds_up(const tools *it) {
  return it->grip == BRUSHING && (it->mode == FOL_SMOOTH || it->strength < 1);
}

// A stroke that runs onto the panels paints nothing behind them.
static fol_ground_hit aim(const palette *with, const gaze *view, const double pixel[2]) {
  bool seen = pixel[0] >= view->left && pixel[0] < view->left + view->width &&
              pixel[1] >= view->top && pixel[1] < view->top + view->height;
  return seen ? ground_under(with->world, view, pixel) : (fol_ground_hit){0};
}

bool dwell(tools *it, const palette *with, const gaze *view, fol_error *error) {
  fol_ground_hit under = aim(with, view, it->last);
  return dab(it, with, &under, error);
}

// Follows the line on the screen, so that ground behind a ridge gets none. Far off, where one pixel
// is many dabs, it halves the step.
static bool brush_along(tools *it, const palette *with, const gaze *view, const double from[2],
                        const double to[2], fol_error *error) {
  const double middle[2] = {(from[0] + to[0]) / 2, (from[1] + to[1]) / 2};
  double pixels = hypot(to[0] - from[0], to[1] - from[1]), spacing = DAB_SPACING * it->radius;
  fol_ground_hit under = aim(with, view, to);
  double gap = under.found && it->changes ? apart(vec_of(under.position), it->last_dab) : spacing;
  if (pixels > SLIP || (gap > 1.5 * spacing && pixels > 0.1))
    return brush_along(it, with, view, from, middle, error) &&
           brush_along(it, with, view, middle, to, error);
  return gap < spacing || dab(it, with, &under, error);
}

static void stand_on(fol_pose *pose, const fol_ground_hit *ground) {
  pose->surface = ground->surface;
  pose->level = !ground->surface.value;
  memcpy(pose->position, ground->position, sizeof pose->position);
}

static uint32_t draw_variant(const fol_species_def *species, double chance) {
  double left = 0;
  for (uint32_t i = 0; i < species->variant_count; i++)
    left += chance * species->variant_weights[i];
  uint32_t variant = 0;
  while (variant + 1 < species->variant_count && (left -= species->variant_weights[variant]) >= 0)
    variant++;
  return variant;
}

bool start_planting(tools *it, const palette *with, const gaze *view, const double pixel[2],
                    fol_error *error) {
  fol_ground_hit under = ground_under(with->world, view, pixel);
  if (!under.found || !with->count) return true;
  const fol_species_def *species = species_of(with, with->current);
  double scale =
      species->min_scale + erand48(it->chance) * (species->max_scale - species->min_scale);
  it->start = (fol_pose){.scale = (float)clamp(scale, 0.01, FOL_MAX_HAND_SCALE)};
  it->start.yaw = species->random_yaw ? (float)(2 * M_PI * erand48(it->chance)) : 0;
  it->start.variant = draw_variant(species, erand48(it->chance));
  stand_on(&it->start, &under);
  start_stroke(it, with->world, MOVING, pixel);
  it->changes++;
  it->has_selection =
      fol_plant_by_hand(with->world, with->swatches[with->current].id, &it->start, &it->selection);
  return it->has_selection || fail_as_world(with->world, error);
}

bool find_selection(tools *it, fol_world *world, fol_plant *plant, fol_pose *pose) {
  it->has_selection = it->has_selection && fol_find_plant(world, it->selection, plant) &&
                      fol_get_pose(world, it->selection, pose);
  return it->has_selection;
}

void grab_selection(tools *it, fol_world *world, grip how, const double pixel[2]) {
  if (find_selection(it, world, &(fol_plant){0}, &it->start)) start_stroke(it, world, how, pixel);
}

static bool set_adjusted(const tools *it, fol_world *world, fol_pose pose, double turn,
                         double factor, fol_error *error) {
  pose.yaw += (float)turn;
  pose.scale = (float)clamp(pose.scale * factor, 0.01, FOL_MAX_HAND_SCALE);
  return fol_set_pose(world, it->selection, &pose) || fail_as_world(world, error);
}

bool adjust_selection(tools *it, fol_world *world, double turn, double factor, fol_error *error) {
  fol_pose pose;
  return !find_selection(it, world, &(fol_plant){0}, &pose) ||
         set_adjusted(it, world, pose, turn, factor, error);
}

// Its foot moves as far as the cursor does, wherever on the plant that took hold.
static bool drag_plant(tools *it, fol_world *world, const gaze *view, const double pixel[2],
                       fol_error *error) {
  double right = pixel[0] - it->pressed[0], down = pixel[1] - it->pressed[1], foot[2];
  bool has_moved = it->changes > (it->in_hand == PLANT); // planting is a change too
  if (!it->has_selection || (!has_moved && hypot(right, down) <= SLIP)) return true;
  it->changes++;
  fol_pose pose = it->start;
  if (it->grip == TURNING) return set_adjusted(it, world, pose, 8 * right / view->height, 1, error);
  if (it->grip == SCALING)
    return set_adjusted(it, world, pose, 0, exp(3 * (right - down) / view->height), error);
  if (!project(view, vec_of(pose.position), foot)) return true;
  fol_ground_hit under = ground_under(world, view, (double[]){foot[0] + right, foot[1] + down});
  if (!under.found) return true;
  stand_on(&pose, &under);
  return set_adjusted(it, world, pose, 0, 1, error);
}

bool drag_stroke(tools *it, const palette *with, const gaze *view, const double pixel[2],
                 fol_error *error) {
  bool ok = it->grip == BRUSHING ? brush_along(it, with, view, it->last, pixel, error)
                                 : drag_plant(it, with->world, view, pixel, error);
  memcpy(it->last, pixel, sizeof it->last);
  return ok;
}
