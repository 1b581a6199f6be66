// Lettering for maps.
#ifndef FOLIAGE_MAP_FONT_H
#define FOLIAGE_MAP_FONT_H

#include "map/canvas.h"

#define FOL_GLYPH_WIDTH 6 // pixels, with the gap to the next
#define FOL_GLYPH_HEIGHT 9

// Of UTF-8.
int fol_count_glyphs(const char *text);

// Up to `most` glyphs, from a top left corner, with each pixel `zoom` wide.
void fol_draw_text(const fol_image *image, int x, int y, int zoom, const char *text, int most,
                   fol_rgb color);

#endif
