// Work on a strip of values at a time, in the widest vectors that the processor has. The results
// are the same bits at any width.
#ifndef FOLIAGE_EXPORT_STRIPS_H
#define FOLIAGE_EXPORT_STRIPS_H

#include "foliage/foliage.h"

#include <string.h>

// Enough to fill the vectors, and few enough to stay in the first cache.
#define FOL_STRIP 64u

// As fol_plant_rotation(), for the plants at the places in `order`, or for the first `count` if
// that is null.
void fol_find_rotations(const fol_plant *plants, const uint32_t *order, size_t count,
                        float (*rotations)[4]);

// The most that one figure takes, with its sign, and that putting it may write past its end.
#define FOL_FIGURE_LIMIT 17u
#define FOL_FIGURE_SLACK 16u

// Numbers, and their text.
typedef struct fol_figures {
  double values[FOL_STRIP];
  uint32_t text[FOL_STRIP + 1][4]; // right-aligned, after zeros; one more, to be read and ignored
  uint32_t zeros[FOL_STRIP], negative[FOL_STRIP];
} fol_figures;

// Spells the first `count` values as printf("%.*f") does, except that zero has no sign. For 4
// decimals and values below 2 × 10^9, or 6 decimals and values below 10^9.
void fol_spell(fol_figures *figures, size_t count, int decimals);

// Puts a character and then one of those figures. Returns the end.
static inline char *fol_put_figure(char *out, char before, const fol_figures *figures,
                                   size_t index) {
  const size_t size = sizeof *figures->text, zeros = figures->zeros[index];
  char *digits = out + 1 + figures->negative[index];
  memcpy(out, (char[]){before, '-'}, 2);
  memcpy(digits, (const char *)figures->text + index * size + zeros, size);
  return digits + size - zeros;
}

// One from each of `count` strips, in brackets.
static inline char *fol_put_tuple(char *out, const fol_figures *figures, int count, size_t index) {
  for (int i = 0; i < count; i++) out = fol_put_figure(out, i ? ',' : '(', &figures[i], index);
  *out = ')';
  return out + 1;
}

#endif
