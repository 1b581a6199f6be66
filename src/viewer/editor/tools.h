// What the left button does to the world: brushes, planting, and changing one plant.
#ifndef FOLIAGE_VIEWER_TOOLS_H
#define FOLIAGE_VIEWER_TOOLS_H

#include "editor/palette.h"
#include "editor/rig.h"

typedef enum tool { LOOK, PAINT, ERASE, SMOOTH, PLANT, SELECT, TOOL_COUNT } tool;

typedef enum grip { NO_GRIP, BRUSHING, MOVING, TURNING, SCALING, SLIDING } grip;

typedef struct tools {
  tool in_hand;
  float radius, falloff, strength;
  float amount; // multiplies each species' own density
  bool has_selection;
  uint64_t selection;
  unsigned short chance[3];

  // Of the stroke under way, which is one step to undo.
  grip grip;
  fol_brush_mode mode;
  uint32_t changes;           // that it has made
  double pressed[2], last[2]; // pixels
  vec last_dab;
  fol_pose start;
} tools;

tools default_tools(void);

static inline bool is_brush(tool which) { return which >= PAINT && which <= SMOOTH; }

// `reversed` swaps painting and erasing.
fol_brush_mode get_brush_mode(const tools *it, bool reversed);

void resize_brush(tools *it, double factor);

// Each starts a stroke.
bool start_brushing(tools *it, const palette *with, const gaze *view, const double pixel[2],
                    bool reversed, fol_error *error);
bool start_planting(tools *it, const palette *with, const gaze *view, const double pixel[2],
                    fol_error *error);
void grab_selection(tools *it, fol_world *world, grip how, const double pixel[2]);

// Goes on to a pixel, leaving no gap however far it is.
bool drag_stroke(tools *it, const palette *with, const gaze *view, const double pixel[2],
                 fol_error *error);

// Whether a brush that is held still goes on working, and one more dab of that.
bool builds_up(const tools *it);
bool dwell(tools *it, const palette *with, const gaze *view, fol_error *error);

void end_stroke(tools *it, fol_world *world);

// False, and nothing is selected, if the plant has gone.
bool find_selection(tools *it, fol_world *world, fol_plant *plant, fol_pose *pose);

// Turns the selection by some radians, and multiplies its scale.
bool adjust_selection(tools *it, fol_world *world, double turn, double factor, fol_error *error);

#endif
