// The layout of the window, its two bars, and the messages and questions over the picture.
#include "viewer.h"

#include <time.h>

// In lines of text.
#define SIDEBAR_EMS 20.5f
#define TOOLBAR_EMS 2.5f
#define STATUS_EMS 2.1f

VkRect2D get_viewport(const viewer *it) {
  float em = ui_em(), width = (float)it->size[0], height = (float)it->size[1];
  bool bars = !it->hides_panels && height >= 18 * em,
       sidebar = bars && width >= 2 * SIDEBAR_EMS * em;
  uint32_t left = sidebar ? (uint32_t)(SIDEBAR_EMS * em) : 0,
           top = bars ? (uint32_t)(TOOLBAR_EMS * em) : 0,
           bottom = bars ? (uint32_t)(STATUS_EMS * em) : 0;
  return (VkRect2D){{(int32_t)left, (int32_t)top},
                    {it->size[0] - left, it->size[1] - top - bottom}};
}

static const struct {
  const char *name, *tip, *hint;
} tool_words[TOOL_COUNT] = {
    {"Look", "1: move about, and change nothing.",
     "Drag: orbit    Right drag: look    W A S D Q E: fly    Wheel: zoom    F: focus    F1: all "
     "keys"},
    {"Paint", "2: add plants of the ticked species.",
     "Drag: paint    Shift+drag: erase    [ ] or Ctrl+wheel: size    Alt+drag: orbit"},
    {"Erase", "3: thin or clear the ticked species.",
     "Drag: erase    Shift+drag: paint    [ ] or Ctrl+wheel: size    Alt+drag: orbit"},
    {"Smooth", "4: soften the edges of painting and erasing.",
     "Drag or hold: smooth    [ ] or Ctrl+wheel: size    Alt+drag: orbit"},
    {"Plant", "5: put down one plant of the chosen species.",
     "Click: plant    R: turn it    + -: scale it    , .: another species    Alt+drag: orbit"},
    {"Select", "6: move, turn, scale or delete one plant.",
     "Click: select    Drag: move    Ctrl+drag: turn    Shift+drag: scale    Delete: remove"}};

static bool bar_button(const char *label, bool lit, const char *tip) {
  bool pressed = ui_button(label, lit ? UI_LIT : UI_USUAL, 0);
  ui_tip(tip);
  ui_beside(0);
  return pressed;
}

static void leave_gap(void) {
  ui_text(UI_FAINT, "  ");
  ui_beside(0);
}

static void show_toolbar(viewer *it) {
  for (tool each = LOOK; each < TOOL_COUNT; each++)
    if (bar_button(tool_words[each].name, it->tools.in_hand == each, tool_words[each].tip))
      take_tool(it, each);
  leave_gap();
  if (bar_button("Undo", false, "Ctrl+Z")) undo(it);
  if (bar_button("Redo", false, "Ctrl+Shift+Z or Ctrl+Y")) redo(it);
  if (bar_button("Save", it->document.unsaved, "Ctrl+S: write the edit file.")) save(it);
  leave_gap();
  if (bar_button("Walk", it->rig.walking, "G: at eye height, through the grass."))
    toggle_walking(it);
  if (bar_button("Home", false, "Home: back to the scene's camera.")) go_home(it);
  if (bar_button("Screenshot", false, "F12, or Shift+F12 with the panels."))
    it->wanted_shot = PICTURE_SHOT;
  if (bar_button("Keys", it->shows_keys, "F1")) it->shows_keys = !it->shows_keys;
}

static void show_status(const viewer *it) {
  bool walks = it->rig.walking && it->tools.in_hand == LOOK;
  const char *hint = walks ? "W A S D: walk    Shift: run    Drag: look    G: fly again"
                           : tool_words[it->tools.in_hand].hint;
  char state[96];
  double share = 100.0 * it->screen.picture.width / fmax(it->drawn.width, 1);
  if (it->loader.busy)
    snprintf(state, sizeof state, "Reloading…");
  else if (it->pace.live)
    snprintf(state, sizeof state, "%.0f frames/s at %.0f%%", 1 / fmax(it->interval, 1e-3), share);
  else
    snprintf(state, sizeof state, "Slow device: drawn at %.0f%%", share);
  float right = (float)it->size[0] - ui_width_of(state) - ui_em();
  ui_text(UI_FAINT, "%s", hint);
  if (right < ui_width_of(hint) + 2 * ui_em()) return;
  ui_beside(right);
  ui_text(it->loader.busy ? UI_WARNING : UI_FAINT, "%s", state);
}

