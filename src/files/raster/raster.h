// What the readers of each raster format share.
#ifndef FOLIAGE_RASTER_RASTER_H
#define FOLIAGE_RASTER_RASTER_H

#include "foliage/files.h"

#include <stdio.h>

// Sets the size and makes room for the values, if the size is within the limit.
bool fol_allocate_raster(fol_raster *raster, uint32_t width, uint32_t height, fol_error *error);

// Finds the least and greatest values and counts the holes. Fails if all are holes.
bool fol_measure_raster(fol_raster *raster, fol_error *error);

// Which of a file's values to read. Zeroed, it is the first band.
typedef struct fol_channel {
  uint32_t number; // from 0
  bool named;      // the number stands for r, g, b or a, wherever the file keeps that
  bool as_classes; // a palette gives its indices, and not its colours
} fol_channel;

// A raster, and what a mask needs to know of it besides.
typedef struct fol_band {
  fol_raster raster;
  bool paletted;
  bool calibrated; // the file has a scale or an offset, so its integers stand for measurements
} fol_band;

bool fol_read_band(const char *path, fol_channel channel, fol_band *band, fol_error *error);

// The channel's place among a file's bands. One or two are grey, and then alpha.
bool fol_find_band(fol_channel channel, uint32_t band_count, uint32_t *index, fol_error *error);

// These fill in all but the measures. Their caller frees the raster if they fail.
bool fol_read_png_band(FILE *file, fol_channel channel, fol_band *band, fol_error *error);
bool fol_read_tiff_band(FILE *file, fol_channel channel, fol_band *band, fol_error *error);

#endif
