// What a key and a button both do.
#include "viewer.h"

#include <stdlib.h>

void take_tool(viewer *it, tool which) {
  let_go(it);
  it->tools.in_hand = which;
  suggest_ticks(&it->stage.palette, which != PAINT && which != PLANT);
  if (which != LOOK) it->tab = TOOL_TAB;
  if (which != SELECT) it->tools.has_selection = false;
}

static void step_history(viewer *it, bool (*step)(fol_world *), const char *word,
                         const char *done) {
  fol_world *world = it->stage.palette.world;
  let_go(it);
  if (!step(world)) {
    say(it, "failed", UI_PLAIN, "%s", fol_last_error(world)->message);
    return;
  }
  note_edit(it);
  say(it, word, UI_PLAIN, "%s", done);
}

void undo(viewer *it) { step_history(it, fol_undo, "undone", "Undone."); }
void redo(viewer *it) { step_history(it, fol_redo, "redone", "Redone."); }

void save(viewer *it) {
  document *own = &it->document;
  fol_error error;
  let_go(it);
  if (mind(it, save_edits(own, it->stage.palette.world, &error), &error))
    say(it, "saved", UI_GOOD, "Saved %s.%s", own->path,
        has_tuning(&it->stage.palette) ? " Tuned rules are not in it: Ctrl+C copies them as YAML."
                                       : "");
}

void remove_selection(viewer *it) {
  fol_world *world = it->stage.palette.world;
  let_go(it);
  if (!it->tools.has_selection) return;
  it->tools.has_selection = false;
  if (mind(it, fol_remove_plant(world, it->tools.selection), fol_last_error(world))) note_edit(it);
}

// From high up, a walk starts at the ground under the cursor.
void toggle_walking(viewer *it) {
  rig *own = &it->rig, before = *own;
  own->walking = !own->walking;
  note_change(it);
  if (!own->walking) return;
  bool grounded = settle(own, it->stage.scene);
  if (it->hover.ground.found && (!grounded || before.now.eye.y - own->now.eye.y > 10)) {
    own->now.eye = advance(vec_of(it->hover.ground.position), UP, EYE_HEIGHT);
    own->walking = true;
  }
  own->now.pitch = fmax(own->now.pitch, -20 * DEGREE);
  if (settle(own, it->stage.scene) && own->walking) return;
  *own = before;
  say(it, NULL, UI_WARNING, "There is no ground here to walk on.");
}

void toggle_frozen(viewer *it) {
  it->frozen = camera_of(it->rig.now);
  it->guides.frozen = it->guides.frozen ? NULL : &it->frozen;
  note_change(it);
}

void go_home(viewer *it) {
  fol_camera home;
  fol_error error;
  if (!mind(it, find_home(it->call, it->stage.scene, &home, &error), &error)) return;
  it->rig = (rig){stance_of(&home), it->rig.shown, vec_of(home.look_at), .speed = it->rig.speed};
  note_change(it);
}

void copy_tuning(viewer *it) {
  char *text = spell_tuning(&it->stage.palette);
  if (text && *text) {
    glfwSetClipboardString(it->window.glfw, text);
    say(it, NULL, UI_GOOD, "Copied the changed values. Merge them into %s.", it->call->all.input);
    it->call->tell(it->call, "tuning", text);
  } else {
    say(it, NULL, UI_PLAIN, "No value differs from the scene file.");
  }
  free(text);
}

void copy_camera(viewer *it) {
  fol_camera now = camera_of(it->rig.now);
  char text[256];
  snprintf(text, sizeof text,
           "camera: {eye: [%.2f, %.2f, %.2f], look_at: [%.2f, %.2f, %.2f], fov: %g}", now.eye[0],
           now.eye[1], now.eye[2], now.look_at[0], now.look_at[1], now.look_at[2], now.fov);
  glfwSetClipboardString(it->window.glfw, text);
  say(it, "camera", UI_GOOD, "Copied %s", text);
}

// A whole valley of grass is more than anyone means to export, so it takes about what is in view.
void copy_export(viewer *it) {
  gaze view = get_gaze(it, it->rig.now);
  fol_ground_hit middle =
      ground_under(it->stage.palette.world, &view,
                   (double[]){view.left + view.width / 2, view.top + view.height / 2});
  bool near = middle.found && (middle.distance < 100 || view.from.pitch < -30 * DEGREE);
  vec at = near ? vec_of(middle.position) : view.from.eye;
  double half = near ? clamp(pixel_size(&view, at) * view.width / 2, 25, 150) : 50;
  char text[4 * PATH_MAX] = "";
  FILE *out = fmemopen(text, sizeof text - 1, "w");
  if (!out) return;
  fprintf(out, "foliage scatter -o plants.glb --region=%.0f,%.0f,%.0f,%.0f -- '",
          floor(at.x - half), floor(at.z - half), ceil(at.x + half), ceil(at.z + half));
  for (const char *c = it->call->all.input; *c; c++) fprintf(out, *c == '\'' ? "%c\\''" : "%c", *c);
  fputc('\'', out);
  fclose(out);
  glfwSetClipboardString(it->window.glfw, text);
  say(it, "export", it->document.unsaved ? UI_WARNING : UI_GOOD, "%s: %s",
      it->document.unsaved ? "Save, and then run what is copied" : "Copied", text);
}

void ask_to_close(viewer *it) {
  let_go(it);
  it->leaving = (!it->document.unsaved && !has_tuning(&it->stage.palette)) || is_offering(it);
  it->asks_to_close = !it->leaving;
  if (it->leaving) return;
  it->call->tell(it->call, "asked", "There are unsaved changes.");
  if (glfwGetWindowAttrib(it->window.glfw, GLFW_ICONIFIED)) glfwRestoreWindow(it->window.glfw);
}

void give_answer(viewer *it, answer given) {
  document *own = &it->document;
  fol_error error;
  if (given == DISCARD) discard_autosave(own);
  if (it->asks_to_close) {
    if (given == ACCEPT && own->unsaved) save(it);
    if (given == DISCARD) own->unsaved = false;
    it->leaving = given != CANCEL && !own->unsaved;
    it->asks_to_close = false;
  } else if (given == DISCARD) {
    own->unkept = own->unsaved;
    say(it, "discarded", UI_PLAIN, "Discarded the autosave.");
  } else if (given == ACCEPT &&
             mind(it, recover_edits(own, it->stage.palette.world, &error), &error)) {
    note_change(it);
    say(it, "recovered", UI_GOOD, "Recovered the edits. Ctrl+S saves them.");
  }
}