static bool is_over_budget(const viewer *it) {
  fol_gpu_stats cells = fol_gpu_get_stats(it->stage.gpu);
  return cells.missing_cells && !cells.generated_cells;
}

static void show_legend(const viewer *it) {
  static const uint32_t ramp[] = {0x3838f0, 0x38f038, 0xf0f038, 0xf03838};
  static const char *const densities[] = {"none", "a third", "two thirds", "its own"};
  static const char *const slopes[] = {"0°", "20°", "40°", "60°"};
  static const char *const levels[] = {"3", "2", "1", "full"};
  const palette *own = &it->stage.palette;
  fol_overlay overlay = it->guides.overlay;
  const char *const *labels = overlay == FOL_OVERLAY_SLOPE ? slopes : levels;
  if (overlay == FOL_OVERLAY_DENSITY) {
    ui_text(UI_PLAIN, "Density of %s",
            own->count ? species_of(own, own->current)->name : "nothing");
    labels = densities;
  }
  if (overlay == FOL_OVERLAY_SLOPE) ui_text(UI_PLAIN, "Slope, with a line every 10°");
  if (overlay == FOL_OVERLAY_LEVELS) ui_text(UI_PLAIN, "Levels of detail");
  if (overlay == FOL_OVERLAY_CELLS) ui_text(UI_PLAIN, "Cells: a colour for the plants of each");
  for (int i = 0; overlay != FOL_OVERLAY_NONE && overlay != FOL_OVERLAY_CELLS && i < 4; i++) {
    int step = overlay == FOL_OVERLAY_LEVELS ? 3 - i : i;
    if (i) ui_beside(0);
    ui_swatch(ramp[step]);
    ui_text(UI_FAINT, "%s ", labels[step]);
  }
  if (overlay == FOL_OVERLAY_LEVELS) {
    ui_beside(0);
    ui_swatch(0xb840f0);
    ui_text(UI_FAINT, "last");
  }
  if (is_over_budget(it))
    ui_text(UI_WARNING, "Far plants are left out: the rules ask for more than fits.");
  if (it->guides.frozen) ui_text(UI_WARNING, "Culling is frozen. L frees it.");
}

static void show_messages(const viewer *it, VkRect2D viewport) {
  float gap = ui_em() / 2, left = (float)viewport.offset.x + gap,
        top = (float)viewport.offset.y + gap;
  float width = (float)viewport.extent.width - 2 * gap,
        bottom = top + (float)viewport.extent.height - 2 * gap;
  if (*it->mistake.message || *it->fault.message) {
    ui_begin_panel("mistake", UI_LABEL, (ui_place){{left, top}, .size = {width}});
    ui_text(UI_BAD, "%s", *it->mistake.message ? it->mistake.message : it->fault.message);
    if (*it->mistake.message && *it->quote) ui_text(UI_PLAIN, "%s", it->quote);
    ui_text(UI_FAINT, *it->mistake.message
                          ? "This is the last good world. Save the file again to update it."
                          : "This is the last picture that could be drawn.");
    ui_end_panel();
  } else if (it->guides.overlay != FOL_OVERLAY_NONE || it->guides.frozen || is_over_budget(it)) {
    ui_begin_panel("legend", UI_LABEL, (ui_place){.at = {left, top}});
    show_legend(it);
    ui_end_panel();
  }
  if (it->notice.until == 0) return;
  float fitted = fminf(ui_width_of(it->notice.text) + 2 * ui_em(), width);
  ui_begin_panel("notice", UI_LABEL, (ui_place){{left, bottom}, {0, 1}, {fitted}});
  ui_text(it->notice.color, "%s", it->notice.text);
  ui_end_panel();
}

