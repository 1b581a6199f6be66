// Dear ImGui, as much of it as the panels use. Places and sizes are in pixels.
#ifndef FOLIAGE_VIEWER_UI_H
#define FOLIAGE_VIEWER_UI_H

#include "foliage/vulkan.h"
#include "shell/window.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ui_def {
  fol_host_device host;
  uint32_t family;
  VkQueue queue;
  VkRenderPass pass;
  VkCommandBuffer commands; // where the font's upload is recorded
  GLFWwindow *glfw;
  float scale;
} ui_def;

VkResult ui_open(const ui_def *def);
void ui_close(void); // does nothing unless it is open

// ImGui reads only the state of buttons and keys, so each press and release needs a frame.
void ui_feed(const event *input);
void ui_begin_frame(const uint32_t size[2], double time);
void ui_end_frame(void);
void ui_record(VkCommandBuffer commands); // draws the latest frame

// As of the latest frame.
bool ui_has_mouse(void);
bool ui_has_keys(void);
bool ui_is_dragging(void);

float ui_em(void); // the height of a line of text

// As 0xRRGGBB, in sRGB.
enum {
  UI_PLAIN = 0xe6e8e3,
  UI_FAINT = 0x9aa39a,
  UI_GOOD = 0x9bd770,
  UI_WARNING = 0xffc857,
  UI_BAD = 0xff8a75,
};

typedef enum ui_panel_kind {
  UI_DOCKED,
  UI_BAR,
  UI_FLOATING,
  UI_LABEL, // floats, and lets the mouse through
} ui_panel_kind;

// `pivot` is the point of the panel, from 0 to 1 each way, that lies at `at`. A size of 0 fits the
// contents.
typedef struct ui_place {
  float at[2], pivot[2], size[2];
} ui_place;

void ui_begin_panel(const char *name, ui_panel_kind kind, ui_place place);
void ui_end_panel(void);

// Scrolls by itself. A height of 0 takes what is left.
void ui_begin_list(const char *name, float height);
void ui_end_list(void);

void ui_begin_disabled(bool disabled);
void ui_end_disabled(void);

// Sets apart widgets that have the same label.
void ui_push_id(int id);
void ui_pop_id(void);

// The next widget goes beside the last: at `x` from the panel's left, unless that is 0.
void ui_beside(float x);
void ui_rule(void);
float ui_width_left(void);
float ui_width_of(const char *text);

// Wraps at the panel's edge, except in a bar.
__attribute__((format(printf, 2, 3))) void ui_text(uint32_t color, const char *format, ...);
void ui_swatch(uint32_t color);
void ui_meter(float share, const char *label);
void ui_tip(const char *text); // for the last widget

typedef enum ui_state { UI_USUAL, UI_LIT, UI_DISABLED } ui_state;

// Each is true when it is pressed or changed. A width of 0 fits the label.
bool ui_button(const char *label, ui_state state, float width);
bool ui_row(const char *label, bool chosen);
bool ui_check(const char *label, bool *value);
bool ui_choose(const char *label, int *choice, const char *const *names, int count);

typedef struct ui_range {
  float min, max; // of the slider: a number that is typed may lie outside
  const char *format;
  bool logarithmic;
} ui_range;

bool ui_slider(const char *label, uint32_t label_color, float *value, ui_range range);
bool ui_was_right_clicked(void);

// True while it is open.
bool ui_section(const char *label, bool starts_open);

// Over the picture and under the panels. `points` is x, y for each.
void ui_trace(const float *points, int count, uint32_t color, float width);

#ifdef __cplusplus
}
#endif

#endif
