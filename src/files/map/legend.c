// A map's legend, scale bar and north arrow. Sizes are in pixels before the sheet's zoom.
#include "map/map.h"

#include "base/maths.h"
#include "map/font.h"

#include <inttypes.h>

enum { MARGIN = 7, LINE = 14, SWATCH = 13, LONGEST_NAME = 24, COUNT_GLYPHS = 7, GAP = 10 };

static const char *get_name(const fol_sheet *sheet, size_t key) {
  return fol_get_species(sheet->scene->world, sheet->view->keys[key].species)->name;
}

static int count_name_glyphs(const fol_sheet *sheet, size_t key) {
  return FOL_MIN(fol_count_glyphs(get_name(sheet, key)), LONGEST_NAME);
}

static int measure_column(const fol_sheet *sheet) {
  int longest = 0;
  for (size_t i = 0; i < sheet->view->key_count; i++)
    longest = FOL_MAX(longest, count_name_glyphs(sheet, i));
  return SWATCH + (longest + 1 + COUNT_GLYPHS) * FOL_GLYPH_WIDTH + GAP;
}

static int count_columns(const fol_sheet *sheet) {
  return FOL_MAX((sheet->width / sheet->zoom - 2 * MARGIN + GAP) / measure_column(sheet), 1);
}

int fol_legend_height(const fol_sheet *sheet) {
  int columns = count_columns(sheet);
  int lines = ((int)sheet->view->key_count + columns - 1) / columns;
  return (2 * MARGIN + lines * LINE - (LINE - FOL_GLYPH_HEIGHT)) * sheet->zoom;
}

// In up to COUNT_GLYPHS: "12,345", "1.23M" or, for an estimate, "~456k".
static void format_count(const fol_map_key *key, char text[32]) {
  static const char units[] = "kMGTPE";
  if (key->count < 1000) {
    snprintf(text, 32, "%s%" PRIu64, key->estimated ? "~" : "", key->count);
  } else if (key->count < 1000000 && !key->estimated) {
    snprintf(text, 32, "%" PRIu64 ",%03" PRIu64, key->count / 1000, key->count % 1000);
  } else {
    double value = (double)key->count / 1000;
    const char *unit = units;
    for (; value >= 999.5; unit++) value /= 1000;
    snprintf(text, 32, "%s%.3g%c", key->estimated ? "~" : "", value, *unit);
  }
}

static void draw_key(const fol_sheet *sheet, size_t index, int x, int y) {
  const fol_image *image = &sheet->view->image;
  const fol_map_key *key = &sheet->view->keys[index];
  int zoom = sheet->zoom, side = 8 * zoom, glyphs = count_name_glyphs(sheet, index);
  if (key->as_dots)
    fol_fill_disc(image, x + side / 2.0, y + side / 2.0, side / 2.0, fol_rgb_of(key->color));
  else
    fol_fill_rect(image, (fol_rect){x, y, side, side}, fol_rgb_of(key->color), 0.7f);
  x += SWATCH * zoom;
  fol_draw_text(image, x, y, zoom, get_name(sheet, index), glyphs, FOL_INK);
  char count[32];
  format_count(key, count);
  fol_draw_text(image, x + (glyphs + 1) * FOL_GLYPH_WIDTH * zoom, y, zoom, count, COUNT_GLYPHS,
                fol_mix_rgb(FOL_INK, FOL_PAPER, 0.35f));
}

static void draw_scale_bar(const fol_sheet *sheet) {
  const fol_plan_view *view = sheet->view;
  double metres = fol_round_down_nicely(view->metres_per_pixel * sheet->width / 5);
  char label[32];
  snprintf(label, sizeof label, metres < 1000 ? "%g m" : "%g km",
           metres < 1000 ? metres : metres / 1000);
  int zoom = sheet->zoom, length = (int)lround(metres / view->metres_per_pixel), pad = 4 * zoom;
  int glyphs = fol_count_glyphs(label);
  fol_rect plate = {MARGIN * zoom, sheet->height - (MARGIN + 15) * zoom,
                    length + glyphs * FOL_GLYPH_WIDTH * zoom + 3 * pad, 15 * zoom};
  int left = plate.x + pad, top = plate.y + pad;
  fol_fill_rect(&view->image, plate, FOL_PAPER, 0.88f);
  fol_fill_rect(&view->image, (fol_rect){left, top + 5 * zoom, length, 2 * zoom}, FOL_INK, 1);
  for (int end = 0; end < 2; end++)
    fol_fill_rect(&view->image, (fol_rect){left + end * (length - zoom), top, zoom, 7 * zoom},
                  FOL_INK, 1);
  fol_draw_text(&view->image, left + length + pad, top, zoom, label, glyphs, FOL_INK);
}

static void draw_north(const fol_sheet *sheet) {
  const fol_image *image = &sheet->view->image;
  int zoom = sheet->zoom;
  fol_rect plate = {sheet->width - (MARGIN + 15) * zoom, MARGIN * zoom, 15 * zoom, 27 * zoom};
  fol_fill_rect(image, plate, FOL_PAPER, 0.88f);
  for (int row = 0; row < 10 * zoom; row++) {
    int half = row * 2 / 5;
    fol_rect line = {plate.x + 7 * zoom + zoom / 2 - half, plate.y + 3 * zoom + row,
                     2 * half + zoom % 2, 1};
    fol_fill_rect(image, line, FOL_INK, 1);
  }
  fol_draw_text(image, plate.x + 5 * zoom, plate.y + 16 * zoom, zoom, "N", 1, FOL_INK);
}

void fol_draw_legend(const fol_sheet *sheet) {
  int columns = count_columns(sheet), width = measure_column(sheet), zoom = sheet->zoom;
  fol_fill_rect(&sheet->view->image, (fol_rect){0, sheet->height, sheet->width, 1}, FOL_INK, 0.3f);
  for (int i = 0; i < (int)sheet->view->key_count; i++)
    draw_key(sheet, (size_t)i, (MARGIN + i % columns * width) * zoom,
             sheet->height + (MARGIN + 1 + i / columns * LINE) * zoom);
  draw_scale_bar(sheet);
  draw_north(sheet);
}
