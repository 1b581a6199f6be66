// One frame: a new picture of the world if one is due, and the panels over it.
#include "viewer.h"

#include "editor/failure.h"

#include <string.h>
#include <unistd.h>

#define BACKGROUND_INTERVAL 0.1 // seconds between pictures while another window has the keys

typedef enum purpose { FOR_MOTION, FOR_REST, FOR_KEEPS } purpose;

gaze get_gaze(const viewer *it, stance from) {
  VkRect2D viewport = get_viewport(it);
  return (gaze){from, viewport.offset.x, viewport.offset.y, viewport.extent.width,
                viewport.extent.height};
}

static bool is_live(const viewer *it) {
  return it->pace.live || it->always_draws || it->call->frames;
}

static bool is_motion_due(const viewer *it) {
  if (it->changed || it->call->frames) return true;
  if (!is_live(it) || *it->fault.message) return false;
  return glfwGetWindowAttrib(it->window.glfw, GLFW_FOCUSED) ||
         glfwGetTime() < it->hands.last_input + 1 ||
         glfwGetTime() > it->drawn_at + BACKGROUND_INTERVAL;
}

static bool is_rest_due(const viewer *it) {
  return !is_live(it) && !*it->fault.message && (it->rough || can_improve(&it->pace)) &&
         it->hands.drag == NO_DRAG && !ui_is_dragging() && !it->loader.busy && !it->watch.stirred &&
         glfwGetTime() > it->hands.last_input + get_pause(&it->pace);
}

bool has_picture_due(const viewer *it) {
  return it->stage.scene &&
         (is_motion_due(it) || is_rest_due(it) || (is_steering(it) && it->hands.drag == NO_DRAG) ||
          it->wanted_shot != NO_SHOT);
}

// The wind waits on a slow device, where it would only make each picture differ from the last.
static bool stir_air(viewer *it, purpose aim, double seconds, fol_error *error) {
  fol_bender benders[FOL_MAX_BENDERS] = {walker_of(&it->rig)};
  size_t count = it->rig.walking, listed = 0;
  const fol_bender *own = fol_scene_benders(it->stage.scene, &listed);
  for (size_t i = 0; i < listed && count < FOL_MAX_BENDERS; i++) benders[count++] = own[i];
  bool blows = aim == FOR_MOTION && (is_live(it) || it->rig.walking);
  return fol_advance_air(&it->air, it->stage.palette.sky.wind, benders, count,
                         blows ? fmin(seconds, 0.5) : 0, error);
}

static fol_guides get_guides(const viewer *it, purpose aim) {
  const palette *own = &it->stage.palette;
  fol_guides guides = it->guides;
  if (own->count) guides.species = own->swatches[own->current].id;
  // This ring shows on the plants too. A slow device has just the one that the panels draw.
  if (aim != FOR_MOTION || !is_live(it) || !is_brush(it->tools.in_hand) || !it->hover.ground.found)
    return guides;
  memcpy(guides.ring_center, it->hover.ground.position, sizeof guides.ring_center);
  guides.ring_radius = it->tools.radius;
  for (int i = 0; i < 3; i++)
    guides.ring_color[i] = powf((float)(get_brush_color(it) >> 8 * (2 - i) & 255) / 255, 2.2f);
  return guides;
}

static fol_picture_def describe_picture(const viewer *it, const gaze *view, purpose aim) {
  const quality *own = &qualities[aim == FOR_KEEPS ? 0 : get_rung(&it->pace, aim == FOR_REST)];
  double share = fmin(own->resolution, FOL_MAX_PICTURE_SIZE / fmax(view->width, view->height));
  fol_picture_def def = fol_default_picture();
  def.camera = camera_of(view->from);
  def.sun = it->stage.palette.sky.sun;
  def.air = &it->air;
  def.width = (uint32_t)fmax(round(view->width * share), 1);
  def.height = (uint32_t)fmax(round(view->height * share), 1);
  def.samples = 1;
  if (aim == FOR_KEEPS) def.samples = it->pace.live ? 8 : 2;
  // One that does not follow on brings all the ground's colour up to date at once.
  def.moving = aim == FOR_MOTION || (aim == FOR_REST && !it->rough);
  def.outputs = FOL_OUTPUT_COLOR | FOL_OUTPUT_DEPTH;
  def.detail = own->detail;
  def.shadow_distance = own->shadow_distance;
  def.shadow_size = own->shadow_size;
  def.occlusion = own->occlusion;
  def.guides = get_guides(it, aim);
  return def;
}

