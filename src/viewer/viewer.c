// The viewer's life: starting, following the files, and leaving.
#include "viewer.h"

#include "editor/failure.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define LOOK_EVERY 0.08 // seconds between looks at the files

static volatile sig_atomic_t interrupted;

static void interrupt(int number) { interrupted = number; }

void say(viewer *it, const char *word, uint32_t color, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(it->notice.text, sizeof it->notice.text, format, arguments);
  va_end(arguments);
  it->notice.color = color;
  it->notice.until = glfwGetTime() + (color == UI_BAD || color == UI_WARNING ? 12 : 4);
  it->stirred = true;
  if (word) it->call->tell(it->call, word, it->notice.text);
}

bool mind(viewer *it, bool ok, const fol_error *error) {
  if (ok) return true;
  bool repeats = strcmp(it->notice.text, error->message) == 0;
  say(it, repeats ? NULL : "failed", UI_BAD, "%s", error->message);
  return false;
}

void note_change(viewer *it) {
  it->changed = it->stirred = true;
  it->hover.fresh = false;
}

void note_edit(viewer *it) {
  note_edits(&it->document, it->stage.palette.world);
  note_change(it);
}

bool is_offering(const viewer *it) { return it->document.offering && !it->call->frames; }

// It takes no more than a tenth of the time, however large the edits grow.
static void autosave(viewer *it) {
  fol_error error;
  double start = glfwGetTime();
  if (!it->document.unkept) return;
  mind(it, keep_edits(&it->document, it->stage.palette.world, &error), &error);
  it->next_autosave = start + 10 * (glfwGetTime() - start);
}

// While the scene loads, the document follows the edit file. A scene that fails may be failing on
// any file.
static bool watch_inputs(viewer *it, const fol_scene *scene, bool loaded) {
  size_t count = 0;
  const char *const *paths = scene ? fol_scene_files(scene, &count) : NULL;
  free_watch(&it->watch);
  bool ok = watch_file(&it->watch, it->call->all.input, it->loader.began);
  for (size_t i = 0; ok && i < count; i++)
    if (!loaded || strcmp(paths[i], fol_scene_edit_file(scene).target) != 0)
      ok = watch_file(&it->watch, paths[i], it->loader.began);
  return ok;
}

// The edits follow the scene to a new edit file, unless that has its own.
static bool carry_edits(viewer *it, const stage *made, fol_error *error) {
  fol_edit_file file = fol_scene_edit_file(made->scene);
  fol_world *world = made->palette.world, *old = it->stage.palette.world;
  bool renamed = strcmp(file.target, it->document.path) != 0;
  if (!renamed) return fol_copy_edits(world, old) || fail_as_world(world, error);
  bool follows = old && it->document.unsaved && !file.found;
  if (old && !keep_edits(&it->document, old, error)) return false;
  document next = {0};
  open_document(&next, world, file.target);
  if (follows && !fol_copy_edits(world, old)) {
    close_document(&next);
    return fail_as_world(world, error);
  }
  if (follows)
    discard_autosave(&it->document);
  else if (it->document.unsaved)
    say(it, "set_aside", UI_WARNING,
        "The scene names another edit file. Your unsaved edits are in %s.", it->document.autosave);
  close_document(&it->document);
  it->document = next;
  if (follows) note_edits(&it->document, world);
  if (is_offering(it)) it->call->tell(it->call, "offered", "An earlier run left unsaved edits.");
  return true;
}

static void enter_stage(viewer *it, stage *made) {
  stage old = it->stage;
  it->stage = *made;
  *made = old;
  it->mistake.message[0] = 0;
  it->hover = (hover){0};
  note_change(it);
  if (old.scene) {
    carry_palette(&it->stage.palette, &old.palette);
    say(it, "reloaded", UI_GOOD, "Reloaded %s, with %zu species.", it->call->all.input,
        it->stage.palette.count);
    return;
  }
  stance home = stance_of(&it->loader.home);
  it->rig = (rig){home, home, vec_of(it->loader.home.look_at), .speed = 1};
  say(it, "opened", UI_PLAIN, "Opened %s on %s. F1 lists the keys.", it->call->all.input,
      it->gpu.properties.deviceName);
}

// A message about a scene starts with "FILE:LINE: ".
static void quote_mistake(viewer *it, const fol_scene *scene) {
  size_t count = 0, room = 0;
  const char *const *paths = scene ? fol_scene_files(scene, &count) : NULL,
                    *message = it->mistake.message;
  it->quote[0] = 0;
  for (size_t i = 0; i < count && !*it->quote; i++) {
    size_t length = strlen(paths[i]);
    if (strncmp(message, paths[i], length) != 0 || message[length] != ':') continue;
    long wanted = strtol(message + length + 1, NULL, 10);
    FILE *file = wanted > 0 ? fopen(paths[i], "re") : NULL;
    char *line = NULL;
    for (long number = 1; file && number <= wanted && getline(&line, &room, file) > 0; number++)
      if (number == wanted)
        snprintf(it->quote, sizeof it->quote, "%ld | %.*s", number, (int)strcspn(line, "\r\n"),
                 line);
    free(line);
    if (file) fclose(file);
  }
}

// False if there is no good world to fall back on.
static bool take_load(viewer *it, fol_error *error) {
  loader *load = &it->loader;
  finish_loading(load);
  bool ok = (watch_inputs(it, load->made.scene, load->ok) || fail(&load->error, "out of memory")) &&
            load->ok && run_commands(&it->gpu, &load->made.uploads, &load->error) &&
            carry_edits(it, &load->made, &load->error);
  if (ok) {
    enter_stage(it, &load->made);
  } else {
    *error = it->mistake = load->error;
    it->notice = (notice){0};
    quote_mistake(it, load->made.scene);
  }
  free_stage(&it->gpu, &load->made);
  if (ok) return true;
  it->stirred = true;
  if (it->stage.scene) it->call->tell(it->call, "mistake", error->message);
  return it->stage.scene != NULL;
}

