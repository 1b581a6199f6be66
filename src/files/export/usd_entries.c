// The entries of a PointInstancer's arrays, as text.
#include "export/usd_entries.h"

#include "base/maths.h"
#include "export/strips.h"
#include "text/number.h"

#include <stdio.h>

enum { COARSE = 4, FINE = 6 }; // decimals

static size_t width_of(double value, int decimals) {
  return (size_t)snprintf(NULL, 0, "%.*f", decimals, value);
}

static size_t wider(double first, double second) {
  return FOL_MAX(width_of(first, COARSE), width_of(second, COARSE));
}

void fol_choose_usd_widths(fol_usd_entries *entries, const fol_palette *palette,
                           const double min[3], const double max[3], float largest_scale) {
  size_t position = 0, tint = 0, *widths = entries->widths;
  for (int axis = 0; axis < 3; axis++) position += wider(min[axis], max[axis]);
  for (size_t i = 0; i < palette->prototypes.count; i++) {
    const fol_species_def *species = palette->prototypes.items[i].species;
    for (int j = 0; j < 3; j++)
      tint = FOL_MAX(tint, wider(species->tints[0][j], species->tints[1][j]));
  }
  // A tuple has two brackets, a comma for each number, and a line feed.
  widths[FOL_USD_INDICES] = width_of((double)palette->prototypes.count, 0) + 2;
  widths[FOL_USD_IDS] = strlen("-9223372036854775808") + 2;
  widths[FOL_USD_POSITIONS] = position + 6;
  widths[FOL_USD_ROTATIONS] = 4 * width_of(-1, FINE) + 7;
  widths[FOL_USD_HALF_ROTATIONS] = 4 * width_of(-1, COARSE) + 7;
  widths[FOL_USD_SCALES] = 3 * width_of(largest_scale, FINE) + 6;
  widths[FOL_USD_TINTS] = palette->tinted ? 3 * tint + 6 : 0;
}

// Pads the entry that starts at `entry` and has reached `out`. Returns the next.
static char *end_entry(char *entry, size_t width, char *out) {
  memset(out, ' ', FOL_USD_SLACK / 2);
  memcpy(entry + width - 2, (char[]){',', '\n'}, 2);
  return entry + width;
}

__attribute__((always_inline)) static inline void put_tuples(fol_usd_entries *entries, int array,
                                                             fol_figures *figures, int size,
                                                             size_t count, int decimals) {
  char *entry = entries->next[array];
  size_t width = entries->widths[array];
  for (int i = 0; i < size; i++) fol_spell(&figures[i], count, decimals);
  for (size_t i = 0; i < count; i++)
    entry = end_entry(entry, width, fol_put_tuple(entry, figures, size, i));
  entries->next[array] = entry;
}

static void put_integer(fol_usd_entries *entries, int array, uint64_t bits) {
  // USD's ids are signed: these have the same 64 bits as ours.
  uint64_t negative = bits >> 63;
  char *entry = entries->next[array];
  *entry = '-';
  entries->next[array] = end_entry(entry, entries->widths[array],
                                   fol_put_unsigned(entry + negative, negative ? -bits : bits));
}

static void put_strip(fol_usd_entries *entries, const fol_prototype *first, size_t first_index,
                      const fol_plant *plants, const uint32_t *order, size_t count,
                      const double origin[3]) {
  fol_figures figures[4];
  for (size_t i = 0; i < count; i++) {
    const fol_plant *plant = &plants[order[i]];
    put_integer(entries, FOL_USD_INDICES, first_index + plant->variant);
    put_integer(entries, FOL_USD_IDS, plant->id);
    for (int j = 0; j < 3; j++) figures[j].values[i] = plant->position[j] - origin[j];
  }
  put_tuples(entries, FOL_USD_POSITIONS, figures, 3, count, COARSE);

  float rotations[FOL_STRIP][4];
  fol_find_rotations(plants, order, count, rotations);
  // USD puts the real part first.
  for (size_t i = 0; i < count; i++)
    for (int j = 0; j < 4; j++) figures[j].values[i] = rotations[i][(j + 3) % 4];
  put_tuples(entries, FOL_USD_ROTATIONS, figures, 4, count, FINE);
  put_tuples(entries, FOL_USD_HALF_ROTATIONS, figures, 4, count, COARSE);

  for (size_t i = 0; i < count; i++)
    for (int j = 0; j < 3; j++) figures[j].values[i] = plants[order[i]].scale;
  put_tuples(entries, FOL_USD_SCALES, figures, 3, count, FINE);

  if (!entries->widths[FOL_USD_TINTS]) return;
  for (size_t i = 0; i < count; i++)
    for (int j = 0; j < 3; j++)
      figures[j].values[i] = fol_tint_of(first->species, &plants[order[i]], j);
  put_tuples(entries, FOL_USD_TINTS, figures, 3, count, COARSE);
}

void fol_put_usd_entries(fol_usd_entries *entries, const fol_palette *palette,
                         const fol_batch *batch, const uint32_t *order, size_t count,
                         const double origin[3]) {
  size_t index = fol_find_prototype(palette, batch);
  for (size_t first = 0; first < count; first += FOL_STRIP)
    put_strip(entries, &palette->prototypes.items[index], index, batch->plants, order + first,
              FOL_MIN(FOL_STRIP, count - first), origin);
}
