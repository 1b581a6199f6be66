// foliage view: loads the viewer, which lies beside the program, and runs it.
#include "json.h"
#include "view_call.h"

#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool parse_window_size(const char *text, void *size) {
  return parse_size(text, 64, 8192, size);
}

static bool parse_frame_count(const char *text, void *frames) {
  return parse_count(text, 1000000, frames);
}

static bool parse_screenshot(const char *text, void *path) {
  return parse_text(text, path) && has_extension(text, ".png");
}

static bool parse_ui_scale(const char *text, void *field) {
  double *scale = field;
  return parse_numbers(text, 0, scale, 1) && *scale >= 0.5 && *scale <= 4;
}

static void tell(const view_call *call, const char *event, const char *message) {
  if (call->all.json) {
    printf("{\"event\": \"%s\", \"message\": ", event);
    print_string(message);
    puts("}");
  } else {
    puts(message);
  }
  fflush(stdout);
}

// The module is never closed: drivers leave threads and exit handlers behind them.
static void *find_entry(void) {
  char *program = realpath("/proc/self/exe", NULL), path[PATH_MAX];
  snprintf(path, sizeof path, "%s/foliage_viewer.so", program ? dirname(program) : ".");
  free(program);
  if (access(path, F_OK) != 0) {
    fprintf(stderr,
            "foliage: this build has no viewer: there is no %s.\n"
            "On Debian, install libglfw3-dev and libimgui-dev (1.86 to 1.89), and build again.\n",
            path);
    return NULL;
  }
  void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void *entry = module ? dlsym(module, "run_viewer") : NULL;
  if (!entry)
    fprintf(stderr,
            "foliage: the viewer needs a library that is not installed (%s).\n"
            "On Debian, install libglfw3, libstb0, libvulkan1 and a Vulkan driver.\n",
            dlerror());
  return entry;
}

static status run(const command *self, int argc, char **argv) {
  view_call call = {.size = {1280, 800}, .eye = {NAN}, .look_at = {NAN}, .tell = tell};
  status outcome;
  if (!parse_call(self, argc, argv, &call.all, &outcome)) return outcome;
  if (call.screenshot && !call.frames) call.frames = 1;
  void *entry = find_entry();
  if (!entry) {
    fputs(VIEW_ADVICE "\n", stderr);
    return FAILED;
  }
  bool (*view)(const view_call *);
  memcpy(&view, &entry, sizeof entry);
  return view(&call) ? DONE : FAILED;
}

#define FIELD(member) offsetof(view_call, member)

static const flag flags[] = {
    {"size", "WxH", "of the window, 64 to 8192; default 1280x800", parse_window_size, FIELD(size)},
    {"eye", "X,Y,Z", "where the camera starts, in metres", parse_point, FIELD(eye)},
    {"look-at", "X,Y,Z", "the point that it faces at first", parse_point, FIELD(look_at)},
    {"ui-scale", "S", "of the panels, 0.5 to 4; default the screen's", parse_ui_scale,
     FIELD(ui_scale)},
    {"frames", "N", "draws so many and leaves; 1 to 1000000", parse_frame_count, FIELD(frames)},
    {"screenshot", "OUT.png", "writes the last of them", parse_screenshot, FIELD(screenshot)},
    {0},
};

const command view_command = {.name = "view",
                              .usage = "SCENE",
                              .summary = "Opens a window to fly through the scene, tune and paint.",
                              .flags = flags,
                              .run = run};