static void look_at_files(viewer *it) {
  fol_error error;
  it->next_look = glfwGetTime() + LOOK_EVERY;
  if (!it->loader.busy) it->wants_load |= has_changed(&it->watch);
  news heard = follow_document(&it->document, it->stage.palette.world, &error);
  if (heard == FILE_IN_CONFLICT) say(it, "conflict", UI_WARNING, "%s", error.message);
  if (heard != FILE_LOADED) return;
  say(it, "reloaded", UI_GOOD, "Reloaded %s.", it->document.path);
  note_change(it);
}

// A stroke keeps its world until it ends.
static bool follow_files(viewer *it, fol_error *error) {
  if (it->tools.grip != NO_GRIP) return true;
  if (it->loader.busy && it->loader.done && !take_load(it, error)) return false;
  if (it->stage.scene && glfwGetTime() >= it->next_look) look_at_files(it);
  if (glfwGetTime() >= it->next_autosave) autosave(it);
  if (!it->wants_load || it->loader.busy) return true;
  it->wants_load = false;
  it->stirred = true;
  return start_loading(&it->loader, it->call, &it->gpu, it->stage.scene, error);
}

static void name_window(viewer *it) {
  static char shown[PATH_MAX];
  char title[PATH_MAX];
  const char *path = it->call->all.input, *slash = strrchr(path, '/');
  snprintf(title, sizeof title, "%s%s - Foliage", slash ? slash + 1 : path,
           it->document.unsaved ? "*" : "");
  if (strcmp(title, shown) != 0)
    glfwSetWindowTitle(it->window.glfw, memcpy(shown, title, sizeof shown));
}

// A window may be carried to a screen of another density.
static bool fit_scale(viewer *it, fol_error *error) {
  float scale = (float)it->call->ui_scale;
  if (scale == 0) glfwGetWindowContentScale(it->window.glfw, &scale, NULL);
  scale = (float)clamp(scale, 0.5, 4);
  if (scale == it->scale) return true;
  it->scale = scale;
  note_change(it);
  return open_panels(&it->screen, it->window.glfw, scale, error);
}

static bool run(viewer *it, fol_error *error) {
  for (bool visible = true; !it->leaving && !interrupted;) {
    bool queued = it->window.added != it->window.taken;
    if (queued || (visible && has_picture_due(it)))
      glfwPollEvents();
    else
      glfwWaitEventsTimeout(it->tools.grip == NO_GRIP ? LOOK_EVERY : LOOK_EVERY / 4);
    uint32_t size[2];
    visible = measure_window(&it->window, size);
    if (visible && memcmp(size, it->size, sizeof size) != 0) {
      memcpy(it->size, size, sizeof size);
      note_change(it);
    }
    if (!fit_scale(it, error)) return false;
    read_input(it);
    if (!follow_files(it, error)) return false;
    name_window(it);
    if (visible && !it->leaving && !draw_frame(it, error)) return false;
  }
  return true;
}

// What is unsaved outlives a signal or a failure, and tuning is printed so that it is not lost.
static void leave_work(viewer *it) {
  if (!it->stage.scene) return;
  let_go(it);
  autosave(it);
  if (it->document.unsaved && !it->document.offering)
    say(it, "autosaved", UI_PLAIN, "The next start will offer the unsaved edits.");
  fol_camera last = camera_of(it->rig.now);
  say(it, "closed", UI_PLAIN,
      "To come back to this view: --eye=%.2f,%.2f,%.2f --look-at=%.2f,%.2f,%.2f", last.eye[0],
      last.eye[1], last.eye[2], last.look_at[0], last.look_at[1], last.look_at[2]);
  char *tuning = has_tuning(&it->stage.palette) ? spell_tuning(&it->stage.palette) : NULL;
  if (tuning && !it->call->all.json) puts("These values differ from the scene file:");
  if (tuning) it->call->tell(it->call, "tuning", tuning);
  free(tuning);
}

static bool open_viewer(viewer *it, fol_error *error) {
  if (!open_window(&it->window, it->call->size, error) ||
      !open_gpu(&it->gpu, it->window.glfw, error) || !open_screen(&it->screen, &it->gpu, error))
    return false;
  it->pace = start_pace(it->gpu.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU);
  it->tools = default_tools();
  it->wants_load = true;
  signal(SIGINT, interrupt);
  signal(SIGTERM, interrupt);
  signal(SIGHUP, interrupt);
  signal(SIGPIPE, SIG_IGN);
  return true;
}

static void close_viewer(viewer *it) {
  if (it->window.glfw) glfwHideWindow(it->window.glfw);
  finish_loading(&it->loader);
  close_screen(&it->screen);
  free_stage(&it->gpu, &it->loader.made);
  free_stage(&it->gpu, &it->stage);
  close_gpu(&it->gpu);
  close_window(&it->window);
  close_document(&it->document);
  free_watch(&it->watch);
}

bool run_viewer(const view_call *call) {
  static viewer it;
  it.call = call;
  fol_error error;
  bool opened = open_viewer(&it, &error), ok = opened && run(&it, &error);
  if (ok && call->frames && it.pictures < call->frames)
    ok = fail(&error, "the window was closed after %u of %u frames", it.pictures, call->frames);
  if (!ok) fprintf(stderr, "foliage: %s\n%s", error.message, opened ? "" : VIEW_ADVICE "\n");
  leave_work(&it);
  close_viewer(&it);
  return ok && it.gpu.complaints == 0;
}
