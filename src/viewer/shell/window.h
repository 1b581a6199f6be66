// The window, and its input as a queue, so that a slow frame loses no click or key.
#ifndef FOLIAGE_VIEWER_WINDOW_H
#define FOLIAGE_VIEWER_WINDOW_H

#include "foliage/foliage.h"

#define GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

typedef enum event_kind {
  EVENT_MOVE,
  EVENT_LEAVE,
  EVENT_BUTTON,
  EVENT_WHEEL,
  EVENT_KEY,
  EVENT_TEXT,
  EVENT_CLOSE,
  EVENT_EXPOSE,
} event_kind;

typedef struct event {
  event_kind kind;
  double time; // seconds, by glfwGetTime()
  double x, y; // of the cursor, in pixels of the framebuffer
  int code;    // a button, a key or a code point
  int action;  // GLFW_PRESS, GLFW_REPEAT or GLFW_RELEASE
  int mods;    // that are held after it
  double wheel;
} event;

enum { MOST_EVENTS = 1 << 14 };

typedef struct window {
  GLFWwindow *glfw;
  event queue[MOST_EVENTS];
  size_t taken, added;
  double x, y;
  int mods;
} window;

// The window must not move. Close it even if opening fails.
bool open_window(window *it, const uint32_t size[2], fol_error *error);
void close_window(window *it);

bool take_event(window *it, event *next);

// In pixels. False while there is nothing to draw on.
bool measure_window(const window *it, uint32_t size[2]);

#endif
