// Turning a line of stored samples into floats.
#ifndef FOLIAGE_RASTER_SAMPLES_H
#define FOLIAGE_RASTER_SAMPLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum fol_number_kind { FOL_UNSIGNED, FOL_SIGNED, FOL_FLOATING } fol_number_kind;

// Samples of 8, 16, 32 or 64 bits are in this machine's byte order. Unsigned ones of other widths
// up to 32 are packed from the top bit down.
typedef struct fol_sample_layout {
  fol_number_kind kind;
  uint32_t bits;
  uint32_t bands, band; // that alternate in the line, and the one that is wanted
} fol_sample_layout;

bool fol_can_convert(fol_number_kind kind, uint32_t bits);

// The most that an integer holds; 1 for floats.
double fol_get_full_scale(fol_sample_layout layout);

void fol_convert_samples(fol_sample_layout layout, const void *line, size_t count, float *out);

#endif
