// All that the viewer holds, and what its parts ask of one another.
#ifndef FOLIAGE_VIEWER_VIEWER_H
#define FOLIAGE_VIEWER_VIEWER_H

#include "editor/document.h"
#include "editor/pace.h"
#include "editor/tools.h"
#include "shell/screen.h"
#include "shell/ui.h"
#include "stage.h"

typedef enum drag { NO_DRAG, LOOKING, ORBITING, PANNING, DOLLYING, USING_TOOL } drag;
typedef enum tab { TOOL_TAB, RULES_TAB, SKY_TAB, VIEW_TAB, TAB_COUNT } tab;
typedef enum shot { NO_SHOT, PICTURE_SHOT, WINDOW_SHOT } shot;

typedef struct hands {
  double cursor[2];
  bool inside; // the window
  int mods;
  bool held[GLFW_KEY_LAST + 1];
  drag drag;
  int button;
  double clock; // to which held keys have moved the camera
  double last_input, last_dab;
} hands;

// The ground under the cursor.
typedef struct hover {
  fol_ground_hit ground;
  const fol_explanation *list;
  size_t count;
  bool fresh; // the list is of this ground and these rules
} hover;

typedef struct notice {
  char text[1200];
  uint32_t color;
  double until;
} notice;

typedef struct viewer {
  const view_call *call;
  window window;
  gpu gpu;
  screen screen;
  uint32_t size[2];
  float scale; // of the panels

  stage stage; // zeroed until the first load
  loader loader;
  watch watch;
  double next_look, next_autosave;
  bool wants_load;
  fol_error mistake; // in the files; its message is empty if there is none
  char quote[200];   // the line of a file that it names
  fol_error fault;   // of the latest picture; likewise
  document document;

  hands hands;
  hover hover;
  rig rig;
  tools tools;

  pace pace;
  fol_air air;
  fol_guides guides;
  fol_camera frozen;
  fol_picture_stats stats;
  gaze drawn; // as the kept picture was
  double drawn_at, interval;
  uint32_t pictures;
  bool changed; // the picture is out of date
  bool rough;   // none has been drawn at rest since
  bool stirred; // the panels are out of date
  bool always_draws;
  shot wanted_shot;

  tab tab;
  bool hides_panels, hides_hover, shows_keys, asks_to_close, leaving;
  notice notice;
} viewer;

// ---- viewer.c -----------------------------------------------------------------------------------

// Shows a message for a while, and prints it unless its `word` for programs is null.
__attribute__((format(printf, 4, 5))) void say(viewer *it, const char *word, uint32_t color,
                                               const char *format, ...);

// Shows the error unless `ok`, and returns `ok`.
bool mind(viewer *it, bool ok, const fol_error *error);

void note_change(viewer *it); // of the rules, or anything else in the picture
void note_edit(viewer *it);

bool is_offering(const viewer *it);

// ---- actions.c: what keys and buttons both do
// ----------------------------------------------------

void take_tool(viewer *it, tool which);
void undo(viewer *it);
void redo(viewer *it);
void save(viewer *it);
void remove_selection(viewer *it);
void toggle_walking(viewer *it);
void toggle_frozen(viewer *it);
void go_home(viewer *it);
void copy_tuning(viewer *it);
void copy_camera(viewer *it);
void copy_export(viewer *it);
void ask_to_close(viewer *it);

typedef enum answer { ACCEPT, DISCARD, CANCEL } answer;

// To the question that is up: of recovering, or of saving before closing.
void give_answer(viewer *it, answer given);

// ---- controls.c ---------------------------------------------------------------------------------

// Acts on every event that waits, in order.
void read_input(viewer *it);

bool is_steering(const viewer *it);

// Ends a drag, as if its button were let go.
void let_go(viewer *it);

// ---- frame.c ------------------------------------------------------------------------------------

gaze get_gaze(const viewer *it, stance from);

// Whether there is a picture to draw without waiting for anything.
bool has_picture_due(const viewer *it);

// Draws whatever is out of date. False if the window cannot go on.
bool draw_frame(viewer *it, fol_error *error);

// ---- panels -------------------------------------------------------------------------------------

// The part of the window that the panels leave.
VkRect2D get_viewport(const viewer *it);

// One frame of them, which acts on what has been fed to the UI. Only one that will be shown
// need be `marked`.
void run_panels(viewer *it, double time, bool marked);

void show_sidebar(viewer *it);
void show_keys(viewer *it, VkRect2D viewport);
void show_hover(viewer *it, VkRect2D viewport);
void find_hover(viewer *it);

// The brush's rings, and a box around the selection.
void draw_marks(viewer *it);
uint32_t get_brush_color(const viewer *it);

#endif
