// What `foliage view` asks of the viewer, which is a module that it loads.
#ifndef FOLIAGE_PROGRAM_VIEW_CALL_H
#define FOLIAGE_PROGRAM_VIEW_CALL_H

#include "options.h"

typedef struct view_call {
  options all;
  uint32_t size[2];
  uint32_t frames;           // 0 runs until the window is closed
  const char *screenshot;    // may be null
  double eye[3], look_at[3]; // x is NaN unless given
  double ui_scale;           // 0 follows the screen
  // Told of each thing that happens, by a word for programs and a sentence for people.
  void (*tell)(const struct view_call *call, const char *event, const char *message);
} view_call;

#define VIEW_ADVICE "foliage render draws a scene with no window, and foliage map with no Vulkan."

// The module's entry. It explains a failure on standard error.
bool run_viewer(const view_call *call);

#endif
