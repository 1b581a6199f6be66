// The rules of a view, compiled for one width of vector.
#ifndef FOLIAGE_PLACE_SIGHT_KERNEL_H
#define FOLIAGE_PLACE_SIGHT_KERNEL_H

#include "place/kernel.h"
#include "rules/sight.h"

// One cell, as one view has it.
typedef struct fol_glimpse {
  const fol_viewpoint *view;
  const fol_showing *look;
  const fol_placing *cell;
  fol_records records;
  bool solid; // if none of its plants is fading, which spares writing some work
} fol_glimpse;

static inline size_t fol_mask_words(uint32_t plants) { return (plants + 15) / 16; }

typedef struct fol_sight_kernel {
  void (*bound)(fol_records records, int32_t min[3], int32_t max[3]);
  // For each of `levels` levels from `first_level`, fills a mask of the plants that it draws, end
  // to end, and counts them. `planes` has a bit for each that needs testing.
  void (*sift)(const fol_glimpse *glimpse, uint32_t planes, uint32_t first_level, uint32_t levels,
               uint16_t *masks, uint32_t *counts);
  // These write the plants of a mask, or all for a null one, as they are at one level.
  void (*write_instances)(const fol_glimpse *glimpse, const uint16_t *mask, uint32_t level,
                          void *out);
  void (*write_matrices)(const fol_glimpse *glimpse, const uint16_t *mask, uint32_t level,
                         void *out);
} fol_sight_kernel;

extern const fol_sight_kernel fol_sight_kernel_1, fol_sight_kernel_4, fol_sight_kernel_8,
    fol_sight_kernel_16;

#endif
