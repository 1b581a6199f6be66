// The window, and its input as a queue, so that a slow frame loses no click or key.
#include "shell/window.h"

#include "editor/failure.h"

#include <ctype.h>

static void add(GLFWwindow *glfw, event made) {
  window *it = glfwGetWindowUserPointer(glfw);
  // Movement gives way first, since each event says where the cursor is.
  size_t room = made.kind == EVENT_MOVE ? MOST_EVENTS / 2 : MOST_EVENTS;
  made.time = glfwGetTime();
  made.x = it->x;
  made.y = it->y;
  made.mods = it->mods;
  if (it->added - it->taken < room) it->queue[it->added++ % MOST_EVENTS] = made;
}

static void on_move(GLFWwindow *glfw, double x, double y) {
  window *it = glfwGetWindowUserPointer(glfw);
  int units = 0, pixels = 0;
  glfwGetWindowSize(glfw, &units, NULL);
  glfwGetFramebufferSize(glfw, &pixels, NULL);
  double scale = units > 0 ? (double)pixels / units : 1;
  it->x = x * scale;
  it->y = y * scale;
  add(glfw, (event){.kind = EVENT_MOVE});
}

static void on_enter(GLFWwindow *glfw, int entered) {
  if (!entered) add(glfw, (event){.kind = EVENT_LEAVE});
}

static void on_button(GLFWwindow *glfw, int button, int action, int mods) {
  ((window *)glfwGetWindowUserPointer(glfw))->mods = mods;
  add(glfw, (event){EVENT_BUTTON, .code = button, .action = action});
}

static void on_wheel(GLFWwindow *glfw, double across, double along) {
  (void)across;
  add(glfw, (event){EVENT_WHEEL, .wheel = along});
}

static int modifier_of(int key) {
  if (key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT) return GLFW_MOD_SHIFT;
  if (key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL) return GLFW_MOD_CONTROL;
  return key == GLFW_KEY_LEFT_ALT || key == GLFW_KEY_RIGHT_ALT ? GLFW_MOD_ALT : 0;
}

// Keys go by their place on the keyboard, but with Ctrl by the letter that is printed on them.
static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int mods) {
  if (key == GLFW_KEY_UNKNOWN) return;
  // X11 gives the modifiers as they were before the key.
  ((window *)glfwGetWindowUserPointer(glfw))->mods =
      action == GLFW_RELEASE ? mods & ~modifier_of(key) : mods | modifier_of(key);
  const char *name = mods & GLFW_MOD_CONTROL ? glfwGetKeyName(key, scancode) : NULL;
  int printed = name && islower((unsigned char)*name) ? toupper((unsigned char)*name) : key;
  if (action == GLFW_RELEASE || printed == key)
    add(glfw, (event){EVENT_KEY, .code = key, .action = action});
  if (printed == key || action == GLFW_RELEASE) return;
  add(glfw, (event){EVENT_KEY, .code = printed, .action = action});
  add(glfw, (event){EVENT_KEY, .code = printed, .action = GLFW_RELEASE});
}

static void on_text(GLFWwindow *glfw, unsigned code) {
  add(glfw, (event){EVENT_TEXT, .code = (int)code});
}

static void on_close(GLFWwindow *glfw) { add(glfw, (event){.kind = EVENT_CLOSE}); }
static void on_expose(GLFWwindow *glfw) { add(glfw, (event){.kind = EVENT_EXPOSE}); }

static bool fail_as_glfw(fol_error *error, const char *what) {
  const char *cause = NULL;
  glfwGetError(&cause);
  return fail(error, "%s (%s)", what, cause ? cause : "GLFW gives no reason");
}

bool open_window(window *it, const uint32_t size[2], fol_error *error) {
  if (!glfwInit()) return fail_as_glfw(error, "there is no display to open a window on");
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Foliage");
  it->glfw = glfwCreateWindow((int)size[0], (int)size[1], "Foliage", NULL, NULL);
  if (!it->glfw) return fail_as_glfw(error, "the window could not be opened");
  glfwSetWindowUserPointer(it->glfw, it);
  glfwSetCursorPosCallback(it->glfw, on_move);
  glfwSetCursorEnterCallback(it->glfw, on_enter);
  glfwSetMouseButtonCallback(it->glfw, on_button);
  glfwSetScrollCallback(it->glfw, on_wheel);
  glfwSetKeyCallback(it->glfw, on_key);
  glfwSetCharCallback(it->glfw, on_text);
  glfwSetWindowCloseCallback(it->glfw, on_close);
  glfwSetWindowRefreshCallback(it->glfw, on_expose);
  return true;
}

void close_window(window *it) {
  it->glfw = NULL;
  glfwTerminate();
}

bool take_event(window *it, event *next) {
  if (it->taken == it->added) return false;
  *next = it->queue[it->taken++ % MOST_EVENTS];
  return true;
}

bool measure_window(const window *it, uint32_t size[2]) {
  int width = 0, height = 0;
  glfwGetFramebufferSize(it->glfw, &width, &height);
  size[0] = (uint32_t)width;
  size[1] = (uint32_t)height;
  return width > 0 && height > 0 && !glfwGetWindowAttrib(it->glfw, GLFW_ICONIFIED);
}
