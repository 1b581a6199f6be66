// The entries of a PointInstancer's arrays, as text. All in one array have the same width.
#ifndef FOLIAGE_EXPORT_USD_ENTRIES_H
#define FOLIAGE_EXPORT_USD_ENTRIES_H

#include "export/palette.h"

enum {
  FOL_USD_INDICES,
  FOL_USD_IDS,
  FOL_USD_POSITIONS,
  FOL_USD_ROTATIONS,
  FOL_USD_HALF_ROTATIONS,
  FOL_USD_SCALES,
  FOL_USD_TINTS,
  FOL_USD_ARRAYS
};

// Putting entries may write this far past the last.
#define FOL_USD_SLACK 64u

// Each entry ends in a comma and a line feed.
typedef struct fol_usd_entries {
  size_t widths[FOL_USD_ARRAYS]; // 0 leaves the array out
  char *next[FOL_USD_ARRAYS];
} fol_usd_entries;

// Wide enough for positions in a box, and scales up to the largest.
void fol_choose_usd_widths(fol_usd_entries *entries, const fol_palette *palette,
                           const double min[3], const double max[3], float largest_scale);

// For the batch's plants at the places in `order`, with positions from `origin`.
void fol_put_usd_entries(fol_usd_entries *entries, const fol_palette *palette,
                         const fol_batch *batch, const uint32_t *order, size_t count,
                         const double origin[3]);

#endif