// A picture that the renderer refuses leaves the last one up, and `fault` says why.
static bool draw_picture(viewer *it, purpose aim, fol_error *error) {
  double start = glfwGetTime();
  gaze view = get_gaze(it, it->rig.shown);
  fol_picture_def def = describe_picture(it, &view, aim);
  fol_recorded_picture picture;
  if (!begin_commands(&it->gpu, &it->screen.recorder, error)) return false;
  bool drawn = stir_air(it, aim, start - it->drawn_at, &it->fault) &&
               fol_record_picture(it->stage.renderer, it->screen.recorder.commands, &def, &picture,
                                  &it->fault) &&
               keep_picture(&it->screen, &picture, def.width, def.height, &it->fault);
  double recorded = glfwGetTime();
  if (!run_commands(&it->gpu, &it->screen.recorder, error)) return false;
  fol_gpu_stats cells = fol_gpu_get_stats(it->stage.gpu);
  it->changed = drawn && cells.missing_cells && cells.generated_cells;
  it->rough = aim == FOR_MOTION;
  it->stirred = true;
  if (!drawn) {
    *error = it->fault;
    it->call->tell(it->call, "failed", error->message);
    return !it->call->frames;
  }
  if (aim != FOR_KEEPS)
    note_picture(&it->pace, aim == FOR_REST, glfwGetTime() - (def.moving ? start : recorded));
  it->fault.message[0] = 0;
  if (picture.stats.draws) it->stats = picture.stats;
  it->interval = is_live(it) ? 0.9 * it->interval + 0.1 * fmin(start - it->drawn_at, 1)
                             : glfwGetTime() - start;
  it->drawn_at = start;
  it->drawn = view;
  it->pictures++;
  return true;
}

// Panels that fit their contents take a frame to find their size.
static bool show(viewer *it, fol_error *error) {
  for (int turn = 0; turn < 2; turn++) run_panels(it, glfwGetTime(), turn == 1);
  it->stirred = false;
  return show_screen(&it->screen, it->size, get_viewport(it), error);
}

// At the best quality and with every plant, however long that takes.
static bool draw_for_keeps(viewer *it, fol_error *error) {
  return budget_stage(&it->gpu, &it->stage, true, error) && draw_picture(it, FOR_KEEPS, error) &&
         budget_stage(&it->gpu, &it->stage, false, error);
}

static bool take_shot(viewer *it, fol_error *error) {
  bool of_window = it->wanted_shot == WINDOW_SHOT;
  it->wanted_shot = NO_SHOT;
  say(it, NULL, UI_PLAIN, "Drawing the screenshot…");
  if (!show(it, error) || !draw_for_keeps(it, error)) return false;
  it->notice.until = 0;
  if (!show(it, error)) return false;
  const char *scene = it->call->all.input, *dot = strrchr(scene, '.');
  int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - scene) : strlen(scene));
  char path[PATH_MAX];
  for (int number = 1; number == 1 || access(path, F_OK) == 0; number++)
    snprintf(path, sizeof path, "%.*s-%03d.png", stem, scene, number);
  if (mind(it,
           write_image(&it->screen, of_window ? &it->screen.canvas : &it->screen.picture, path,
                       error),
           error))
    say(it, "screenshot", UI_GOOD, "Wrote %s.", path);
  return true;
}

static bool draw_last_frame(viewer *it, fol_error *error) {
  const char *path = it->call->screenshot;
  it->leaving = true;
  it->notice.until = 0;
  if (!path) return draw_picture(it, FOR_MOTION, error) && show(it, error);
  if (fol_scene_reads(it->stage.scene, path))
    return fail(error, "%.900s is one of the scene's inputs; choose another output", path);
  if (!draw_for_keeps(it, error) || !show(it, error) ||
      !write_image(&it->screen, &it->screen.canvas, path, error))
    return false;
  say(it, "screenshot", UI_GOOD, "Wrote %s.", path);
  return true;
}

bool draw_frame(viewer *it, fol_error *error) {
  double now = glfwGetTime();
  if (it->notice.until > 0 && now > it->notice.until) {
    it->notice = (notice){0};
    it->stirred = true;
  }
  if (it->stage.scene) {
    it->changed |= ease(&it->rig, it->pace.live ? now - it->drawn_at : INFINITY);
    if (it->pictures + 1 == it->call->frames) return draw_last_frame(it, error);
    if (it->stirred) run_panels(it, now, false); // a slider that has moved belongs in this picture
    find_hover(it);
    if (it->wanted_shot != NO_SHOT && !it->call->frames) return take_shot(it, error);
    bool moves = is_motion_due(it);
    if ((moves || is_rest_due(it)) && !draw_picture(it, moves ? FOR_MOTION : FOR_REST, error))
      return false;
  }
  return !(it->stirred || it->screen.outdated) || show(it, error);
}
