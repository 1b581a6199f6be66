// The list of keys.
#include "viewer.h"

// A row with no meaning is a heading.
static const char *const rows[2][19][2] = {{{"Moving"},
                                            {"Right drag", "Look around"},
                                            {"W A S D, arrows", "Fly; Shift is faster"},
                                            {"Q  E", "Down, up"},
                                            {"Wheel", "Zoom; speed while looking"},
                                            {"Middle or Alt+left drag", "Orbit"},
                                            {"Shift+middle, Alt+middle", "Pan"},
                                            {"Ctrl+middle, Alt+right", "Move in and out"},
                                            {"F", "Focus under the cursor"},
                                            {"T", "Look from the top"},
                                            {"G", "Walk on the ground"},
                                            {"Home", "The scene's camera"},
                                            {"Seeing"},
                                            {"O", "The next overlay"},
                                            {"L", "Freeze the culling view"},
                                            {"I", "Explain the ground, or not"},
                                            {"Tab", "Hide the panels"},
                                            {"Ctrl+1 to 4", "The sidebar's pages"},
                                            {"F12, Shift+F12", "Screenshot; with the panels"}},
                                           {{"Editing"},
                                            {"1  2  3", "Look, paint, erase"},
                                            {"4  5  6", "Smooth, plant, select"},
                                            {"Shift+drag", "Swap painting and erasing"},
                                            {"[  ]  Ctrl+wheel", "The brush's size"},
                                            {",  .", "The last or next species"},
                                            {"0", "Brush every species"},
                                            {"R, Shift+R, Ctrl+drag", "Turn the selection"},
                                            {"+  -  Shift+drag", "Scale it"},
                                            {"Delete, X", "Remove it"},
                                            {"Esc", "Put it, or the tool, down"},
                                            {"Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"},
                                            {"Files and sliders"},
                                            {"Ctrl+S", "Save the edits"},
                                            {"Ctrl+C, Ctrl+Shift+C", "Copy tuning; the camera"},
                                            {"Ctrl+click a slider", "Type a number"},
                                            {"Right-click a slider", "Back to the file's value"},
                                            {"Ctrl+E", "Copy an export command"},
                                            {"F5, Ctrl+Q", "Reload; close"}}};

void show_keys(viewer *it, VkRect2D viewport) {
  float em = ui_em(), width = (float)it->size[0], height = (float)it->size[1];
  size_t columns = width >= 54 * em ? 2 : 1, count = COUNT_OF(*rows);
  float middle = fminf((width + (float)viewport.offset.x) / 2,
                       fmaxf(width - 13.5f * em * (float)columns, width / 2));
  float needed = 2 * (float)count / (float)columns * 1.34f * em + em;
  ui_begin_panel("keys", UI_FLOATING,
                 (ui_place){{middle, height / 2},
                            {0.5f, 0.5f},
                            {fminf(27 * em * (float)columns, width), fminf(needed, height)}});
  for (size_t i = 0; i < 2 * count; i++) {
    const char *const *row = columns == 2 ? rows[i % 2][i / 2] : rows[i / count][i % count];
    float left = (float)(i % columns) * 27 * em;
    if (left > 0) ui_beside(left);
    ui_text(row[1] ? UI_PLAIN : UI_GOOD, "%s", row[0]);
    if (!row[1]) continue;
    ui_beside(left + 12.8f * em);
    ui_text(UI_FAINT, "%s", row[1]);
  }
  ui_end_panel();
}