static void offer_answer(viewer *it, const char *label, answer given, const char *key) {
  if (ui_button(label, given == ACCEPT ? UI_LIT : UI_USUAL, 0)) give_answer(it, given);
  ui_tip(key);
  ui_beside(0);
}

static void ask_about_closing(viewer *it) {
  bool unsaved = it->document.unsaved;
  ui_text(UI_WARNING, unsaved ? "Save your edits before closing?" : "Close, and lose the tuning?");
  if (unsaved) ui_text(UI_PLAIN, "They are not yet in %s.", it->document.path);
  if (has_tuning(&it->stage.palette))
    ui_text(UI_PLAIN,
            "Some sliders differ from %s. To keep them, copy them as YAML with Ctrl+C and merge "
            "that in.",
            it->call->all.input);
  offer_answer(it, unsaved ? "Save and close" : "Close", ACCEPT, "Enter");
  if (unsaved) offer_answer(it, "Discard them", DISCARD, "Ctrl+D");
  offer_answer(it, "Keep working", CANCEL, "Esc");
}

static void ask_about_recovering(viewer *it) {
  const document *own = &it->document;
  stamp kept = stamp_file(own->autosave);
  char when[64];
  strftime(when, sizeof when, "%H:%M on %d %B", localtime(&(time_t){kept.changed / 1000000000}));
  ui_text(UI_WARNING, "Recover unsaved edits?");
  ui_text(UI_PLAIN, "An earlier run did not save its work, which was autosaved at %s.", when);
  if (own->seen.changed > kept.changed)
    ui_text(UI_BAD, "%s has been written since then.", own->path);
  offer_answer(it, "Recover them", ACCEPT, "Enter");
  offer_answer(it, "Discard them", DISCARD, "Ctrl+D");
}

static void show_bars(viewer *it, VkRect2D viewport) {
  float width = (float)it->size[0], top = (float)viewport.offset.y,
        height = (float)viewport.extent.height;
  if (viewport.offset.y == 0) return;
  ui_begin_panel("toolbar", UI_BAR, (ui_place){.size = {width, top}});
  show_toolbar(it);
  ui_end_panel();
  ui_begin_panel("status", UI_BAR,
                 (ui_place){{0, top + height}, .size = {width, (float)it->size[1] - top - height}});
  show_status(it);
  ui_end_panel();
  if (viewport.offset.x == 0) return;
  ui_begin_panel("sidebar", UI_DOCKED,
                 (ui_place){{0, top}, .size = {(float)viewport.offset.x, height}});
  show_sidebar(it);
  ui_end_panel();
}

void run_panels(viewer *it, double time, bool marked) {
  VkRect2D viewport = get_viewport(it);
  ui_place middle = {{(float)it->size[0] / 2, (float)it->size[1] / 2}, .pivot = {0.5f, 0.5f}};
  bool asks = it->asks_to_close || is_offering(it);
  ui_begin_frame(it->size, time);
  if (it->stage.scene) {
    if (!asks && marked) draw_marks(it);
    ui_begin_disabled(asks);
    show_bars(it, viewport);
    ui_end_disabled();
    show_messages(it, viewport);
    if (!asks) show_hover(it, viewport);
    if (!asks && it->shows_keys) show_keys(it, viewport);
  }
  if (!it->pictures && !asks && !*it->fault.message) {
    ui_begin_panel("loading", UI_LABEL, middle);
    ui_text(UI_PLAIN, "Loading %s…", it->call->all.input);
    ui_end_panel();
  }
  if (asks) {
    middle.size[0] = fminf(25 * ui_em(), (float)it->size[0]);
    ui_begin_panel("question", UI_FLOATING, middle);
    (it->asks_to_close ? ask_about_closing : ask_about_recovering)(it);
    ui_end_panel();
  }
  // One drag of a slider is one step to undo.
  if (it->tools.grip == SLIDING && !ui_is_dragging()) let_go(it);
  ui_end_frame();
}
